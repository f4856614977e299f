package play

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/lottery"
)

// roundCache holds the open round and the last closed one. What is read from
// them never changes, so draws can be rolled while SQL is down.
type roundCache struct {
	mu           sync.Mutex
	open, closed ledger.Round
	hashing      singleflight.Group
}

// cachedRound returns a round that has reached a status, or for no id no round.
func (r *Room) cachedRound(ctx context.Context, id string, status protocol.Status) (ledger.Round, error) {
	if id == "" {
		return ledger.Round{}, nil
	}
	slot := &r.rounds.open
	if status == protocol.Closed {
		slot = &r.rounds.closed
	}
	r.rounds.mu.Lock()
	round := *slot
	r.rounds.mu.Unlock()
	if round.ID == id {
		return round, nil
	}

	round, err := r.book.Round(ctx, id)
	if err == nil {
		round, err = r.withLogHash(ctx, round)
	}
	if err == nil {
		r.rounds.mu.Lock()
		*slot = round
		r.rounds.mu.Unlock()
	}
	return round, err
}

// withLogHash completes a closed round. Hashing a long log takes too long to do
// in the commit that closes it, or within the patience of any one caller.
func (r *Room) withLogHash(ctx context.Context, round ledger.Round) (ledger.Round, error) {
	if round.Status != protocol.Closed || round.LogHash != "" {
		return round, nil
	}
	hashed := r.rounds.hashing.DoChan(round.ID, func() (any, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Minute)
		defer cancel()
		hash, err := lottery.LogHash(ctx, r.book, round)
		if err != nil {
			return "", err
		}
		return hash, r.book.SaveLogHash(ctx, round.ID, hash)
	})
	select {
	case result := <-hashed:
		round.LogHash, _ = result.Val.(string)
		return round, result.Err
	case <-ctx.Done():
		return round, ctx.Err()
	}
}

// shownRounds returns the open and the last round as guests see them, or nil.
func (r *Room) shownRounds(ctx context.Context, event ledger.Event) (open, last *protocol.Round, err error) {
	show := func(id string, status protocol.Status) (*protocol.Round, error) {
		round, err := r.cachedRound(ctx, id, status)
		if err != nil || id == "" {
			return nil, err
		}
		round.RoomNumber = "" // The one field that changes while a round is open.
		return new(forTheRoom(presentRound(round))), nil
	}
	if open, err = show(event.OpenRound, protocol.Open); err == nil {
		last, err = show(event.LastRound, protocol.Closed)
	}
	return open, last, err
}
