package matcher

import (
	"context"

	"github.com/shakehall/shakehall/internal/hot"
	"github.com/shakehall/shakehall/internal/journal"
	"github.com/shakehall/shakehall/internal/ledger"
)

// Load is the journal.Loader for who has met whom. Waits are not in the ledger:
// nodes end the ones that a rebuild loses with no_match.
func Load(ctx context.Context, book *ledger.Book, _ ledger.Event, into *journal.Load) error {
	type past struct {
		history []byte
		last    ledger.Millis
	}
	pasts := map[string]past{}
	err := book.EachMatch(ctx, func(m ledger.Match) error {
		for _, guest := range []string{m.A, m.B} {
			pasts[guest] = past{appendMeeting(pasts[guest].history, guest, m), m.At}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return book.EachStanding(ctx, func(s ledger.Standing) error {
		if past, matched := pasts[s.ID]; matched {
			into.Set(hot.Met, s.ID, string(past.history))
			into.Set(hot.Tally, s.ID, formatTally(s.Matches, past.last))
			into.Set(hot.Cards, s.ID, formatCard(s.Card()))
		}
		return nil
	})
}
