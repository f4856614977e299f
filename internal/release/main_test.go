package main

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAnArchiveKeepsTheProgramExecutableAndAddsTheManual(t *testing.T) {
	t.Chdir("../..")
	folder, path := t.TempDir(), filepath.Join(t.TempDir(), "dist", "shakehall.zip")
	require.NoError(t, os.WriteFile(filepath.Join(folder, "shakehall"), nil, 0o755))
	require.NoError(t, pack(folder, path))

	archive, err := zip.OpenReader(path)
	require.NoError(t, err)
	defer func() { require.NoError(t, archive.Close()) }()
	for name, executable := range map[string]bool{"shakehall": true, "LICENSE": false, "docs/deployment.md": false} {
		file, err := fs.Stat(archive, name)
		require.NoError(t, err)
		require.Equal(t, executable, file.Mode()&0o100 != 0, name)
	}
}
