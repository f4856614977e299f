package race

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/journal"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/redisstore"
	"github.com/shakehall/shakehall/internal/testkit"
	"github.com/shakehall/shakehall/internal/testkit/eventtest"
	"github.com/shakehall/shakehall/lottery"
)

// track is an event whose race is in its last second. Its nodes move only when a test says so.
type track struct {
	*testkit.Stack
	t      *testing.T
	id     string
	guests []ledger.Guest
}

func newTrack(t *testing.T, stack *testkit.Stack, guests int, change func(*protocol.RaceSpec)) *track {
	tr := &track{Stack: stack, t: t, guests: stack.AddGuests(guests)}
	host := tr.service(stack.Journal)
	host.Now = func() time.Time { return time.Now().Add(-countdown - 119*time.Second) }
	spec := protocol.NewRaceSpec()
	spec.DurationS, spec.Rewards = 120, []int64{3, 1}
	if change != nil {
		change(&spec)
	}
	var err error
	tr.id, err = host.Add(t.Context(), protocol.RaceRequest{RaceSpec: spec})
	require.NoError(t, err)
	require.NoError(t, host.Start(t.Context(), tr.id))
	return tr
}

func inTeams(spec *protocol.RaceSpec) { spec.Teams = protocol.GroupTeams }

func (tr *track) service(j *journal.Journal) *Service {
	return &Service{Ledger: tr.EventStore.EventStore, Redis: tr.Keyspace, Journal: j, Now: time.Now, Log: testkit.Logger(tr.t)}
}

// node starts a node that takes totals until it is sealed.
func (tr *track) node() *exchange {
	s := tr.service(tr.AnotherNode())
	event, err := s.Journal.Sync(tr.t.Context())
	require.NoError(tr.t, err)
	x := newExchange(s, s.boardOf(&event))
	x.board.openTill = time.Now().Add(time.Hour)
	return x
}

func (tr *track) send(x *exchange, guest int, count int64) {
	x.Count(tr.guests[guest].Player(), protocol.RaceTotal{ID: tr.id, Count: count}, &Phone{})
}

func (tr *track) step(nodes ...*exchange) {
	tr.t.Helper()
	for _, x := range nodes {
		require.NoError(tr.t, x.step(tr.t.Context()))
	}
}

func seal(nodes ...*exchange) {
	for _, x := range nodes {
		x.board.openTill = time.Now()
	}
}

func (tr *track) get(x *exchange) protocol.Race {
	race, err := x.Get(tr.t.Context(), tr.id)
	require.NoError(tr.t, err)
	return race
}

// scores are the final ones, and nil while the race is running.
func (tr *track) scores(x *exchange) (scores []int64) {
	results, _ := x.Results(tr.t.Context(), tr.id, ledger.Page{Limit: 1000})
	for _, result := range results.Items {
		scores = append(scores, result.Score)
	}
	return scores
}

func (tr *track) tickets() map[string]int64 {
	tickets := map[string]int64{}
	require.NoError(tr.t, tr.EachTotals(tr.t.Context(), func(guest string, t ledger.GuestTotals) { tickets[guest] = t.Balance }))
	return tickets
}

func (tr *track) edit(change func(i int, guest *ledger.Guest)) {
	for i := range tr.guests {
		change(i, &tr.guests[i])
	}
	require.NoError(tr.t, tr.Write(tr.t.Context(), func(tx *ledger.Tx) error { return tx.SaveGuests(tr.t.Context(), tr.guests...) }))
}

func TestTheEndWaitsForEveryNodeThoughRedisIsLostOrDamaged(t *testing.T) {
	t.Parallel()
	testkit.OnBothEngines(t, func(t *testing.T, redisURL string) {
		tr := newTrack(t, testkit.NewStack(t, redisURL, journal.Config{Effect: lottery.Effect}), 2, nil)
		a, b := tr.node(), tr.node()
		tr.send(a, 0, 10)
		tr.send(b, 1, 5)
		tr.step(a, b, a)
		tr.send(b, 1, 20)
		tr.Flush()
		require.NoError(t, tr.Keyspace.Client().(redis.Cmdable).Set(t.Context(), tr.Keyspace.Name(key(tr.id)), "damage", 0).Err())
		seal(a, b)
		tr.step(a, a)
		require.Nil(t, tr.scores(a))

		require.NoError(t, b.trade(t.Context(), true))
		b.reports, b.board = 0, testBoard() // The client sends an old report again.
		b.board.race.ID = tr.id
		require.NoError(t, b.trade(t.Context(), false))
		tr.step(a)
		require.True(t, a.sealed[b.node])
		require.Equal(t, []int64{20, 10}, tr.scores(a))
		require.Equal(t, map[string]int64{tr.guests[1].ID: 3, tr.guests[0].ID: 1}, tr.tickets())
	})
}

