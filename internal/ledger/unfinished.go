package ledger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/gofrs/flock"

	"github.com/shakehall/shakehall/internal/batch"
)

// job names steps that make an event whole after some slices of a change. They need nothing
// but the tables, and are safe to repeat, so any node can take them over. The names are stored.
type job string

const (
	// noJob holds the event against writes, and has changed nothing yet.
	noJob        job = ""
	undoImport   job = "undo_import"
	finishImport job = "finish_import"
	finishReset  job = "finish_reset"
	finishErase  job = "finish_erase"
	finishDelete job = "finish_delete"
)

func (j job) run(ctx context.Context, tx *Tx) error {
	//exhaustive:enforce
	switch j {
	case noJob:
		return nil
	case undoImport:
		return tx.restoreRoster(ctx)
	case finishImport:
		return tx.sweepAll(ctx, "old_guests")
	case finishReset:
		return tx.sweepRehearsal(ctx)
	case finishErase:
		return tx.eraseEveryone(ctx)
	case finishDelete:
		return tx.sweepEvent(ctx)
	}
	return fmt.Errorf("the event has unfinished work of the unknown kind %q: use a newer Shakehall", j)
}

// errUnfinished means that the event has a row in bulk_work.
var errUnfinished = errors.New("the event is in the middle of a large change")

// unfinishedJob returns ErrNotFound if there is none.
func (q queries) unfinishedJob(ctx context.Context) (job, error) {
	return one[job](ctx, q, "SELECT job FROM bulk_work WHERE event_key = ?")
}

// checkNoWork is the part of taking the event's lock that waits for work in slices.
func (tx *Tx) checkNoWork(ctx context.Context) error {
	if tx.ledger.file == "" {
		return nil
	}
	switch _, err := tx.unfinishedJob(ctx); {
	case errors.Is(err, ErrNotFound):
		return nil
	case err != nil:
		return err
	}
	return errUnfinished
}

// workLock is a lock of the operating system, which ends with its process. So work that was
// cut short is known at once, and without a clock.
func (l *Ledger) workLock(key int64) (*flock.Flock, error) {
	folder := l.file + ".locks"
	return flock.New(filepath.Join(folder, strconv.FormatInt(key, 10))), os.MkdirAll(folder, 0o700)
}

// checkStillHeld fails if the lock's file has been removed, because someone else may then have undone the work.
func checkStillHeld(lock *flock.Flock) error {
	held, heldErr := lock.Stat()
	named, namedErr := os.Stat(lock.Path())
	if heldErr != nil || namedErr != nil || !os.SameFile(held, named) {
		return errors.Join(fmt.Errorf("the lock %s was removed during a large change", lock.Path()), heldErr)
	}
	return nil
}

// FinishBulkWork completes or undoes the large changes that a crash or a failure has cut short.
// It does not wait for those that are going on.
func (l *Ledger) FinishBulkWork(ctx context.Context) error {
	if l.file == "" {
		return nil
	}
	var keys []int64
	err := l.reader.SelectContext(ctx, &keys, "SELECT event_key FROM bulk_work")
	for _, key := range keys {
		if failure := l.EventStore(key).takeOverWork(ctx); !errors.Is(failure, errUnfinished) {
			err = errors.Join(err, failure)
		}
	}
	return err
}

// awaitWork returns when the event is whole. It does the work itself if nobody else does.
func (s *EventStore) awaitWork(ctx context.Context) error {
	select {
	case s.awaiting <- struct{}{}:
		defer func() { <-s.awaiting }()
	case <-ctx.Done():
		return fmt.Errorf("%w: %w", errUnfinished, ctx.Err())
	}
	for {
		if err := s.takeOverWork(ctx); !errors.Is(err, errUnfinished) {
			return err
		}
		if !batch.Sleep(ctx, slicePause) {
			return fmt.Errorf("%w: %w", errUnfinished, ctx.Err())
		}
	}
}

// takeOverWork finishes the event's work, or returns errUnfinished if that is still going on.
func (s *EventStore) takeOverWork(ctx context.Context) error {
	unguarded := queries{s.ledger.reader, s.key}
	if _, err := unguarded.unfinishedJob(ctx); err != nil {
		return ignoreNotFound(err)
	}
	lock, err := s.ledger.workLock(s.key)
	if err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	if locked, err := lock.TryLock(); !locked {
		return cmp.Or(err, errUnfinished)
	}
	// It may have ended meanwhile. A transaction must not ask that, because new work waits for the lock in one.
	j, err := unguarded.unfinishedJob(ctx)
	if err != nil {
		return ignoreNotFound(err)
	}

	tx := s.newTx()
	if err := tx.begin(ctx); err != nil {
		return err
	}
	defer tx.end()
	tx.slicing = s.ledger.newSlicing(j)
	tx.slicing.lock = lock
	if err := j.run(ctx, tx); err != nil {
		return s.ledger.noteFailure(err)
	}
	if err := tx.commit(ctx); err != nil {
		return s.ledger.noteFailure(err)
	}
	if j == finishDelete {
		_ = lock.Close()
		_ = os.Remove(lock.Path()) // The event will have no more work.
		_ = s.EmptyLog(ctx)        // If a reader is in the way, later commits overwrite the log.
	}
	return nil
}

func ignoreNotFound(err error) error {
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}
