package play

import (
	"context"
	"errors"
	"io"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/lottery"
)

// AddRound makes a round that is not open yet.
func (r *Room) AddRound(ctx context.Context, spec protocol.RoundSpec) (protocol.Round, error) {
	if err := spec.Clean(); err != nil {
		return protocol.Round{}, err
	}
	var round ledger.Round
	err := r.book.Write(ctx, func(tx *ledger.Tx) (err error) {
		if tx.Event.Status == protocol.Closed {
			return errClosed
		}
		round, err = tx.AddRound(ctx, spec)
		return err
	})
	return presentRound(round), err
}

// RoundEdit returns a changed copy of a round.
type RoundEdit func(protocol.RoundSpec) (protocol.RoundSpec, error)

// CopyRound makes a new round from what the host wrote for another.
func (r *Room) CopyRound(ctx context.Context, id string, edit RoundEdit) (protocol.Round, error) {
	original, err := r.book.Round(ctx, id)
	if err != nil {
		return protocol.Round{}, orNotFound(err, "round")
	}
	spec, err := edit(original.Draft.V)
	if err != nil {
		return protocol.Round{}, err
	}
	return r.AddRound(ctx, spec)
}

var errFrozen = conflictf("a round cannot be changed once it has been opened")

// EditRound changes a round that has not been opened. It is an action, so that
// it cannot slip in between the freezing of the round and its opening.
func (r *Room) EditRound(ctx context.Context, id string, edit RoundEdit) error {
	sent := false
	return r.journal.Act(ctx, func(ledger.Event) (*ledger.Action, error) {
		round, err := r.book.Round(ctx, id)
		if err != nil {
			return nil, orNotFound(err, "round")
		}
		spec, err := edit(round.Draft.V)
		if err == nil {
			err = spec.Clean()
		}
		switch {
		case err == nil && sent && digest(spec) == digest(round.Draft.V):
			return nil, nil
		case round.Status != protocol.Draft:
			return nil, errFrozen
		}
		sent = true
		return &ledger.Action{Edit: &ledger.DraftEdit{Round: id, Spec: &spec}}, err
	})
}

// DeleteRound removes a round that has not been opened.
func (r *Room) DeleteRound(ctx context.Context, id string) error {
	sent := false
	return r.journal.Act(ctx, func(ledger.Event) (*ledger.Action, error) {
		switch round, err := r.book.Round(ctx, id); {
		case sent && errors.Is(err, ledger.ErrNotFound):
			return nil, nil
		case err != nil:
			return nil, orNotFound(err, "round")
		case round.Status != protocol.Draft:
			return nil, errFrozen
		}
		sent = true
		return &ledger.Action{Edit: &ledger.DraftEdit{Round: id}}, nil
	})
}

// Round is the host's view of a round.
func (r *Room) Round(ctx context.Context, id string) (protocol.Round, error) {
	round, err := r.book.Round(ctx, id)
	if err != nil {
		return protocol.Round{}, orNotFound(err, "round")
	}
	return r.completeRound(ctx, round)
}

// Rounds lists the rounds in the order in which they were made.
func (r *Room) Rounds(ctx context.Context, page ledger.Page) (Page[protocol.Round], error) {
	rows, err := readPage(page, func(p ledger.Page) ([]ledger.Round, error) { return r.book.Rounds(ctx, p) },
		func(round ledger.Round) int64 { return round.Serial })
	rounds := mapPage(rows, func(row ledger.Round) (round protocol.Round) {
		if err == nil {
			round, err = r.completeRound(ctx, row)
		}
		return round
	})
	return rounds, err
}

func (r *Room) completeRound(ctx context.Context, row ledger.Round) (protocol.Round, error) {
	row, err := r.withLogHash(ctx, row)
	round := presentRound(row)
	if err == nil && row.Status != protocol.Draft {
		round.Left, err = r.book.Stock(ctx, row.ID)
	}
	return round, err
}

// CloseRound closes a round for good.
func (r *Room) CloseRound(ctx context.Context, id string) error {
	return r.journal.Act(ctx, func(event ledger.Event) (*ledger.Action, error) {
		if event.OpenRound == id {
			return &ledger.Action{CloseRound: true}, nil
		}
		round, err := r.book.Round(ctx, id)
		if err == nil && round.Status != protocol.Closed {
			err = conflictf("the round has not been opened")
		}
		return nil, orNotFound(err, "round")
	})
}

// Audit returns the function that writes a closed round's audit file.
func (r *Room) Audit(ctx context.Context, id string) (func(io.Writer) error, error) {
	round, err := r.book.Round(ctx, id)
	if err != nil {
		return nil, orNotFound(err, "round")
	}
	if round.Status != protocol.Closed {
		return nil, conflictf("the audit file holds the seed, so it appears only when the round has closed")
	}
	round, err = r.withLogHash(ctx, round)
	return func(w io.Writer) error { return lottery.WriteAudit(ctx, w, r.book, r.id, round) }, err
}
