package shakes

import (
	"context"
	"errors"
	"time"

	"github.com/shakehall/shakehall/internal/journal"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/redisstore"
	"github.com/shakehall/shakehall/internal/supervise"
	"github.com/shakehall/shakehall/matcher"
)

// RunPasses pairs the waiting guests each time that a window closes, until ctx ends or
// the event is deleted. Every node tries, and Redis lets one pass through. That pass
// publishes its endings in notices, which come to ReceiveNotice on every node.
func (s *Service) RunPasses(ctx context.Context) {
	log := supervise.JobLog{Log: s.config.Log, Job: "pairing"}
	defer func() {
		last, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		_ = s.onRedis(last, s.config.Matcher.Resign) // At worst a lease has to run out.
	}()
	// If reading ahead fails, the pass reads for itself, and reports what is still wrong.
	readAhead := func() { _ = s.onRedis(ctx, s.config.Matcher.ReadAhead) }
	for s.config.Matcher.AwaitEdgeAfter(ctx, readAhead) {
		err := s.onRedis(ctx, s.config.Matcher.Pass)
		if errors.Is(err, ledger.ErrEventDeleted) {
			return
		}
		if !errors.Is(err, journal.ErrEventClosed) { // The loop goes on, because a reset opens the event again.
			log.Report(ctx, err)
		}
	}
}

func (s *Service) onRedis(ctx context.Context, work func(context.Context, redisstore.LoadedKeyspace) error) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return s.config.Journal.Do(ctx, func(loaded redisstore.LoadedKeyspace) error { return work(ctx, loaded) })
}

// ReceiveNotice queues the notice of a pass for Run, which calls deliverNotices.
func (s *Service) ReceiveNotice(body string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.notices = append(s.notices, body)
	s.queued.Notify()
	s.urgent.Notify()
}

func (s *Service) deliverNotices() {
	for _, body := range s.takeNotices() {
		notice := matcher.ReadNotice(body)
		if notice.Err() == nil {
			s.config.Journal.NoteNotice(notice.Epoch, notice.Number)
			s.config.Hub.Deliver(new(s.config.Journal.Settings()), notice)
		}
		// The waits in a damaged notice end as if it had been lost: by a recheck.
		if err := notice.Err(); err != nil {
			s.config.Log.Warn("the notice of a pass cannot be read", "error", err)
		}
	}
}

func (s *Service) takeNotices() (notices []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	notices, s.notices = s.notices, nil
	return notices
}
