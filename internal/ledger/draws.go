package ledger

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/shakehall/shakehall/internal/protocol"
)

// Draw is an entry of a round's log.
type Draw struct {
	Round string `db:"round" json:"round"`
	Guest string `db:"guest" json:"guest"`
	// Group is the guest's group at the time, which may have barred a prize.
	Group string `db:"group_name" json:"group"`
	// N numbers a guest's own draws from 1. It and GuestSerial are 0 for what the host did.
	GuestSerial int64            `db:"guest_serial" json:"-"`
	N           int64            `db:"n" json:"n"`
	Outcome     protocol.Outcome `db:"outcome" json:"outcome"`
	Prize       string           `db:"prize" json:"prize"`
	Reason      string           `db:"reason" json:"reason"`
	At          Millis           `db:"at" json:"at"`
	// Page and RevealAt go to the win, if the draw is a stage win.
	Page     int    `db:"-" json:"page,omitempty"`
	RevealAt Millis `db:"-" json:"reveal_at"`
	// Amount is what the win pays. Only EachDraw fills it in.
	Amount int64 `db:"amount" json:"-"`
}

// DrawID identifies a guest's own draw.
type DrawID struct {
	GuestSerial, N int64
}

// ID identifies the draw, if it is a guest's own.
func (d Draw) ID() DrawID { return DrawID{d.GuestSerial, d.N} }

// DrawResult is a guest's own draw, with the rest of what its result shows.
type DrawResult struct {
	Draw
	// Balance is the guest's now.
	Balance int64
	// Win is the win that the draw made, or nil.
	Win *Win
}

const drawFields = "d.round, d.guest, d.group_name, COALESCE(d.guest_serial, 0) AS guest_serial, COALESCE(d.n, 0) AS n, " +
	"d.outcome, d.prize, d.reason, d.at"

// amountField reads what a draw's win pays. A guest wins a prize at most once in a round.
const amountField = `CASE WHEN d.outcome = 'win' THEN (SELECT w.amount FROM wins w
	WHERE w.event_key = d.event_key AND w.guest = d.guest AND w.round = d.round AND w.prize = d.prize) ELSE 0 END AS amount`

// Draws finds those of the given draws that have committed.
func (s *EventStore) Draws(ctx context.Context, ids []DrawID) (map[DrawID]Draw, error) {
	// The key begins with n, which takes few values.
	guestsByN := map[int64][]int64{}
	for _, id := range ids {
		guestsByN[id.N] = append(guestsByN[id.N], id.GuestSerial)
	}
	var draws []Draw
	for n, guests := range guestsByN {
		more, err := allIn[Draw](ctx, s.queries,
			"SELECT "+drawFields+" FROM draws d WHERE event_key = ? AND d.n = ? AND d.guest_serial IN", guests, n)
		if err != nil {
			return nil, err
		}
		draws = append(draws, more...)
	}
	return index(draws, Draw.ID), nil
}

// DrawsOf lists a guest's own draws, oldest first.
func (s *EventStore) DrawsOf(ctx context.Context, guest GuestWithTotals) ([]Draw, error) {
	numbers := make([]int64, guest.Draws)
	for i := range numbers {
		numbers[i] = int64(i + 1)
	}
	draws, err := allIn[Draw](ctx, s.queries, "SELECT "+drawFields+" FROM draws d WHERE event_key = ? AND d.guest_serial = ? AND d.n IN", numbers, guest.Serial)
	slices.SortFunc(draws, func(a, b Draw) int { return cmp.Compare(a.N, b.N) })
	return draws, err
}

// EachDraw visits an opened round's log in order. It holds no connection while
// visit runs, which may be writing to a client that has stalled.
func (s *EventStore) EachDraw(ctx context.Context, round Round, visit func(Draw) error) error {
	const pageSize = 2000
	type row struct {
		Serial int64 `db:"serial"`
		Draw
	}
	after, end := round.LogStart, round.LogEnd
	if round.Status != protocol.Closed {
		end = math.MaxInt64
	}
	fields := drawFields
	if slices.ContainsFunc(round.Spec.V.Prizes, func(p protocol.Prize) bool { return p.Amount != nil }) {
		fields += ", " + amountField
	}
	for {
		page, err := all[row](ctx, s.queries, "SELECT serial, "+fields+
			" FROM draws d WHERE event_key = ? AND serial > ? AND serial <= ? AND round = ? ORDER BY serial LIMIT ?", after, end, round.ID, pageSize)
		for i := 0; i < len(page) && err == nil; i++ {
			after, err = page[i].Serial, visit(page[i].Draw)
		}
		if err != nil || len(page) < pageSize {
			return err
		}
	}
}

// DrawBatch is a Change of guests' own draws.
type DrawBatch []Draw

// Apply implements Change.
func (draws DrawBatch) Apply(ctx context.Context, tx *Tx) error { return tx.addDraws(ctx, draws, "") }

// addDraws is the one way into a round's log, and to a win, for every mode.
// requestID names the request that made the draws, if the host did.
func (tx *Tx) addDraws(ctx context.Context, draws []Draw, requestID string) error {
	drawers := make([]int64, 0, len(draws))
	var winning []Draw
	for _, d := range draws {
		if d.Round != tx.Event.OpenRound {
			return refusedf("round %s is not open", d.Round)
		}
		if d.N > 0 {
			drawers = append(drawers, d.GuestSerial)
		}
		if d.Outcome == protocol.OutcomeWin {
			winning = append(winning, d)
		}
	}

	if err := tx.loadTotals(ctx, drawers); err != nil {
		return err
	}
	for _, d := range draws {
		if d.N == 0 {
			continue
		}
		if err := tx.countDraw(d); err != nil {
			return err
		}
	}

	// The rows share one slice, and one copy of the round, since a rush has thousands of them.
	row, round := []any{}, any(tx.Event.OpenRound)
	err := insert(ctx, tx, "draws", "serial, round, guest, group_name, guest_serial, n, outcome, prize, reason, at", "", draws, func(d Draw) []any {
		row = append(row[:0], tx.nextSerial(), round, d.Guest, d.Group, nullIfZero(d.GuestSerial), nullIfZero(d.N),
			string(d.Outcome), d.Prize, d.Reason, int64(d.At))
		return row
	})
	var wins []*Win
	if err == nil && len(winning) > 0 {
		wins, err = tx.addWins(ctx, winning, requestID)
	}
	if err != nil {
		return err
	}
	tx.results = slices.Grow(tx.results, len(drawers))
	for _, d := range draws {
		result := DrawResult{Draw: d}
		if d.Outcome == protocol.OutcomeWin {
			result.Win, wins = wins[0], wins[1:]
		}
		if d.N > 0 {
			tx.results = append(tx.results, result)
		}
	}
	return nil
}
