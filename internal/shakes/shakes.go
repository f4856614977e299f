// Package shakes runs matching for one event on one node. It takes guests' shakes to
// Redis, runs the pairing passes, and tells the hub how each wait ends. It needs no SQL.
//
// A shake is queued by Service.Shake and sent by sendShakes, both in this file.
// batch.go decides which shakes share a call.
// passes.go pairs the guests, and delivers the notices in which passes report.
// presence.go tells Redis who is connected, and reads what the notices have missed.
package shakes

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/shakehall/shakehall/internal/batch"
	"github.com/shakehall/shakehall/internal/hub"
	"github.com/shakehall/shakehall/internal/journal"
	"github.com/shakehall/shakehall/internal/lists"
	"github.com/shakehall/shakehall/internal/metrics"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/redisstore"
	"github.com/shakehall/shakehall/internal/throttle"
	"github.com/shakehall/shakehall/matcher"
)

const retryAfter = 200 * time.Millisecond

// Config is what a Service works with.
type Config struct {
	Journal *journal.Journal
	Matcher *matcher.Matcher
	Hub     *hub.Hub
	// Throttle counts the shakes that come too soon after a match.
	Throttle *throttle.Throttle
	Metrics  *metrics.Set
	Log      *slog.Logger
}

// Service is matching for one event.
type Service struct {
	config Config
	// queued is for every shake and notice. urgent is for a notice or a full batch, which do not wait for more shakes.
	queued, urgent batch.Signal
	// batch belongs to Run.
	batch shakeBatch

	mu      sync.Mutex
	shakes  []shake
	notices []string
}

type shake struct {
	socket *hub.Socket
	place  *matcher.Place
}

// New makes a service. Nothing happens until Run and RunPasses are called.
func New(config Config) *Service {
	return &Service{config: config, queued: batch.NewSignal(), urgent: batch.NewSignal()}
}

// Shake queues a shake for Run, which answers on the socket. place may be nil, unless
// the event has a radius.
func (s *Service) Shake(socket *hub.Socket, place *matcher.Place) error {
	switch event := s.config.Journal.SharedEvent(); {
	case event.Settings.V.RadiusM == 0:
		place = nil // A position goes no further unless the event needs it.
	case place == nil && event.Status == protocol.Open:
		return protocol.Refusal(protocol.LocationRequired)
	}
	if !socket.IsActive() {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.shakes = append(s.shakes, shake{socket, place}); len(s.shakes) == redisstore.Chunk {
		s.urgent.Notify()
	}
	s.queued.Notify()
	return nil
}

// Run starts and ends waits until ctx ends. One goroutine does both, so a wait's
// acknowledgement always reaches a socket before its end.
func (s *Service) Run(ctx context.Context) {
	s.config.Hub.RecheckAll() // If Run is being restarted after a panic, it may have dropped some.
	var nextHeartbeat time.Time
	for s.awaitWork(ctx, nextHeartbeat) {
		s.deliverNotices()
		heartbeat := false
		if now := time.Now(); !now.Before(nextHeartbeat) {
			nextHeartbeat, heartbeat = now.Add(time.Second), s.config.Hub.Online() > 0
			s.config.Hub.RecheckWaitsBefore(s.config.Matcher.OverdueBefore())
		}
		s.gather(ctx)
		if err := s.callRedis(ctx, heartbeat); err != nil {
			s.config.Log.Debug("shakes cannot reach Redis", "error", err)
			batch.Sleep(ctx, retryAfter)
			s.queued.Notify()
		}
	}
}

// awaitWork reports false when ctx has ended.
func (s *Service) awaitWork(ctx context.Context, until time.Time) bool {
	select {
	case <-s.queued:
	case <-s.config.Hub.NeedsRedis():
	case <-time.After(time.Until(until)):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// callRedis answers every shake that is queued, even if it fails or panics.
func (s *Service) callRedis(ctx context.Context, heartbeat bool) error {
	ctx, cancel := context.WithTimeout(ctx, journal.StoreTimeout)
	defer cancel()
	unanswered, code := s.takeShakes(), protocol.Unavailable
	defer func() {
		for _, shake := range unanswered {
			shake.socket.RefuseShake(code)
		}
	}()

	// Departures go first, so a guest who has left and come back starts afresh.
	if err := s.ReportDepartures(ctx); err != nil {
		return err
	}
	if err := s.recheck(ctx, heartbeat); err != nil {
		return err
	}
	for len(unanswered) > 0 {
		rest := s.batch.fill(s.config.Hub, unanswered)
		switch err := s.sendShakes(ctx, &s.batch); {
		case errors.Is(err, journal.ErrEventClosed):
			code = protocol.NotOpen
			return nil
		case err != nil:
			return err
		}
		unanswered = rest
	}
	return nil
}

// sendShakes starts the waits of a batch in Redis, and has the hub acknowledge them.
func (s *Service) sendShakes(ctx context.Context, b *shakeBatch) error {
	var acks []matcher.Ack
	var missed map[string][]matcher.Ending
	err := s.config.Journal.Do(ctx, func(loaded redisstore.LoadedKeyspace) (err error) {
		if acks, err = s.config.Matcher.Shake(ctx, loaded, b.shakes); err != nil {
			return err
		}
		statuses := lists.Map(acks, func(ack matcher.Ack) matcher.Status { return ack.Status })
		missed, err = s.config.Matcher.Missed(ctx, loaded, s.config.Hub.Gaps(b.guests, statuses))
		return err
	})
	if err != nil {
		return err
	}

	accepted := 0
	for i, ack := range acks {
		if ack.Refusal == nil {
			accepted += len(b.sockets[i])
		} else if ack.Refusal.Code == protocol.RateLimited {
			s.config.Throttle.CountRefusal(b.guests[i].ID)
		}
	}
	s.config.Metrics.Shakes.Add(float64(accepted))
	s.config.Hub.Acknowledge(new(s.config.Journal.Settings()), b.sockets, acks, missed)
	return nil
}

func (s *Service) countShakes() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.shakes)
}

func (s *Service) takeShakes() (shakes []shake) {
	s.mu.Lock()
	defer s.mu.Unlock()
	shakes, s.shakes = s.shakes, nil
	return shakes
}
