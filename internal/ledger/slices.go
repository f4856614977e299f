package ledger

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/jmoiron/sqlx"

	"github.com/shakehall/shakehall/internal/batch"
)

// SQLite has one writer at a time, so a large change to one event would hold up all others.
// Such a change commits in slices instead. A row in bulk_work then stands in for the event's
// lock: the event's writes wait for it, and so do its reads once a slice has changed anything.
// On a server, or with no other event, the same steps run in one transaction.

const (
	// sliceLength is how long a slice should keep other writers out, its commit included.
	sliceLength = 80 * time.Millisecond
	// slicePause is the longest that SQLite, in another process, sleeps between its first tries for the lock.
	slicePause = 25 * time.Millisecond
	// rowsPerStep take a few milliseconds, by which a slice can overrun. It is a multiple of SQLite's rowsPerPrepared.
	rowsPerStep = 120
)

// pacing cuts bulk work into slices. Tests replace it.
type pacing struct {
	length time.Duration
	pause  func(context.Context)
}

var usualPacing = pacing{sliceLength, func(ctx context.Context) { batch.Sleep(ctx, slicePause) }}

// slicing is the state of a Tx that commits in slices.
type slicing struct {
	// job makes the event whole if the work stops after the current slice.
	job job
	// savesEvent means that the current slice is the one with which the change takes effect.
	savesEvent bool
	// lock shows that the work is going on. It is held from before the first commit until after the last.
	lock *flock.Flock
	// The slice that began at start ends after budget.
	start  time.Time
	budget time.Duration
}

// allowSlices lets what follows commit in slices, if that can help another event.
func (tx *Tx) allowSlices(ctx context.Context) error {
	if tx.ledger.file == "" {
		return nil
	}
	shared, err := one[bool](ctx, tx.queries, "SELECT EXISTS (SELECT 1 FROM events WHERE event_key <> ?)")
	if shared {
		tx.slicing = tx.ledger.newSlicing(noJob)
	}
	return err
}

func (l *Ledger) newSlicing(j job) *slicing {
	return &slicing{job: j, start: time.Now(), budget: l.pacing.length / 4}
}

// finishWith ends a change with a job. The change takes effect with the job's first slice,
// so nothing may follow it in the transaction.
func (tx *Tx) finishWith(ctx context.Context, j job) error {
	if tx.slicing != nil {
		tx.slicing.job, tx.slicing.savesEvent = j, true
	}
	return j.run(ctx, tx)
}

// yield lets other events write, if the slice has lasted long enough.
func (tx *Tx) yield(ctx context.Context) error {
	s := tx.slicing
	if s == nil || time.Since(s.start) < s.budget {
		return nil
	}
	worked := time.Since(s.start)
	return tx.betweenSlices(ctx, func() error {
		// The slower the disk, the more of a slice goes to its commit.
		length, share := tx.ledger.pacing.length, worked.Seconds()/time.Since(s.start).Seconds()
		s.budget = time.Duration(float64(length) * min(max(0.1, share), 0.5))
		tx.ledger.pacing.pause(ctx)
		return nil
	})
}

// betweenSlices commits a slice, calls meanwhile, and begins the next.
func (tx *Tx) betweenSlices(ctx context.Context, meanwhile func() error) (err error) {
	s := tx.slicing
	if s.lock == nil {
		if s.lock, err = tx.ledger.workLock(tx.key); err != nil {
			return err
		}
		// The event has no work yet, so whoever has the lock is about to let go.
		if _, err := s.lock.TryLockContext(ctx, time.Millisecond); err != nil {
			return err
		}
	}
	if err := tx.noteJob(ctx, s.job); err != nil {
		return err
	}
	if s.savesEvent {
		if err := tx.save(ctx); err != nil {
			return err
		}
		s.savesEvent = false
	}
	if err := tx.sql.Commit(); err != nil {
		return err
	}
	if err := meanwhile(); err != nil {
		return err
	}
	if err := tx.begin(ctx); err != nil {
		return err
	}
	s.start = time.Now()
	return checkStillHeld(s.lock)
}

func (tx *Tx) noteJob(ctx context.Context, j job) error {
	_, err := tx.exec(ctx, "INSERT OR REPLACE INTO bulk_work (event_key, job) VALUES (?, ?)", []any{tx.key, string(j)})
	return err
}

// hasSlices reports whether the transaction may have committed some already.
func (tx *Tx) hasSlices() bool { return tx.slicing != nil && tx.slicing.lock != nil }

// inChunks calls change for some of the items at a time, and may end a slice after each call.
func inChunks[T any](ctx context.Context, tx *Tx, items []T, change func([]T) error) error {
	size := rowsPerStep
	if tx.slicing == nil {
		size = max(1, len(items))
	}
	for chunk := range slices.Chunk(items, size) {
		if err := change(chunk); err != nil {
			return err
		}
		if err := tx.yield(ctx); err != nil {
			return err
		}
	}
	return nil
}

// span is a condition that selects a range of a table's primary key.
type span struct {
	condition string
	args      []any
}

// walk calls change with spans that together cover the event's rows in a table, and may end
// a slice after each call.
func (tx *Tx) walk(ctx context.Context, table string, change func(span) error) error {
	if tx.slicing == nil {
		return change(span{condition: "TRUE"})
	}
	var columns []string
	if err := sqlx.SelectContext(ctx, tx.db, &columns, "SELECT name FROM pragma_table_info(?) WHERE pk > 1 ORDER BY pk", table); err != nil {
		return err
	}
	key, rows := strings.Join(columns, ", "), rowsPerStep
	if table == "images" || table == "rules" { // Each of their rows is large.
		rows = 1
	}
	for rest := (span{condition: "TRUE"}); ; {
		last, err := tx.db.QueryRowxContext(ctx, "SELECT "+key+" FROM "+table+" WHERE event_key = ? AND "+rest.condition+" ORDER BY "+key+" LIMIT 1 OFFSET ?",
			append(tx.bind(rest.args), rows-1)...).SliceScan()
		if errors.Is(err, sql.ErrNoRows) {
			return change(rest)
		}
		if err != nil {
			return err
		}
		keyIs := func(comparison string) string { return "(" + key + ") " + comparison + " " + placeholders(len(last)) }
		if err := change(span{rest.condition + " AND " + keyIs("<="), slices.Concat(rest.args, last)}); err != nil {
			return err
		}
		if err := tx.yield(ctx); err != nil {
			return err
		}
		rest = span{keyIs(">"), last}
	}
}

// sweep is remove for any number of rows.
func (tx *Tx) sweep(ctx context.Context, table, condition string, args ...any) error {
	return tx.walk(ctx, table, func(rows span) error {
		_, err := tx.remove(ctx, table, condition+" AND "+rows.condition, slices.Concat(args, rows.args)...)
		return err
	})
}

// sweepAll empties tables of the event's rows.
func (tx *Tx) sweepAll(ctx context.Context, tables ...string) error {
	for _, table := range tables {
		if err := tx.sweep(ctx, table, "TRUE"); err != nil {
			return err
		}
	}
	return nil
}

// rewrite is update for any number of rows.
func (tx *Tx) rewrite(ctx context.Context, table string, change set, condition string) error {
	return tx.walk(ctx, table, func(rows span) error {
		_, err := tx.update(ctx, table, change, condition+" AND "+rows.condition, rows.args...)
		return err
	})
}
