//go:build !unix

package main

func openFileLimit() (limit uint64, limited bool) { return 0, false }
