//go:build unix

package main

import "syscall"

// openFileLimit is the limit after Go has raised it as far as it may.
func openFileLimit() (limit uint64, limited bool) {
	var files syscall.Rlimit
	err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &files)
	return files.Cur, err == nil
}
