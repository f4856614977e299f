// Package matcher pairs the guests who shake in the same window.
//
// # For other programs
//
// [Pair] decides who meets whom. It is a pure function of a list of [Candidate]
// values, and shares its code with the server's passes.
//
// # For the server
//
// Everything else needs Shakehall's stores, and cannot be called from another module.
//
// A shake puts a guest into the hall of its window. At each window's edge a
// pass pops the closed halls into a holding List, pairs their guests in Go, and
// commits the pairs whose guests still wait. With a large hall it begins to pop a
// little earlier. No step holds a guest outside Redis, so a crash or a lost reply
// at any point drops nobody.
package matcher
