package node

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/hub"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/metrics"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/redisstore"
	"github.com/shakehall/shakehall/internal/show"
	"github.com/shakehall/shakehall/internal/testkit"
	"github.com/shakehall/shakehall/internal/testkit/eventtest"
	"github.com/shakehall/shakehall/internal/token"
	"github.com/shakehall/shakehall/matcher"
)

// sleepy is a node on a real Redis, whose events soon fall asleep.
type sleepy struct {
	*Node
	t     *testing.T
	redis *testkit.RedisServer
}

func newSleepy(t *testing.T) sleepy {
	t.Parallel()
	s := sleepy{t: t, redis: testkit.StartRedis(t, testkit.RedisConfig{})}
	database, redis := testkit.OpenStores(t, testkit.SQLite(t), "redis://"+s.redis.Address)
	s.Node = start(t, Config{
		Ledger: database, Redis: redis, Limits: Limits{10, 10, 10}, WebhookPrivate: true, Metrics: metrics.New(), Log: testkit.Logger(t),
		SleepAfter: 50 * time.Millisecond,
	})
	return s
}

// another is a node on the same stores that runs none of its jobs. Once woken, it stays awake.
func (s sleepy) another() sleepy {
	config := s.config
	config.Metrics, config.SleepAfter = metrics.New(), time.Hour
	n := &Node{config: config, instances: map[string]*Instance{}}
	n.lifetime, n.end = context.WithCancel(context.WithoutCancel(s.t.Context()))
	s.t.Cleanup(func() { require.NoError(s.t, n.Stop()) })
	s.Node = n
	return s
}

func (s sleepy) create(id string, change func(*protocol.EventSpec)) *Instance {
	spec := protocol.NewEventSpec(id)
	change(&spec)
	e, err := s.CreateEvent(s.t.Context(), spec)
	require.NoError(s.t, err)
	return e
}

// awaitPolls resets Redis's counts, and waits until the node has asked so many times what is in use.
func (s sleepy) awaitPolls(count int) {
	s.t.Helper()
	require.NoError(s.t, s.redis.Admin.ConfigResetStat(s.t.Context()).Err())
	testkit.Eventually(s.t, func(c *assert.CollectT) { assert.GreaterOrEqual(c, s.calls("zrangebyscore"), count) })
}

func (s sleepy) awaitSleep() {
	s.t.Helper()
	s.awaitPolls(4) // The last use is shared, and comes back to wake the event once more.
	testkit.Eventually(s.t, func(c *assert.CollectT) {
		assert.NoError(c, s.putToSleep(s.t.Context()))
		assert.Len(c, s.loaded(), s.CountSleeping())
	})
}

func (s sleepy) awaitRow(e *Instance, check func(ledger.Event) bool) {
	s.t.Helper()
	testkit.Eventually(s.t, func(c *assert.CollectT) {
		row, err := e.store.Event(s.t.Context())
		assert.NoError(c, err)
		assert.True(c, check(row))
	})
}

// asleep loads an event and puts it to sleep. It is for a node that runs no jobs.
func (s sleepy) asleep(id string) *Instance {
	e, err := s.find(s.t.Context(), id)
	require.NoError(s.t, err)
	_, err = e.Journal.Sync(s.t.Context())
	require.NoError(s.t, err)
	putToSleepNow(e)
	return e
}

func putToSleepNow(e *Instance) {
	e.sleeper.mu.Lock()
	e.sleeper.awakeUntil = time.Time{}
	e.sleeper.mu.Unlock()
	e.sleeper.fallAsleep(time.Now())
}

func (s sleepy) join(e *Instance, name string) ledger.Guest {
	admission, err := e.Joins.Join(s.t.Context(), token.Host, protocol.JoinRequest{Name: name})
	require.NoError(s.t, err)
	guests, err := e.store.GuestsByID(s.t.Context(), []string{admission.Guest.ID})
	require.NoError(s.t, err)
	return guests[admission.Guest.ID]
}

func (s sleepy) connect(e *Instance, guest ledger.Guest) (*hub.Socket, eventtest.Conn) {
	conn := eventtest.NewConn()
	socket, err := e.Hub.Connect(s.t.Context(), guest.ID, guest.Generation, conn)
	require.NoError(s.t, err)
	return socket, conn
}

func (s sleepy) act(e *Instance, action ledger.Action) {
	before, err := e.Journal.Sync(s.t.Context())
	require.NoError(s.t, err)
	require.NoError(s.t, e.Journal.Act(s.t.Context(), func(event ledger.Event) (*ledger.Action, error) {
		if event.Revision > before.Revision {
			return nil, nil
		}
		return &action, nil
	}))
}

