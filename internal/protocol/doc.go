// Package protocol holds the JSON that clients send and receive, and the rules
// for what is valid in it. Clients rely on every name here, and the ledger
// stores Settings and RoundSpec as JSON, so fields are only ever added.
package protocol