func TestARaceEndsThoughAllItsNodesHaveDied(t *testing.T) {
	tr := newTrack(t, eventtest.NewStack(t), 2, nil)
	dead := tr.node()
	tr.send(dead, 0, 10)
	tr.step(dead)

	later := tr.node()
	tr.send(later, 1, 7)
	seal(later)
	for range maxWaits + 1 {
		require.Nil(t, tr.scores(later))
		tr.step(later)
	}
	require.Equal(t, []int64{10, 7}, tr.scores(later))
}

func TestTheEndIsDecidedAndPaidOnce(t *testing.T) {
	tr := newTrack(t, eventtest.NewStack(t), 2*redisstore.Chunk+10, inTeams)
	tr.edit(func(_ int, guest *ledger.Guest) { guest.Group = "Sales" })
	nodes := []*exchange{tr.node(), tr.node(), tr.node()}
	want := map[string]int64{}
	for i, guest := range tr.guests {
		want[guest.ID] = 3
		for n, x := range nodes { // They disagree, as after a partition.
			tr.send(x, i, int64(10+n))
		}
	}
	// The node that decides dies after its first payment, and then Redis is lost.
	race, err := tr.Race(t.Context(), tr.id)
	require.NoError(t, err)
	require.NoError(t, nodes[0].decide(t.Context(), nodes[0].board))
	require.NoError(t, nodes[1].decide(t.Context(), nodes[1].board))
	first, err := nodes[0].planPayment(t.Context(), race, tr.Row().Race.V)
	require.NoError(t, err)
	tr.Act(*first)
	require.Equal(t, protocol.RaceRunning, tr.get(nodes[1]).Status)
	tr.Flush()

	var finishing sync.WaitGroup
	for _, x := range nodes[1:] {
		finishing.Go(func() { assert.NoError(t, x.finish(t.Context(), x.board)) })
	}
	finishing.Wait()
	require.Equal(t, want, tr.tickets())
	require.Equal(t, "3", tr.Redis().HGet(t.Context(), tr.Keyspace.Name(redisstore.Tickets), tr.guests[len(want)-1].ID).Val())
	require.Equal(t, []protocol.Standing{{Rank: 1, Score: 10, Group: new("Sales"), Players: len(want)}}, tr.get(nodes[2]).Standings)
}

func TestATeamIsNamedOnlyByAPlayerWhomTheScreenMayShow(t *testing.T) {
	tr := newTrack(t, eventtest.NewStack(t), 3, inTeams)
	eventtest.Configure(tr.Stack, func(s *protocol.Settings) { s.ApproveNames = true })
	tr.edit(func(i int, g *ledger.Guest) { g.Group, g.Approved = []string{"Typed", "Sales", "Sales"}[i], i == 2 })
	a, b := tr.node(), tr.node()
	for i := range tr.guests {
		tr.send(a, i, int64(9-i))
	}
	tr.step(a, b)
	want := []protocol.Standing{{Rank: 1, Score: 9, Group: new(""), Players: 1}, {Rank: 2, Score: 7.5, Group: new("Sales"), Players: 2}}
	require.Equal(t, want, tr.get(b).Standings)
	require.NoError(t, b.finish(t.Context(), b.board))
	require.Equal(t, want, tr.get(a).Standings)

	tr.Act(ledger.Action{Erase: tr.guests[0].ID})
	results, err := a.Results(t.Context(), tr.id, ledger.Page{Limit: 9})
	require.NoError(t, err)
	require.Equal(t, []string{"", "", "Sales"}, []string{results.Items[0].Guest.Name, results.Items[0].Team, results.Items[1].Team})
}

