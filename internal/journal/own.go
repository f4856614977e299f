package journal

import (
	"context"
	"errors"

	"github.com/shakehall/shakehall/internal/ledger"
)

// Pending is one try at a Sync, which runs in the background.
type Pending struct {
	done chan struct{}
	// failed may be read once done is closed.
	failed bool
}

// StartSync starts a try. own is nil, or the entries that the caller's scripts have just
// appended, in order. The try may then stop at the last of them.
func (j *Journal) StartSync(own []Entry) *Pending {
	p := &Pending{done: make(chan struct{})}
	j.checks.Go(request{own: own}, func(_ *ledger.Event, err error) {
		p.failed = err != nil
		close(p.done)
	})
	return p
}

// Wait returns HasSucceeded when the try or ctx has ended. After a failure, call Sync.
func (p *Pending) Wait(ctx context.Context) bool {
	select {
	case <-p.done:
	case <-ctx.Done():
	}
	return p.HasSucceeded()
}

// HasSucceeded reports whether the entries are committed or lost for good. Journal.Event then shows that.
func (p *Pending) HasSucceeded() bool {
	select {
	case <-p.done:
		return !p.failed
	default:
		return false
	}
}

// commitOwn commits the entries that the requests have brought, so that the ledger does not
// stand idle while they are read back from Redis. It reports false unless they follow the cursor
// without a gap. The ledger checks the cursor, as for any commit.
func (j *Journal) commitOwn(ctx context.Context, requests []request) (served bool, err error) {
	from := j.SharedEvent().Position
	var entries []Entry
	cursor, size := from.Cursor, 0
	for _, r := range requests {
		if len(r.own) == 0 {
			return false, nil
		}
		for _, e := range r.own {
			switch {
			case hasReached(from, ledger.Position{Epoch: e.Epoch, Cursor: e.ID}):
			case e.Epoch != from.Epoch || e.Previous != cursor || size > bytesPerCommit:
				return false, nil
			default:
				entries, cursor, size = append(entries, e), e.ID, size+len(e.Body)
			}
		}
	}
	if len(entries) == 0 {
		return true, nil
	}
	changes, err := decode(j.config.Kinds, entries)
	if err != nil {
		return false, nil //nolint:nilerr // Reading the journal meets the same entry, and has it rebuilt.
	}
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	if err = j.commit(ctx, from, cursor, changes); errors.Is(err, ledger.ErrOutdated) || errors.Is(err, errBroken) {
		return false, nil
	}
	return true, err
}
