package node

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/lists"
	"github.com/shakehall/shakehall/internal/metrics"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/schedule"
	"github.com/shakehall/shakehall/internal/testkit"
	"github.com/shakehall/shakehall/internal/testkit/eventtest"
	"github.com/shakehall/shakehall/internal/token"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func newConfig(t *testing.T) Config {
	t.Parallel()
	database, redis := testkit.OpenStores(t, testkit.SQLite(t), "")
	return Config{Ledger: database, Redis: redis, Limits: Limits{1, 1, 10}, Metrics: metrics.New(), Log: testkit.Logger(t)}
}

func start(t *testing.T, config Config) *Node {
	n, err := Start(t.Context(), config)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, n.Stop()) })
	return n
}

func create(t *testing.T, n *Node, id string) *Instance {
	e, err := n.CreateEvent(t.Context(), protocol.NewEventSpec(id))
	require.NoError(t, err)
	return e
}

func TestFiringsThatFellDueWhileNoNodeRanHaveTakenEffectWhenStartReturns(t *testing.T) {
	config := newConfig(t)
	due := time.Now().UTC().Add(-time.Hour)
	cron := due.Format("4 15 2 1 *")
	spec := protocol.NewEventSpec("gala")
	spec.Schedule = []protocol.Rule{{Cron: cron, Do: protocol.DoGrantTicket}, {Cron: cron, Do: protocol.DoPause}}
	_, err := config.Ledger.CreateEvent(t.Context(), spec, schedule.MarkAt(due.Add(-time.Hour)), due)
	require.NoError(t, err)

	for range 2 {
		config.Metrics = metrics.New()
		require.NoError(t, start(t, config).Stop())
		event, err := config.Ledger.Event(t.Context(), "gala")
		require.NoError(t, err)
		require.Equal(t, []any{protocol.Paused, int64(1)}, []any{event.Status, event.TicketsForAll})
	}
}

func TestTheMetricsCountTheWarningsOfAllEvents(t *testing.T) {
	config := newConfig(t)
	n := start(t, config)
	requireCount := func(count string) {
		t.Helper()
		require.NoError(t, n.countWarnings(t.Context()))
		metrics := assert.HTTPBody(config.Metrics.Handler().ServeHTTP, "GET", "/", nil)
		require.Contains(t, metrics, `shakehall_warnings{code="no_draft_left"} `+count+"\n")
		require.Contains(t, metrics, `shakehall_warnings{code="vouchers_low"} 0`+"\n")
	}
	var instances []*Instance
	for _, id := range []string{"gala", "ball"} {
		spec := protocol.NewEventSpec(id)
		spec.Schedule = []protocol.Rule{{At: "2999-01-01T09:00:00", Do: protocol.DoNextRound}}
		e, err := n.CreateEvent(t.Context(), spec)
		require.NoError(t, err)
		instances = append(instances, e)
	}
	requireCount("2")

	_, err := instances[0].Rounds.Add(t.Context(), protocol.RoundRequest{RoundSpec: eventtest.Round(protocol.Weighted, 1)})
	require.NoError(t, err)
	requireCount("1")
	require.NoError(t, n.DeleteEvent(t.Context(), instances[1], "ball"))
	requireCount("0")
}

func TestADeletedEventsIDGetsANewInstance(t *testing.T) {
	n := start(t, newConfig(t))
	first := create(t, n, "gala")
	eventtest.RequireRefusal(t, protocol.Invalid, n.DeleteEvent(t.Context(), first, "ball"))
	require.NoError(t, n.DeleteEvent(t.Context(), first, "gala"))
	_, err := n.Event(t.Context(), "gala")
	eventtest.RequireRefusal(t, protocol.NotFound, err)
	second := create(t, n, "gala")
	require.NotEqual(t, first.Journal.Event().Key, second.Journal.Event().Key)

	loaded, err := n.load(first.Journal.Event())
	require.NoError(t, err)
	require.Same(t, second, loaded, "a row that was read before the deletion displaces nothing")
}

func TestOnlyAClosedEventIsUnloadedWhenIdle(t *testing.T) {
	n := start(t, newConfig(t))
	running, closed := create(t, n, "running"), create(t, n, "closed")
	require.NoError(t, closed.Lifecycle.Update(t.Context(), "", func(spec protocol.EventSpec) (protocol.EventSpec, error) {
		spec.Status = protocol.Closed
		return spec, nil
	}))
	n.unloadIdle(time.Now())
	require.Len(t, n.loaded(), 2)
	n.unloadIdle(time.Now().Add(2 * unloadAfter))
	require.Equal(t, []string{running.ID}, lists.Map(n.loaded(), func(e *Instance) string { return e.ID }))
	_, err := n.Event(t.Context(), "closed")
	require.NoError(t, err)
}

func TestAnEventOutlivesAPanicInOneOfItsLoops(t *testing.T) {
	config := newConfig(t)
	event, err := config.Ledger.CreateEvent(t.Context(), protocol.NewEventSpec("gala"), 0, time.Now())
	require.NoError(t, err)
	e := newInstance(config, event)
	e.scheduler.Journal = nil
	testkit.Background(t, func(ctx context.Context) { assert.NoError(t, e.run(ctx)) })

	for _, count := range []string{"1", "2"} { // The second shows that the loop was started again.
		e.tick.Notify()
		testkit.Eventually(t, func(c *assert.CollectT) {
			assert.HTTPBodyContains(c, config.Metrics.Handler().ServeHTTP, "GET", "/", nil, "shakehall_panics_total "+count)
		})
	}
	_, err = e.Joins.Join(t.Context(), token.Host, protocol.JoinRequest{Name: "Ada"})
	require.NoError(t, err)
}

func TestPersonalDataIsErasedOnlyWhenBothClocksSaySo(t *testing.T) {
	t.Parallel()
	const day = 24 * time.Hour
	for name, test := range map[string]struct {
		closedFor, redisAhead time.Duration
		erased                bool
	}{
		"both":            {closedFor: 8 * day, erased: true},
		"only Redis's":    {closedFor: 6 * day, redisAhead: 2 * day},
		"only the node's": {closedFor: 8 * day, redisAhead: -2 * day},
	} {
		t.Run(name, func(t *testing.T) {
			var link testkit.RedisLink
			link.ShiftClock(test.redisAhead)
			address := testkit.Proxy(t, testkit.StartRedis(t, testkit.RedisConfig{}).Address, link.Tap)
			database, redis := testkit.OpenStores(t, testkit.SQLite(t), "redis://"+address)
			store := testkit.NewEventStore(t, database)
			require.NoError(t, store.Write(t.Context(), func(tx *ledger.Tx) error {
				tx.Event.Status, tx.Event.ClosedAt = protocol.Closed, ledger.At(time.Now().Add(-test.closedFor))
				tx.Event.Settings.V.RetentionDays = 7
				return nil
			}))
			n := start(t, Config{Ledger: database, Redis: redis, Metrics: metrics.New(), Log: testkit.Logger(t)})
			require.NoError(t, n.cleanUpNow(t.Context()))
			require.Equal(t, test.erased, store.Row().ErasedAt != 0)
		})
	}
}