// shakeOnDeadNode starts waits as a node does that announces nothing, and commits nothing.
func (s sleepy) shakeOnDeadNode(e *Instance, guests ...ledger.Guest) {
	m := matcher.New(matcher.Config{Settings: e.Journal.Settings, Now: s.config.Redis.Now})
	for _, guest := range guests {
		_, err := m.Shake(s.t.Context(), e.redis.At(e.Journal.Event().Epoch), []matcher.Shake{{Guest: guest.Profile(), Number: guest.Serial}})
		require.NoError(s.t, err)
	}
}

// calls counts the commands that Redis has run, by a pattern for their names.
func (s sleepy) calls(pattern string) (total int) {
	stats := s.redis.Admin.Info(s.t.Context(), "commandstats").Val()
	for _, found := range regexp.MustCompile(`cmdstat_`+pattern+`:calls=(\d+)`).FindAllStringSubmatch(stats, -1) {
		n, _ := strconv.Atoi(found[1])
		total += n
	}
	return total
}

func shortWindows(spec *protocol.EventSpec) { spec.WindowS = 1 }

func next[T any](t *testing.T, conn eventtest.Conn) (found T) {
	t.Helper()
	for ok := false; !ok; {
		select {
		case message := <-conn:
			found, ok = message.(T)
		case <-time.After(testkit.Patience):
			require.FailNow(t, "no message came", "want a %T", found)
		}
	}
	return found
}

func TestSleepingEventsCallNoStore(t *testing.T) {
	s := newSleepy(t)
	const events = 30
	for i := range events {
		s.create(fmt.Sprint("event-", i), shortWindows)
	}
	s.awaitSleep()
	testkit.Eventually(t, func(c *assert.CollectT) {
		assert.Equal(c, []string{"shake:probe"}, s.redis.Admin.PubSubChannels(t.Context(), "*").Val())
	})

	s.awaitPolls(4)
	require.Less(t, s.calls(`[^i]\w+`), events*s.calls("zrangebyscore"), "apart from this test's INFO")
	require.NoError(t, s.Ready(t.Context()))

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	require.NoError(t, s.countWarnings(ended), "it would fail if it read SQL")
}

func TestARequestWakesAnEventInTimeForItsFirstShakes(t *testing.T) {
	s := newSleepy(t)
	created := s.create("gala", shortWindows)
	ada, bo := s.join(created, "Ada"), s.join(created, "Bo")
	require.NoError(t, s.Stop())
	s = s.another()
	s.asleep("gala")
	testkit.Eventually(t, func(c *assert.CollectT) { assert.Empty(c, s.redis.Admin.PubSubChannels(t.Context(), "*").Val()) })

	e, err := s.Event(t.Context(), "gala")
	require.NoError(t, err)
	require.False(t, e.sleeper.isAsleep())
	adas, conn := s.connect(e, ada)
	bos, _ := s.connect(e, bo)
	require.NoError(t, e.Shakes.Shake(adas, nil))
	require.NoError(t, e.Shakes.Shake(bos, nil))
	require.Equal(t, "Bo", next[protocol.Match](t, conn).Partner.Name)
}

func TestARequestWakesAllNodesEvenIfItsOwnDiesAtOnce(t *testing.T) {
	s := newSleepy(t)
	s.create("gala", shortWindows)
	require.NoError(t, s.Stop())
	dying, survivor := s.another(), s.another()
	e := survivor.asleep("gala")
	require.NoError(t, s.redis.Admin.Set(t.Context(), "shake:in-use", "damaged", 0).Err())
	require.NoError(t, survivor.shareUse(t.Context()))
	require.True(t, e.sleeper.isAsleep())

	_, err := dying.Event(t.Context(), "gala")
	require.NoError(t, err)
	require.NoError(t, survivor.shareUse(t.Context()))
	require.False(t, e.sleeper.isAsleep())

	require.NoError(t, dying.Stop())
	s.shakeOnDeadNode(e, s.join(e, "Ada"), s.join(e, "Bo"))
	s.awaitRow(e, func(row ledger.Event) bool { return row.Matches == 1 })
}

