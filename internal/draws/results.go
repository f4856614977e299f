package draws

import (
	"context"
	"maps"
	"slices"

	"github.com/shakehall/shakehall/internal/batch"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/lists"
	"github.com/shakehall/shakehall/internal/present"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/lottery"
)

// findResults returns the result of each draw that has committed, and errNotCommitted
// for the others. It reads from SQL only those that this node has not just written.
func (d *Drawer) findResults(ctx context.Context, event ledger.Event, draws []gated) ([]batch.Result[protocol.Result], error) {
	round, err := d.config.Rounds.cached(ctx, event.OpenRound, protocol.Open)
	if err != nil {
		return nil, err
	}
	answers := make([]batch.Result[protocol.Result], len(draws))
	var unread []int
	for i, draw := range draws {
		// A repeat is always read, because the guest's tickets may have changed since.
		if row := d.config.Ledger.RecentResult(event, draw.Name()); row != nil && row.Round == round.ID && draw.verdict == lottery.Drawn {
			answers[i].Value = present.Result(*row, draw.Guest, round, event.TicketsForAll)
		} else {
			unread = append(unread, i)
		}
	}

	guests, err := d.config.Ledger.GuestsWithTotals(ctx, lists.Map(unread, func(i int) string { return draws[i].Guest.ID }))
	if err != nil {
		return nil, err
	}
	ids := lists.Map(unread, func(i int) ledger.DrawID { return draws[i].Name() })
	results, _, err := ReadResults(ctx, d.config.Ledger, event, guests, ids)
	for j, i := range unread {
		var committed bool
		if answers[i].Value, committed = results[ids[j]]; !committed {
			answers[i].Err = errNotCommitted
		}
	}
	return answers, err
}

// ReadResults reads those of the given draws that the guests' totals count. It also
// returns the wins of all the guests, by guest.
func ReadResults(ctx context.Context, store *ledger.EventStore, event ledger.Event, guests map[string]ledger.GuestWithTotals, ids []ledger.DrawID) (
	map[ledger.DrawID]protocol.Result, map[string][]ledger.Win, error,
) {
	// A draw that committed after the totals were read would show the wrong tickets.
	counted := make(map[int64]int64, len(guests))
	for _, guest := range guests {
		counted[guest.Serial] = guest.Draws
	}
	ids = slices.DeleteFunc(slices.Clone(ids), func(id ledger.DrawID) bool { return id.N < 1 || id.N > counted[id.GuestSerial] })
	draws, err := store.Draws(ctx, ids)
	if err != nil {
		return nil, nil, err
	}
	rounds, err := store.RoundsByID(ctx, lists.Map(ids, func(id ledger.DrawID) string { return draws[id].Round }))
	if err != nil {
		return nil, nil, err
	}
	wins, err := store.WinsByGuest(ctx, slices.Collect(maps.Keys(guests)))

	results := make(map[ledger.DrawID]protocol.Result, len(draws))
	for id, draw := range draws {
		guest := guests[draw.Guest]
		row := ledger.DrawResult{Draw: draw, Balance: guest.Balance}
		// A guest wins a prize at most once in a round.
		if i := slices.IndexFunc(wins[draw.Guest], func(w ledger.Win) bool { return w.Round == draw.Round && w.Prize == draw.Prize }); i >= 0 {
			row.Win = &wins[draw.Guest][i]
		}
		results[id] = present.Result(row, guest.Player(), rounds[draw.Round], event.TicketsForAll)
	}
	return results, wins, err
}
