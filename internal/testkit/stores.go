package testkit

import (
	"crypto/rand"
	"database/sql"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	_ "github.com/go-sql-driver/mysql" // Drivers, to create databases.
	_ "github.com/jackc/pgx/v5/stdlib"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Redis starts a redis-server of the test's own, and returns its URL.
func Redis(t testing.TB) string {
	t.Helper()
	port := FreePort(t)
	server := Start(t, exec.Command(Program(t, "redis-server"), "--port", port, "--bind", "127.0.0.1", "--save", "", "--dir", t.TempDir()))
	server.AwaitOutput(t, "Ready to accept connections")
	return "redis://127.0.0.1:" + port
}

// OnBothEngines runs a test on the embedded engine, whose URL is empty, and on Redis.
func OnBothEngines(t *testing.T, test func(t *testing.T, redisURL string)) {
	t.Helper()
	t.Run("embedded", func(t *testing.T) { t.Parallel(); test(t, "") })
	t.Run("redis", func(t *testing.T) { t.Parallel(); test(t, Redis(t)) })
}

// NewDatabase returns the URL of an empty database.
type NewDatabase func(t testing.TB) string

// OnAllDatabases runs a test on SQLite, MariaDB and PostgreSQL.
func OnAllDatabases(t *testing.T, test func(t *testing.T, newDatabase NewDatabase)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { t.Parallel(); test(t, SQLite) })
	t.Run("mariadb", func(t *testing.T) { t.Parallel(); test(t, mariaDB(t)) })
	t.Run("postgres", func(t *testing.T) { t.Parallel(); test(t, postgres(t)) })
}

// SQLite is the NewDatabase that needs no server.
func SQLite(t testing.TB) string { return "sqlite:" + filepath.Join(t.TempDir(), "test.db") }

func mariaDB(t *testing.T) NewDatabase {
	t.Helper()
	server, dir, port := Program(t, "mariadbd", "/usr/sbin/mariadbd"), serverFolder(t), FreePort(t)
	// Without grant tables it needs no installation, and takes any login.
	Start(t, unprivileged(t, server, "--no-defaults", "--datadir="+dir, "--tmpdir="+dir, "--socket="+dir+"/socket", "--port="+port,
		"--bind-address=127.0.0.1", "--skip-grant-tables", "--innodb-log-file-size=16M"))
	return databasesOn(t, "mysql", "root@tcp(127.0.0.1:"+port+")/", "mysql://root@127.0.0.1:"+port+"/")
}

func postgres(t *testing.T) NewDatabase {
	t.Helper()
	server, dir, port := Program(t, "postgres", "/usr/lib/postgresql/*/bin/postgres"), serverFolder(t), FreePort(t)
	dir = filepath.Join(dir, "data")
	setup := Start(t, unprivileged(t, filepath.Join(filepath.Dir(server), "initdb"),
		"-D", dir, "-U", "test", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"))
	require.Zero(t, setup.Wait())
	running := Start(t, unprivileged(t, server, "-D", dir, "-p", port, "-h", "127.0.0.1", "-k", ""))
	t.Cleanup(func() { running.Signal(syscall.SIGQUIT) }) // Unlike a kill, this also ends its children.
	base := "postgres://test@127.0.0.1:" + port + "/"
	return databasesOn(t, "pgx", base+"postgres", base)
}

func databasesOn(t *testing.T, driver, source, base string) NewDatabase {
	t.Helper()
	admin, err := sql.Open(driver, source)
	require.NoError(t, err)
	t.Cleanup(func() { _ = admin.Close() })
	Eventually(t, func(c *assert.CollectT) { assert.NoError(c, admin.PingContext(t.Context())) })
	return func(t testing.TB) string {
		t.Helper()
		name := "test_" + strings.ToLower(rand.Text())
		_, err := admin.ExecContext(t.Context(), "CREATE DATABASE "+name)
		require.NoError(t, err)
		return base + name
	}
}

// serverFolder is a temporary folder that an unprivileged server can write to.
func serverFolder(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.Chmod(filepath.Dir(dir), 0o755))
	require.NoError(t, os.Chmod(dir, 0o777))
	return dir
}

// unprivileged is for database servers, which refuse to run as root.
func unprivileged(t *testing.T, program string, args ...string) *exec.Cmd {
	t.Helper()
	command := exec.Command(program, args...)
	if os.Geteuid() == 0 {
		command = exec.Command(Program(t, "setpriv"), append([]string{"--reuid=65534", "--regid=65534", "--clear-groups", program}, args...)...)
	}
	command.Dir = os.TempDir()
	return command
}
