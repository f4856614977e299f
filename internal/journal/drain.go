package journal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/redisstore"
)

const (
	// A commit takes entries until it has reached one of these.
	entriesPerCommit = 1024
	bytesPerCommit   = 512 << 10
	// stepTimeout ends a commit to a database that has gone silent.
	stepTimeout = 20 * time.Second
)

// errBroken means that Redis no longer continues what the ledger holds.
var errBroken = errors.New("the journal is broken")

// catchUp commits the journal for a batch of callers of Sync.
func (j *Journal) catchUp(ctx context.Context, requests []request) ([]*ledger.Event, error) {
	served, err := j.commitOwn(ctx, requests)
	if !served {
		err = j.check(ctx, slices.ContainsFunc(requests, func(r request) bool { return r.reset }))
	}
	return slices.Repeat([]*ledger.Event{j.event.Load()}, len(requests)), err
}

// check commits all that is in the journal, and rebuilds Redis if need be.
func (j *Journal) check(ctx context.Context, reset bool) error {
	started := time.Now()
	err := j.drain(ctx, normally)
	if errors.Is(err, errBroken) || err == nil && reset {
		j.rebuilding.Store(true)
		err = j.rebuild(ctx, reset)
	}
	if j.rebuilding.Store(errors.Is(err, errRebuilding)); err == nil {
		j.hasLoaded.Store(true)
		j.caughtUp.Store(&started)
	}
	return err
}

type drainMode struct {
	entriesPerCommit int
	needsMarker      bool
}

var (
	normally = drainMode{entriesPerCommit, true}
	// salvaging goes entry by entry, to keep all that precedes a refused one.
	salvaging = drainMode{1, false}
)

// drain commits at least the entries that exist when it is called. It does not
// chase later ones, which may come as fast as they are committed.
func (j *Journal) drain(ctx context.Context, mode drainMode) error {
	var goal *ledger.Position
	for {
		head, err := j.step(ctx, mode)
		if err != nil && !errors.Is(err, ledger.ErrOutdated) {
			return err
		}
		if head == nil {
			continue
		}
		// The head is behind the goal if Redis has lost entries that never committed.
		if goal = cmp.Or(goal, head); hasReached(j.Event().Position, *goal) || j.Event().Position == *head {
			return nil
		}
	}
}

// hasReached reports whether a position is at or after a goal. A later epoch counts,
// because an entry that did not commit in its own epoch never will. It is false if
// either cursor is not the id of an entry.
func hasReached(at, goal ledger.Position) bool {
	a, b := redisstore.NewReader(at.Cursor), redisstore.NewReader(goal.Cursor)
	order := slices.Compare([]int64{at.Epoch, a.Int('-'), a.Int('-')}, []int64{goal.Epoch, b.Int('-'), b.Int('-')})
	return order >= 0 && a.Err() == nil && b.Err() == nil
}

// step makes one commit, and returns where the journal ended if it saw that.
func (j *Journal) step(ctx context.Context, mode drainMode) (*ledger.Position, error) {
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()

	// The cursor is read first. The head can then be behind it only if Redis
	// has lost something.
	event, err := j.config.Ledger.Event(ctx)
	if err != nil {
		return nil, err
	}
	j.observe(event)
	if event.Status == protocol.Closed {
		return &event.Position, nil // Closing is the last entry there can be.
	}

	changes, cursor, last, err := j.read(ctx, event.Position, mode)
	if errors.Is(err, errBroken) {
		// It looks the same when another node has just committed and trimmed.
		switch latest, readErr := j.config.Ledger.Event(ctx); {
		case readErr != nil:
			return nil, readErr
		case latest.Position != event.Position:
			return nil, ledger.ErrOutdated
		}
	}
	if err != nil {
		return nil, err
	}
	head := &ledger.Position{Epoch: event.Epoch, Cursor: last}
	if len(changes) == 0 {
		return head, nil
	}
	if !hasReached(*head, ledger.Position{Epoch: event.Epoch, Cursor: cursor}) {
		head = nil // The head is lost or wrong. read reports that once the entries before it are committed.
	}
	return head, j.commit(ctx, event.Position, cursor, changes)
}

func (j *Journal) commit(ctx context.Context, from ledger.Position, cursor string, changes []ledger.Change) error {
	committed, err := j.config.Ledger.Commit(ctx, from, cursor, changes)
	if errors.Is(err, ledger.ErrRefused) {
		return fmt.Errorf("%w: %w", errBroken, err)
	}
	if err != nil {
		return err
	}
	j.observe(committed)
	j.config.Metrics.CountCommit(changes)
	return nil
}