func TestASocketOrALongRequestKeepsAllNodesAwake(t *testing.T) {
	s := newSleepy(t)
	ada := s.join(s.create("gala", shortWindows), "Ada")
	require.NoError(t, s.Stop())
	busy, other := s.another(), s.another()
	here, there := busy.asleep("gala"), other.asleep("gala")
	wakes := func() bool {
		// The first round clears what went before.
		require.NoError(t, busy.shareUse(t.Context()))
		require.NoError(t, s.redis.Admin.Del(t.Context(), "shake:in-use").Err())
		other.asleep("gala")
		require.NoError(t, busy.shareUse(t.Context()))
		require.NoError(t, other.shareUse(t.Context()))
		return !there.sleeper.isAsleep()
	}

	require.False(t, wakes())
	socket, _ := s.connect(here, ada)
	require.True(t, wakes())
	socket.Disconnect()
	require.False(t, wakes())
	release := here.KeepAwake()
	require.True(t, wakes())
	release()
	require.False(t, wakes())
}

func TestWaitsThatNobodyAnnouncedArePairedAndCommitted(t *testing.T) {
	s := newSleepy(t)
	e := s.create("gala", shortWindows)
	ada, bo := s.join(e, "Ada"), s.join(e, "Bo")
	s.awaitSleep()
	s.shakeOnDeadNode(e, ada, bo)
	s.awaitRow(e, func(row ledger.Event) bool { return row.Matches == 1 })
	s.awaitSleep()
}

func TestAnEventWithWorkLeftIsNotSettled(t *testing.T) {
	s := newSleepy(t)
	created := s.create("gala", shortWindows)
	require.NoError(t, s.Stop())
	// Only an event that has never been awake is sure to run no pass and no check by itself.
	e := newInstance(s.config, created.Journal.Event())
	putToSleepNow(e)
	requireSettled := func(want bool, why string) {
		t.Helper()
		settled, err := e.isSettled(t.Context())
		require.NoError(t, err)
		require.Equal(t, want, settled, why)
	}
	requireSettled(false, "it has not been found in Redis yet")
	testkit.Background(t, func(ctx context.Context) { assert.NoError(t, e.run(ctx)) })
	testkit.Eventually(t, func(c *assert.CollectT) { assert.True(c, e.Journal.HasLoaded()) })
	ada, bo := s.join(e, "Ada"), s.join(e, "Bo")
	requireSettled(true, "nothing is left")

	s.shakeOnDeadNode(e, ada, bo)
	requireSettled(false, "guests are waiting")
	later := matcher.New(matcher.Config{Settings: e.Journal.Settings, Now: func() time.Time { return s.config.Redis.Now().Add(time.Second) }})
	require.NoError(t, later.Pass(t.Context(), e.redis.At(e.Journal.Event().Epoch)))
	requireSettled(false, "their match is only in the journal")
	_, err := e.Journal.Sync(t.Context())
	require.NoError(t, err)
	requireSettled(true, "it is committed")

	id, err := e.Races.Add(t.Context(), protocol.RaceRequest{RaceSpec: protocol.NewRaceSpec()})
	require.NoError(t, err)
	require.NoError(t, e.Races.Start(t.Context(), id))
	requireSettled(false, "a race is running")
}

func TestAllSleepingEventsAreRebuiltOnceOneIsFoundLost(t *testing.T) {
	s := newSleepy(t)
	const events = 3 * inspectedAtOnce
	for i := range events {
		s.create(fmt.Sprint("event-", i), shortWindows)
	}
	require.NoError(t, s.Stop())
	s = s.another()
	for i := range events {
		s.asleep(fmt.Sprint("event-", i))
	}
	require.NoError(t, s.inspectSleepers(t.Context()))
	require.Equal(t, events, s.CountSleeping())

	require.NoError(t, s.redis.Admin.FlushAll(t.Context()).Err())
	require.NoError(t, s.inspectSleepers(t.Context()))
	require.Zero(t, s.CountSleeping())
	testkit.Eventually(t, func(c *assert.CollectT) {
		for _, e := range s.loaded() {
			assert.True(c, s.redis.Admin.HExists(t.Context(), e.redis.Name(redisstore.Event), "marker").Val())
		}
	})
}

func TestEverySleepingEventIsInspectedInTurn(t *testing.T) {
	s := newSleepy(t)
	const turns = 3
	for i := range turns * inspectedAtOnce {
		s.create(fmt.Sprint("event-", i), shortWindows)
	}
	require.NoError(t, s.Stop())
	s = s.another()
	for i := range turns * inspectedAtOnce {
		s.asleep(fmt.Sprint("event-", i))
	}
	for range turns {
		require.NoError(t, s.inspectSleepers(t.Context()))
	}
	for _, e := range s.loaded() {
		require.False(t, e.inspectedAt.IsZero(), e.ID)
	}
}

