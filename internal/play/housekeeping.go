package play

import (
	"context"
	"errors"
	"time"

	"github.com/shakehall/shakehall/internal/ledger"
)

// freeAfter leaves time for the last matches of a closed event to be delivered.
const freeAfter = 30 * time.Second

// Tidy frees the Redis keys of closed events, and erases their personal data
// once their retention time is over. It runs every minute on every node.
func (s *Service) Tidy(ctx context.Context, now time.Time) error {
	events, err := s.config.Ledger.UntidyEvents(ctx)
	for _, event := range events {
		err = errors.Join(err, s.tidy(ctx, event, now))
	}
	return err
}

func (s *Service) tidy(ctx context.Context, event ledger.Event, now time.Time) error {
	book, closed := s.config.Ledger.Book(event.Key), event.ClosedAt.Time()
	if event.FreedAt == 0 && now.Sub(closed) >= freeAfter {
		if err := s.config.Store.Space(event.ID, event.Key).Free(ctx); err != nil {
			return err
		}
		err := book.Write(ctx, func(tx *ledger.Tx) error {
			tx.Event.FreedAt = ledger.At(now)
			return nil
		})
		if err != nil {
			return err
		}
	}
	if days := event.Settings.V.RetentionDays; days > 0 && event.ErasedAt == 0 && !now.Before(closed.AddDate(0, 0, days)) {
		s.config.Log.InfoContext(ctx, "erasing personal data", "event", event.ID, "retention_days", days)
		return book.Erase(ctx, now)
	}
	return nil
}
