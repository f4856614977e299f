package matcher

import (
	"context"

	"github.com/shakehall/shakehall/internal/hot"
	"github.com/shakehall/shakehall/internal/journal"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
)

// Load is the journal.Loader for who has met whom. Waits are not in the ledger:
// nodes end the ones that a rebuild loses with no_match.
func Load(ctx context.Context, book *ledger.Book, _ ledger.Event, into *journal.Load) error {
	type past struct {
		history []byte
		last    ledger.Millis
	}
	pasts := map[string]past{}
	err := book.EachMatch(ctx, func(m ledger.Match) {
		for _, guest := range []string{m.A, m.B} {
			pasts[guest] = past{appendMeeting(pasts[guest].history, guest, m), m.At}
		}
	})
	if err != nil {
		return err
	}
	return book.EachCard(ctx, func(guest protocol.Guest) {
		if past, matched := pasts[guest.ID]; matched {
			met := history(past.history)
			into.Set(hot.Met, guest.ID, string(met))
			into.Set(hot.Tally, guest.ID, formatTally(met.count(), past.last))
			into.Set(hot.Cards, guest.ID, formatCard(guest))
		}
	})
}
