package play

import (
	"cmp"
	"context"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/lottery"
)

// OpenRound freezes a round's seed and rules and opens it, closing the one that
// was open.
func (r *Room) OpenRound(ctx context.Context, id string) error {
	opener := opener{room: r}
	return r.journal.Act(ctx, func(event ledger.Event) (*ledger.Action, error) {
		round, err := r.book.Round(ctx, id)
		switch {
		case err != nil:
			return nil, orNotFound(err, "round")
		case round.Status == protocol.Open, round.Commitment != "" && round.Commitment == opener.opening.Commitment:
			return nil, nil
		case round.Status == protocol.Closed:
			return nil, conflictf("the round is closed, which is final: copy it to play it again")
		case event.Status == protocol.Closed:
			return nil, errClosed
		}
		return opener.step(ctx, event, round)
	})
}

// opener keeps a frozen round between attempts to open it, because freezing a
// million entrants again for every rival action might never finish.
type opener struct {
	room    *Room
	opening ledger.Opening
	basis   basis
}

// basis is what a frozen round depends on.
type basis struct {
	round, spec, lastRound string
	epoch                  int64
}

// step returns the next action on the way to opening a draft.
func (o *opener) step(ctx context.Context, event ledger.Event, round ledger.Round) (*ledger.Action, error) {
	spec := round.Draft.V
	if spec.CarryOver {
		// This also runs before the earlier round is closed, so that a round
		// which cannot open closes nothing.
		var err error
		if spec, err = o.room.carryOver(ctx, spec, cmp.Or(event.OpenRound, event.LastRound)); err != nil {
			return nil, err
		}
	}
	// Unwon stock and earlier winners are only known once the draws have stopped.
	if event.OpenRound != "" && (spec.CarryOver || spec.Mode == protocol.Stage) {
		return &ledger.Action{CloseRound: true}, nil
	}

	if current := (basis{round.ID, digest(spec), event.LastRound, event.Epoch}); o.basis != current {
		if err := o.freeze(ctx, round.ID, spec); err != nil {
			return nil, err
		}
		o.basis = current
	}
	return &ledger.Action{CloseRound: event.OpenRound != "", Open: &o.opening}, nil
}

func (o *opener) freeze(ctx context.Context, id string, spec protocol.RoundSpec) (err error) {
	var entrants []ledger.Guest
	if spec.Mode == protocol.Stage {
		if entrants, err = o.room.book.Entrants(ctx, spec.Entrants); err != nil {
			return err
		}
	}
	var rules string
	if o.opening, rules, err = lottery.Freeze(id, spec, entrants); err != nil {
		return err
	}
	if err := o.room.book.SaveRules(ctx, o.opening.Commitment, rules); err != nil {
		return err
	}
	return lottery.FillPool(ctx, o.room.space, o.opening)
}

func (r *Room) carryOver(ctx context.Context, spec protocol.RoundSpec, from string) (protocol.RoundSpec, error) {
	var earlier ledger.Round
	left, err := r.book.Stock(ctx, from)
	if err == nil && from != "" {
		earlier, err = r.book.Round(ctx, from)
	}
	if err != nil {
		return spec, err
	}
	spec, err = lottery.CarryOver(spec, earlier.Spec.V, left)
	if refusal := Refusal(err); refusal != nil {
		err = conflictf("with the stock that it takes over, the round is not valid: %s", refusal.Message)
	}
	return spec, err
}