func TestTheBannedAndTheErasedWinNothing(t *testing.T) {
	tr := newTrack(t, eventtest.NewStack(t), 14, nil)
	x := tr.node()
	for i := range tr.guests {
		tr.send(x, i, int64(50-i))
	}
	for i, action := range []ledger.Action{{Ban: &ledger.Ban{Guest: tr.guests[0].ID, Banned: true}}, {Erase: tr.guests[1].ID}} {
		tr.Act(action)
		_, err := x.Journal.Sync(t.Context())
		require.NoError(t, err)
		tr.step(x)
		require.Equal(t, protocol.Standing{Rank: 1, Score: float64(49 - i), Guest: new(tr.guests[i+1].Profile())}, tr.get(x).Standings[0])
	}
	x.board.merge("1 0 9999 60 1") // There is no such guest.
	seal(x)
	tr.step(x)
	require.Equal(t, map[string]int64{tr.guests[2].ID: 3, tr.guests[3].ID: 1}, tr.tickets())
	require.Len(t, tr.scores(x), 12)
	require.Len(t, tr.get(x).Standings, lanes)

	tr.Act(ledger.Action{Ban: &ledger.Ban{Guest: tr.guests[2].ID, Banned: true}})
	require.Equal(t, 2, tr.get(x).Standings[0].Rank, "a later ban clears the podium")
}

func TestClosingEndsARaceWithoutRewards(t *testing.T) {
	tr := newTrack(t, eventtest.NewStack(t), 1, nil)
	x := tr.node()
	tr.send(x, 0, 4)
	tr.Act(ledger.Action{Status: protocol.Closed})
	testkit.Background(t, x.Run)
	testkit.Eventually(t, func(c *assert.CollectT) {
		assert.Equal(c, []int64{4}, tr.scores(x))
		assert.Zero(c, tr.Redis().Exists(t.Context(), tr.Keyspace.Name(key(tr.id))).Val())
	})
	require.Empty(t, tr.tickets())
	require.Empty(t, tr.get(x).Rewards)

	require.NoError(t, tr.Journal.Reset(t.Context()))
	drafts, err := x.List(t.Context(), ledger.Page{Limit: 1})
	require.NoError(t, err)
	require.Equal(t, []int64{3, 1}, drafts.Items[0].Rewards, "the rehearsal has not changed the draft")
}

func TestAResetOrADeletionCallsARaceOff(t *testing.T) {
	tr := newTrack(t, eventtest.NewStack(t), 1, nil)
	x := tr.node()
	tr.send(x, 0, 4)
	require.NoError(t, tr.Journal.Reset(t.Context()))
	require.NoError(t, x.finish(t.Context(), x.board))
	races, err := x.List(t.Context(), ledger.Page{Limit: 9})
	require.NoError(t, err)
	require.Len(t, races.Items, 1)
	require.Equal(t, protocol.RaceDraft, races.Items[0].Status)
	require.NotEqual(t, tr.id, races.Items[0].ID)
	require.Empty(t, tr.tickets())
	require.NoError(t, x.AllowShake())

	tr.id = races.Items[0].ID
	require.NoError(t, x.Start(t.Context(), tr.id))
	x = tr.node()
	tr.step(x)
	deleted, stop := context.WithCancelCause(t.Context())
	stop(ledger.ErrEventDeleted)
	x.follow(deleted, x.board)
	require.Zero(t, tr.Redis().Exists(t.Context(), tr.Keyspace.Name(key(tr.id))).Val())
}

func TestAnEventWithoutARaceCallsNoStore(t *testing.T) {
	s := &Service{Now: time.Now} // A call to a store would panic.
	for _, race := range []ledger.LatestRace{{}, {ID: "past", FinishedAt: ledger.At(time.Now().Add(-podiumTime))}} {
		event, state, screen := ledger.Event{Race: ledger.JSON[ledger.LatestRace]{V: race}}, protocol.State{}, protocol.Screen{}
		fill, err := s.StatePart(t.Context(), event, []ledger.Guest{{}})
		require.NoError(t, err)
		fill(ledger.Guest{}, &state)
		require.NoError(t, s.ScreenPart(t.Context(), event, &screen))
		require.Nil(t, state.Race)
		require.Empty(t, screen.Race)
	}
}
