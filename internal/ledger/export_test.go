package ledger

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

// Exec lets a test put the database into a state that no code of the ledger would.
func (l *Ledger) Exec(ctx context.Context, statement string, args ...any) error {
	_, err := l.writer.ExecContext(ctx, l.writer.Rebind(statement), args...)
	return err
}

// RunMigration runs a migration, whether or not it has been run.
func (l *Ledger) RunMigration(ctx context.Context, version int) error {
	migrations, err := l.migrations("TRUE")
	if err != nil {
		return err
	}
	tx, err := l.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	return errors.Join(migrations[version-1].UpFnContext(ctx, tx), tx.Commit())
}

// LockMigrations takes the lock of a node that migrates. run runs statements as its migration.
func (l *Ledger) LockMigrations(ctx context.Context) (run func(source string) error, unlock func(), err error) {
	fence, unlock, err := l.lockMigrations(ctx)
	return func(source string) error {
		tx, err := l.writer.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		// It commits even after a failure, to show which statements have run.
		return errors.Join(l.runMigration(ctx, tx, source, fence), tx.Commit())
	}, unlock, err
}

// RenewLease renews the lease as if the last failed write were older by some time.
func (l *Ledger) RenewLease(ctx context.Context, later time.Duration) error {
	l.failure.mu.Lock()
	l.failure.at = l.failure.at.Add(-later)
	l.failure.mu.Unlock()
	return l.lease.renew(ctx)
}

// Pragma reads a setting of SQLite's writer.
func (l *Ledger) Pragma(ctx context.Context, name string) (value int) {
	_ = l.writer.GetContext(ctx, &value, "PRAGMA "+name)
	return value
}

// SliceAtEveryStep ends a slice of bulk work wherever one can end, and calls between there.
func (l *Ledger) SliceAtEveryStep(between func()) {
	l.pacing = pacing{pause: func(context.Context) { between() }}
}

// Dump returns an event's rows in every table, without waiting for bulk work.
func (l *Ledger) Dump(ctx context.Context, key int64) (map[string][]string, error) {
	list := map[string]string{
		"sqlite":   "SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name = 'event_key'",
		"mysql":    "SELECT table_name FROM information_schema.columns WHERE table_schema = DATABASE() AND column_name = 'event_key'",
		"postgres": "SELECT table_name FROM information_schema.columns WHERE column_name = 'event_key'",
	}[l.Database()]
	var tables []string
	err := l.reader.SelectContext(ctx, &tables, list)
	dump := map[string][]string{}
	for _, table := range tables {
		err = errors.Join(err, l.dumpTable(ctx, key, table, dump))
		slices.Sort(dump[table])
	}
	return dump, err
}

func (l *Ledger) dumpTable(ctx context.Context, key int64, table string, into map[string][]string) error {
	rows, err := l.reader.QueryxContext(ctx, l.reader.Rebind("SELECT * FROM "+table+" WHERE event_key = ?"), key)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		row, err := rows.SliceScan()
		if err != nil {
			return err
		}
		into[table] = append(into[table], fmt.Sprintln(row...))
	}
	return rows.Err()
}
