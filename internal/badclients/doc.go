// Package badclients has only tests. They turn clients that break the rules on
// the real program, and check that honest guests play on, that its memory stays
// bounded, and that its goroutines return to their earlier number.
package badclients
