package ledger

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlitecodes "modernc.org/sqlite/lib"

	"github.com/shakehall/shakehall/internal/machine"
)

// fixedStatistics tells SQLite's planner that event_key, with which every index
// begins, narrows nothing down, and that the next column does. Left to guess, it
// walks a whole event to find a few guests. Measured statistics would come too
// late for an event that fills up in a minute.
const fixedStatistics = `
	BEGIN IMMEDIATE;
	ANALYZE sqlite_schema;
	DELETE FROM sqlite_stat1;
	INSERT INTO sqlite_stat1
		SELECT t.name, iif(i.origin = 'pk', t.name, i.name), '1000000 1000000 1 1'
		FROM sqlite_schema t, pragma_index_list(t.name) i WHERE t.type = 'table' AND t.name <> 'events';
	COMMIT;
	ANALYZE sqlite_schema`

// durably is for all that is written: a result is shown as soon as its commit returns.
// Without fullfsync, macOS leaves a commit in the disk's cache.
const durably = "_pragma=synchronous(FULL)&_pragma=fullfsync(ON)"

// connectSQLite does not touch the file until the first query.
func connectSQLite(path string) (*Ledger, error) {
	if path == "" {
		return nil, errors.New("the URL must name a file, as in sqlite:/var/lib/shakehall.db")
	}
	// The locks lie beside the file, so every node must use the same name for it. A missing file keeps its name.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	// secure_delete, so that erased names do not linger in free pages.
	// A rush of draws rewrites the same pages, so fewer checkpoints copy fewer of them.
	// The last two keep a busy event's pages, and a statement's undo log, in memory.
	writer := openSQLite(path, "_txlock=immediate&_pragma=journal_mode(WAL)&"+durably+
		"&_pragma=wal_autocheckpoint(4000)&_pragma=secure_delete(ON)&_pragma=cache_size(-32000)&_pragma=temp_store(MEMORY)", 1)
	reader := openSQLite(path, "mode=rw&_pragma=query_only(ON)", 8)
	return &Ledger{reader: reader, writer: writer, leases: writer, file: path, pacing: usualPacing, dialect: &dialect{
		goose:           goose.DialectSQLite3,
		schema:          strings.NewReplacer("{long text}", "TEXT", "{bytes}", "BLOB", "{table options}", "WITHOUT ROWID"),
		rowsPerPrepared: 32,
		insert:          "INSERT OR FAIL", // Any failure ends the transaction, so a plain insert needs no undo log.
		updatesInPlace:  true,
		afterMigrating:  fixedStatistics,
		emptyLog:        func(ctx context.Context) error { return truncateLog(ctx, writer) },
		onConflict:      standardOnConflict,
		incoming:        standardIncoming,
		violates: func(err error) bool {
			cause, ok := errors.AsType[*sqlite.Error](err)
			return ok && cause.Code()&0xff == sqlitecodes.SQLITE_CONSTRAINT
		},
		cannotWrite: sqliteCannotWrite,
		facts: func(ctx context.Context, db *sqlx.DB) (Facts, error) {
			facts := Facts{Product: "SQLite", Version: sqlitecodes.SQLITE_VERSION, Charset: "UTF8"}
			return facts, cmp.Or(checkBackupFinished(path), checkFile(ctx, db, path))
		},
	}}, nil
}

// checkFile finds a file that cannot be written, or is no database. One that is missing will be made.
func checkFile(ctx context.Context, db *sqlx.DB, path string) error {
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		return nil
	}
	if !machine.CanWrite(path) {
		return ErrReadOnly
	}
	return db.GetContext(ctx, new(int), "SELECT COUNT(*) FROM sqlite_schema")
}

func sqliteCannotWrite(err error) error {
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		switch code := cause.Code(); {
		case code == sqlitecodes.SQLITE_FULL, code == sqlitecodes.SQLITE_IOERR_WRITE, code == sqlitecodes.SQLITE_IOERR_SHMSIZE:
			return ErrDiskFull
		case code&0xff == sqlitecodes.SQLITE_READONLY:
			return ErrReadOnly
		}
	}
	return nil
}

// claimFile keeps rivals out with a lock of the operating system. That cannot be lost, and
// ends with the process, so a restart has nothing to wait for. The lease only names the node.
func (l *Ledger) claimFile(ctx context.Context, kind leaseKind) (err error) {
	if err := checkBackupFinished(l.file); err != nil {
		return err
	}
	l.fileLock = flock.New(l.file + ".lock")
	try := l.fileLock.TryRLock
	if kind == aloneLease {
		try = l.fileLock.TryLock
	}
	if locked, err := try(); !locked {
		return cmp.Or(err, ErrInUse)
	}
	// The file holds secrets, and SQLite would make it readable by everyone.
	if err := createPrivate(l.file); err != nil && !errors.Is(err, os.ErrExist) {
		return err
	}

	// Two nodes that set up a new file together would find it busy.
	_, unlock, err := l.lockMigrations(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	if l.lease, err = l.newLease(ctx, kind); err != nil {
		return err
	}
	if kind == aloneLease {
		_, err = l.lease.exec(ctx, "DELETE FROM shakehall_leases")
	} else {
		defer l.lease.keep(ctx)
	}
	return cmp.Or(err, l.lease.insert(ctx))
}

const busyTimeout = "busy_timeout(10000)"

// truncateLog waits only briefly for readers, because it holds up all writes meanwhile.
func truncateLog(ctx context.Context, writer *sqlx.DB) error {
	conn, err := writer.Connx(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	if _, err := conn.ExecContext(ctx, "PRAGMA busy_timeout(200)"); err != nil {
		return err
	}
	var busy, logged, moved int
	if err = conn.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, &logged, &moved); busy != 0 {
		err = errors.New("a reader still needs SQLite's log")
	}
	_, resetErr := conn.ExecContext(context.WithoutCancel(ctx), "PRAGMA "+busyTimeout)
	return errors.Join(err, resetErr)
}

func createPrivate(path string) error {
	file, err := os.OpenFile(filepath.Clean(path), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

func openSQLite(path, options string, connections int) *sqlx.DB {
	file := (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()
	connector, _ := sqlite.NewConnector("file:" + file + "?_pragma=" + busyTimeout + "&" + options) // Fails only for malformed options.
	db := sqlx.NewDb(sql.OpenDB(keepingConnector{connector}), "sqlite")
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}