func TestAChangeInSQLAloneReachesASleepingEvent(t *testing.T) {
	s := newSleepy(t)
	rotated, deleted := s.create("rotated", shortWindows), s.create("deleted", shortWindows)
	s.awaitSleep()
	secret := rotated.Journal.Event().WebhookSecret()

	require.NoError(t, rotated.Auth.RotateWebhookSecret(t.Context()))
	require.NoError(t, deleted.store.Delete(t.Context(), func() error { return nil }))
	testkit.Eventually(t, func(c *assert.CollectT) {
		assert.NotEqual(c, secret, rotated.Journal.Event().WebhookSecret())
		assert.Len(c, s.loaded(), 1)
	})
}

func TestTheScheduleFiresAndItsWarningIsCountedDuringSleep(t *testing.T) {
	s := newSleepy(t)
	s.create("gala", func(spec *protocol.EventSpec) {
		spec.Schedule = []protocol.Rule{{At: "2999-01-01T09:00:00", Do: protocol.DoNextRound}}
	})
	require.NoError(t, s.Stop())
	s = s.another()
	e := s.asleep("gala")
	_, err := e.Rounds.Add(t.Context(), protocol.RoundRequest{RoundSpec: eventtest.Round(protocol.Weighted, 1)})
	require.NoError(t, err)
	settings := e.Journal.Settings()
	settings.Schedule = append([]protocol.Rule{{At: "2998-01-01T09:00:00", Do: protocol.DoNextRound}}, settings.Schedule...)
	s.act(e, ledger.Action{Settings: &settings})
	found, err := e.countWarnings(t.Context())
	require.NoError(t, err)
	require.Empty(t, found)

	e.scheduler.Now = func() time.Time { return time.Date(2998, 1, 1, 9, 0, 0, 0, time.UTC) }
	require.NoError(t, s.tick(t.Context()))
	testkit.Eventually(t, func(c *assert.CollectT) {
		found, err := e.countWarnings(t.Context())
		assert.NoError(c, err)
		assert.Len(c, found, 1, "the only draft has been opened")
	})
}

func TestTheStageAndTheWebhookGoOnDuringSleep(t *testing.T) {
	s, receiver := newSleepy(t), testkit.NewReceiver(t)
	receiver.Answer(http.StatusInternalServerError)
	s.create("gala", func(spec *protocol.EventSpec) { spec.Webhook.URL = receiver.URL })
	require.NoError(t, s.Stop())
	e := s.another().asleep("gala")

	ada := s.join(e, "Ada")
	round, err := e.Rounds.Add(t.Context(), protocol.RoundRequest{RoundSpec: eventtest.Round(protocol.Weighted, 1)})
	require.NoError(t, err)
	require.NoError(t, e.Rounds.Open(t.Context(), round.ID))
	s.act(e, ledger.Action{TicketsForAll: 1})
	_, err = e.Drawer.Draw(t.Context(), ada.Player(), 1)
	require.NoError(t, err)
	s.act(e, ledger.Action{Show: &show.State{Phase: protocol.Showing, Seen: 1}})

	receiver.Await(2)
	s.awaitRow(e, func(row ledger.Event) bool { return row.Show().Revealed == 1 })
	require.True(t, e.sleeper.isAsleep())
}

func TestTheLagOfASleepingEventIsTheTimeSinceItWasKnownToBeUnused(t *testing.T) {
	s := newSleepy(t)
	s.create("gala", shortWindows)
	require.NoError(t, s.Stop())
	s = s.another()
	require.NoError(t, s.redis.Admin.Del(t.Context(), "shake:in-use").Err())
	s.asleep("gala")

	before := time.Now()
	require.NoError(t, s.shareUse(t.Context()))
	lag := s.ledgerLag()
	require.LessOrEqual(t, lag, time.Since(before))

	before = time.Now()
	s.config.Redis.Suspend(true)
	defer s.config.Redis.Suspend(false)
	require.ErrorIs(t, s.shareUse(t.Context()), redisstore.ErrInUse)
	failedFor := time.Since(before)
	require.Greater(t, s.ledgerLag(), failedFor)
}

func TestANodeWhoseEventsSleepStillNoticesThatNoNoticesArrive(t *testing.T) {
	testkit.Slow(t, "it waits for a subscription to time out")
	s := newSleepy(t)
	s.create("gala", shortWindows)
	s.awaitSleep()
	require.NoError(t, s.redis.Admin.Do(t.Context(), "ACL", "SETUSER", "default", "-publish").Err())
	testkit.Eventually(t, func(c *assert.CollectT) { assert.ErrorIs(c, s.Ready(t.Context()), redisstore.ErrNoNotices) })
}
