package lottery

import (
	"context"
	"slices"

	"github.com/shakehall/shakehall/internal/hot"
	"github.com/shakehall/shakehall/internal/journal"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
)

// Load is the journal.Loader for tickets, winners and the open round.
func Load(ctx context.Context, book *ledger.Book, event ledger.Event, into *journal.Load) error {
	for key, read := range map[hot.Key]func(context.Context) ([]string, error){
		hot.Winners: book.Winners,
		hot.Banned:  book.BannedGuests,
	} {
		guests, err := read(ctx)
		if err != nil {
			return err
		}
		for _, guest := range guests {
			into.Add(key, guest)
		}
	}
	err := book.EachTally(ctx, func(guest string, t ledger.Tally) {
		into.SetInt(hot.Tickets, guest, t.Balance)
		if t.Draws > 0 {
			into.SetInt(hot.Draws, guest, t.Draws)
		}
	})
	if err != nil {
		return err
	}

	var round ledger.Round
	if event.OpenRound != "" {
		if round, err = book.Round(ctx, event.OpenRound); err != nil {
			return err
		}
		if err := loadRound(ctx, book, round, into); err != nil {
			return err
		}
	}
	for field := range slices.Chunk(roundFields(round.ID, round.Spec.V), 2) {
		into.Set(hot.Event, field[0], field[1])
	}
	return nil
}

// loadRound puts back only what is left of an open round.
func loadRound(ctx context.Context, book *ledger.Book, round ledger.Round, into *journal.Load) error {
	tries, blanks := map[string]int64{}, round.Spec.V.Misses
	err := book.EachDraw(ctx, round, func(d ledger.Draw) error {
		if d.N > 0 {
			tries[d.Guest]++
		}
		if d.Outcome == protocol.OutcomeMiss {
			blanks--
		}
		return nil
	})
	if err != nil {
		return err
	}
	stock, err := book.Stock(ctx, round.ID)
	if err != nil {
		return err
	}

	for guest, count := range tries {
		into.SetInt(hot.Tries, guest, count)
	}
	for prize, units := range stock {
		into.SetInt(hot.Stock, prize, units)
	}
	if round.Spec.V.Mode == protocol.Pool {
		for token := range tokens(stock, blanks) {
			into.Add(hot.Pool, token)
		}
	}
	return nil
}
