package baseline

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/redis/go-redis/v9"
)

// The matching recipe's names in Redis. A trial plays only one window.
const (
	Hall    = "hall:1"
	Matches = "matches"
	channel = "matched"
)

// NewRedis is the recipes' client. Its connections are opened ahead of the
// load, and are enough to keep Redis busy.
func NewRedis(address string) *redis.Client {
	const connections = 64
	return redis.NewClient(&redis.Options{Addr: address, PoolSize: connections, MinIdleConns: connections, PoolTimeout: time.Minute})
}

// Matching is the usual recipe: SADD and EXPIRE for each shake, and a loop of
// SPOP 2 with a write for each pair and a PUBLISH for each guest. It keeps no
// names, tickets or history and nothing in SQL, and a crash loses popped guests.
type Matching struct {
	Redis *redis.Client
	// Pipelined sends a shake's two commands together, pops a thousand guests at
	// a time, and sends all their writes and notices together.
	Pipelined bool
}

// send runs commands that need no reply. Unless they are pipelined, each is a round trip.
func (m Matching) send(ctx context.Context, commands func(redis.Cmdable) error) error {
	if !m.Pipelined {
		return commands(m.Redis)
	}
	_, err := m.Redis.Pipelined(ctx, func(pipe redis.Pipeliner) error { return commands(pipe) })
	return err
}

// Pass empties the hall, which must hold an even number of guests.
func (m Matching) Pass(ctx context.Context) error {
	atOnce := int64(2)
	if m.Pipelined {
		atOnce = 1000
	}
	for {
		guests, err := m.Redis.SPopN(ctx, Hall, atOnce).Result()
		if err != nil || len(guests) == 0 {
			return err
		}
		err = m.send(ctx, func(to redis.Cmdable) (err error) {
			for pair := range slices.Chunk(guests, 2) {
				id, a, b := uuid.NewString(), pair[0], pair[1]
				err = errors.Join(err,
					to.HSet(ctx, Matches, id, a+" "+b).Err(),
					to.Publish(ctx, channel, notice(id, a, b)).Err(),
					to.Publish(ctx, channel, notice(id, b, a)).Err())
			}
			return err
		})
		if err != nil {
			return err
		}
	}
}

// notice is a guest's id and the frame for their socket.
func notice(match, guest, partner string) string {
	return guest + ` {"type":"match","id":"` + match + `","partner":{"id":"` + partner + `"}}`
}

// Server puts the recipe behind the floor's sockets, with one subscription for the node.
func (m Matching) Server(ctx context.Context) (http.Handler, error) {
	h := newHall(func(s *socket, frame []byte) error {
		if string(frame) != `{"type":"shake"}` { // Shakehall does not decode this frame either.
			return errors.New("not a shake")
		}
		err := m.send(ctx, func(to redis.Cmdable) error {
			return errors.Join(to.SAdd(ctx, Hall, s.guest).Err(), to.Expire(ctx, Hall, time.Minute).Err())
		})
		if err != nil {
			return err
		}
		return s.send([]byte(`{"type":"waiting","window":1}`))
	})

	notices := m.Redis.Subscribe(ctx, channel)
	if _, err := notices.Receive(ctx); err != nil {
		return nil, err
	}
	go func() {
		for message := range notices.Channel(redis.WithChannelSize(1000)) {
			guest, frame, _ := strings.Cut(message.Payload, " ")
			h.mu.RLock()
			s := h.sockets[guest]
			h.mu.RUnlock()
			_ = s.send([]byte(frame)) // The load client reports what does not arrive.
		}
	}()
	return routes(h, func() error { return m.Pass(ctx) }), nil
}
