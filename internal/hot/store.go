// Package hot opens Redis, names its keys and runs scripts behind the check of
// an event's marker. Everything in Redis can be rebuilt from the ledger.
package hot

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/redis/go-redis/v9"

	"github.com/shakehall/shakehall/internal/batch"
)

const (
	// With the client's defaults, one call to a hung server takes 20 s.
	remoteTimeout = time.Second
	// The embedded engine cannot hang on its own, only be slow.
	embeddedTimeout = 10 * time.Second
)

// Store is a connection to Redis, or to the engine embedded in this process.
type Store struct {
	client   redis.UniversalClient
	embedded *miniredis.Miniredis
	// clockOffset is Redis's clock minus ours, in nanoseconds.
	clockOffset atomic.Int64

	stop    context.CancelFunc
	running sync.WaitGroup
}

// Open connects to the Redis at address, or starts the embedded engine if
// address is empty. Its errors never contain a password.
func Open(ctx context.Context, address string) (*Store, error) {
	s := &Store{}
	options, err := s.options(address)
	if err != nil {
		return nil, err
	}
	options.ContextTimeoutEnabled = true
	options.DialerRetries = 1
	options.Protocol = 2
	s.client = redis.NewClient(options)

	background, stop := context.WithCancel(context.WithoutCancel(ctx))
	s.stop = stop
	if err := s.syncClock(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("no answer from %s: %w", options.Addr, err), s.Close())
	}
	s.running.Go(func() { s.keepTime(background) })
	return s, nil
}

func (s *Store) options(address string) (*redis.Options, error) {
	if address == "" {
		password := rand.Text()
		s.embedded = miniredis.NewMiniRedis()
		s.embedded.RequireAuth(password)
		if err := s.embedded.Start(); err != nil {
			return nil, fmt.Errorf("start the embedded engine: %w", err)
		}
		return &redis.Options{Addr: s.embedded.Addr(), Password: password, ReadTimeout: embeddedTimeout}, nil
	}

	options, err := redis.ParseURL(address)
	if _, quotesAddress := errors.AsType[*url.Error](err); quotesAddress {
		return nil, errors.New("the URL must look like redis://:password@host:6379/0")
	}
	if err != nil {
		return nil, err
	}
	for _, timeout := range []*time.Duration{&options.DialTimeout, &options.ReadTimeout} {
		if *timeout == 0 {
			*timeout = remoteTimeout
		}
	}
	return options, nil
}

// Close ends the connection, and with it the embedded engine.
func (s *Store) Close() error {
	s.stop()
	s.running.Wait()
	err := s.client.Close()
	if s.embedded != nil {
		s.embedded.Close()
	}
	return err
}

// Ping reports whether Redis answers.
func (s *Store) Ping(ctx context.Context) error { return s.client.Ping(ctx).Err() }

// Now is the time on Redis's clock, by which all nodes name their windows.
func (s *Store) Now() time.Time { return time.Now().Add(time.Duration(s.clockOffset.Load())) }

func (s *Store) keepTime(ctx context.Context) {
	for last := time.Now(); batch.Sleep(ctx, time.Second); {
		if s.embedded == nil {
			_ = s.syncClock(ctx) // The last offset serves until Redis is back.
			continue
		}
		// The embedded engine's TTLs stand still unless they are moved.
		now := time.Now()
		s.embedded.FastForward(now.Sub(last))
		last = now
	}
}

func (s *Store) syncClock(ctx context.Context) error {
	sent := time.Now()
	theirs, err := s.client.Time(ctx).Result()
	if err != nil {
		return err
	}
	// Redis read its clock at some moment of the round trip, which bounds the
	// offset. Moving only as far as the bounds demand keeps slow replies from
	// shaking the clock.
	least, most := time.Until(theirs), theirs.Sub(sent)
	s.clockOffset.Store(min(max(s.clockOffset.Load(), int64(least)), int64(most)))
	return nil
}
