// Release builds an archive of Shakehall for each platform that organisers use.
// Run it from the root of the repository:
//
//	go run ./internal/release [os/arch ...]
package main

import (
	"archive/zip"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

var everywhere = []string{"windows/amd64", "darwin/arm64", "darwin/amd64", "linux/amd64", "linux/arm64"}

func main() {
	out := flag.String("out", "dist", "folder for the archives")
	flag.Parse()
	platforms := flag.Args()
	if len(platforms) == 0 {
		platforms = everywhere
	}
	for _, platform := range platforms {
		archive, err := release(context.Background(), platform, *out)
		if err != nil {
			log.Fatalf("%s: %v", platform, err)
		}
		fmt.Println(archive)
	}
}

func release(ctx context.Context, platform, out string) (archive string, err error) {
	folder, err := os.MkdirTemp("", "shakehall-release-")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()

	system, architecture, _ := strings.Cut(platform, "/")
	// Given a folder, go build adds .exe where that is needed.
	build := exec.CommandContext(ctx, "go", "build", "-trimpath", "-ldflags=-s -w", "-o", folder, "./cmd/shakehall") //nolint:gosec // Our own folder.
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+architecture)
	build.Stdout, build.Stderr = os.Stderr, os.Stderr
	if err := build.Run(); err != nil {
		return "", err
	}
	archive = filepath.Join(out, "shakehall-"+strings.Replace(system, "darwin", "macos", 1)+"-"+architecture+".zip")
	return archive, pack(folder, archive)
}

// pack adds the manual to a folder that holds the program, and zips it.
func pack(folder, archive string) error {
	if err := errors.Join(addManual(folder), os.MkdirAll(filepath.Dir(archive), 0o750)); err != nil {
		return err
	}
	file, err := os.Create(filepath.Clean(archive))
	if err != nil {
		return err
	}
	packer := zip.NewWriter(file) // It keeps the binary executable.
	return errors.Join(packer.AddFS(os.DirFS(folder)), packer.Close(), file.Close())
}

func addManual(folder string) error {
	for _, name := range []string{"README.md", "LICENSE"} {
		text, err := os.ReadFile(filepath.Clean(name))
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, name), text, 0o644) //nolint:gosec // A manual is for everyone.
		}
		if err != nil {
			return err
		}
	}
	return os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs"))
}
