package shakes

import (
	"context"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/hub"
	"github.com/shakehall/shakehall/internal/lists"
	"github.com/shakehall/shakehall/internal/metrics"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/redisstore"
	"github.com/shakehall/shakehall/internal/testkit"
	"github.com/shakehall/shakehall/internal/testkit/eventtest"
	"github.com/shakehall/shakehall/internal/throttle"
	"github.com/shakehall/shakehall/matcher"
)

// fixture has no goroutine of the service's, so the test decides what happens when.
type fixture struct {
	*Service
	stack   *testkit.Stack
	now     time.Time
	sockets []*hub.Socket
	phones  []eventtest.Conn
	notices chan string
}

func newFixture(t *testing.T, guests int) *fixture {
	f := &fixture{stack: eventtest.NewStack(t), now: time.Unix(1_800_000_000, 0), notices: make(chan string, 10)}
	f.Service = New(Config{
		Journal: f.stack.Journal, Hub: hub.New("secret"), Throttle: throttle.New(20), Metrics: metrics.New(), Log: testkit.Logger(t),
		Matcher: matcher.New(matcher.Config{Settings: f.stack.Journal.Settings, Now: func() time.Time { return f.now }}),
	})
	for _, guest := range f.stack.AddGuests(guests) {
		socket, phone := eventtest.Connect(t, f.config.Hub, guest)
		f.sockets, f.phones = append(f.sockets, socket), append(f.phones, phone)
	}
	testkit.Background(t, func(ctx context.Context) {
		f.stack.Keyspace.Listen(ctx, func(_ redisstore.Topic, body string) { f.notices <- body }, func(error) {})
	})
	<-f.notices // Subscribed.
	return f
}

func (f *fixture) shakeAll(t *testing.T) {
	for _, socket := range f.sockets {
		require.NoError(t, f.Shake(socket, nil))
	}
	require.NoError(t, f.callRedis(t.Context(), false))
	for _, phone := range f.phones {
		eventtest.Next[protocol.Waiting](t, phone)
	}
}

// closeWindow returns the notice of the pass.
func (f *fixture) closeWindow(t *testing.T) string {
	f.now = f.now.Add(3 * time.Second)
	require.NoError(t, f.onRedis(t.Context(), f.config.Matcher.Pass))
	return <-f.notices
}

func TestAMatchIsSentOnceWhetherItsNoticeComesFirstOrLate(t *testing.T) {
	for _, order := range []string{"notice first", "recheck first"} {
		t.Run(order, func(t *testing.T) {
			f := newFixture(t, 2)
			f.shakeAll(t)
			f.ReceiveNotice(f.closeWindow(t))
			if order == "notice first" {
				f.deliverNotices()
			}
			f.config.Hub.RecheckAll()
			require.NoError(t, f.callRedis(t.Context(), false))
			f.deliverNotices()

			for i, phone := range f.phones {
				match := eventtest.Next[protocol.Match](t, phone)
				require.Equal(t, []any{f.sockets[1-i].Guest.ID, int64(1)}, []any{match.Partner.ID, match.Tickets})
				require.Empty(t, phone)
			}
		})
	}
}

func TestADamagedNoticeIsLoggedAndEndsNoWait(t *testing.T) {
	f := newFixture(t, 1)
	var log strings.Builder
	f.config.Log = slog.New(slog.NewTextHandler(&log, nil))
	f.shakeAll(t)
	f.ReceiveNotice("1\t1\t0\n\n" + f.sockets[0].Guest.ID + "\tsoon\n")
	f.deliverNotices()
	require.Contains(t, log.String(), "cannot be read")
	require.Empty(t, f.phones[0])
}

func TestShakesAreAnsweredWhenRedisFailsOrTheCallPanics(t *testing.T) {
	f := newFixture(t, 1)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	require.NoError(t, f.Shake(f.sockets[0], nil))
	require.Error(t, f.callRedis(ended, false))
	require.Equal(t, protocol.Unavailable, eventtest.Next[protocol.Refused](t, f.phones[0]).Code)

	f.config.Matcher = nil
	require.NoError(t, f.Shake(f.sockets[0], nil))
	require.Panics(t, func() { _ = f.callRedis(t.Context(), false) })
	require.Equal(t, protocol.Unavailable, eventtest.Next[protocol.Refused](t, f.phones[0]).Code)
}

func TestAPositionIsKeptOnlyIfTheEventHasARadius(t *testing.T) {
	f, here := newFixture(t, 1), &matcher.Place{Lat: 1, Lon: 2}
	require.NoError(t, f.Shake(f.sockets[0], here))
	eventtest.Configure(f.stack, func(s *protocol.Settings) { s.RadiusM = 100 })
	require.NoError(t, f.Shake(f.sockets[0], here))
	eventtest.RequireRefusal(t, protocol.LocationRequired, f.Shake(f.sockets[0], nil))
	require.Equal(t, []*matcher.Place{nil, here}, lists.Map(f.takeShakes(), func(s shake) *matcher.Place { return s.place }))
}

func TestABatchHasEachGuestOnceAndNobodyWhoHasLeft(t *testing.T) {
	f := newFixture(t, redisstore.Chunk+2)
	for _, socket := range append([]*hub.Socket{f.sockets[1]}, f.sockets...) {
		require.NoError(t, f.Shake(socket, nil))
	}
	f.sockets[0].Disconnect()
	var b shakeBatch
	rest := b.fill(f.config.Hub, f.takeShakes())
	require.Len(t, b.shakes, redisstore.Chunk)
	require.Equal(t, []*hub.Socket{f.sockets[1], f.sockets[1]}, b.sockets[0])
	require.NotContains(t, b.guests, f.sockets[0].Guest)
	require.Len(t, rest, 1)
}
