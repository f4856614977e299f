// Package faults has only tests. They run three real nodes and a thousand
// simulated guests, break something, and check the promises afterwards.
//
// Each fault runs once by default. The build tag "long" adds a run of faults in
// random order, and one that removes safeguards to see the tests fail.
package faults
