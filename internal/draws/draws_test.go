package draws

import (
	"bytes"
	"context"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/hub"
	"github.com/shakehall/shakehall/internal/journal"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/metrics"
	"github.com/shakehall/shakehall/internal/notices"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/redisstore"
	"github.com/shakehall/shakehall/internal/testkit"
	"github.com/shakehall/shakehall/internal/testkit/eventtest"
	"github.com/shakehall/shakehall/lottery"
)

type fixture struct {
	*testkit.Stack
	rounds  *Rounds
	drawer  *Drawer
	wins    *Wins
	metrics *metrics.Set
	// log has the drawer's lines, which Draw writes on its caller's goroutine.
	log    strings.Builder
	guests []ledger.Guest
}

// newFixture has three guests with two tickets each.
func newFixture(t *testing.T) *fixture { return newFixtureOn(t, eventtest.NewStack(t)) }

func newFixtureOn(t *testing.T, stack *testkit.Stack) *fixture {
	f := &fixture{Stack: stack, metrics: metrics.New()}
	store, relay := f.EventStore.EventStore, notices.New(f.Keyspace, hub.New("secret"), testkit.Logger(t))
	f.rounds = &Rounds{Ledger: store, Redis: f.Keyspace, Journal: f.Journal, Supervisor: testkit.Supervisor(t)}
	f.wins = NewWins(store, f.Journal, relay)
	f.drawer = NewDrawer(DrawerConfig{
		Ledger: store, Journal: f.Journal, Rounds: f.rounds, Notices: relay, Now: time.Now, Metrics: f.metrics, Log: slog.New(slog.NewTextHandler(&f.log, nil)),
	})
	testkit.Background(t, f.drawer.RunGate)
	testkit.Background(t, f.drawer.RunResults)
	testkit.Background(t, f.wins.Run)
	f.guests = f.AddGuests(3)
	f.Act(ledger.Action{TicketsForAll: 2})
	return f
}

func (f *fixture) open(t *testing.T, spec protocol.RoundSpec) string {
	round, err := f.rounds.Add(t.Context(), protocol.RoundRequest{RoundSpec: spec})
	require.NoError(t, err)
	require.NoError(t, f.rounds.Open(t.Context(), round.ID))
	return round.ID
}

func (f *fixture) win(t *testing.T, guest int) protocol.Win {
	result, err := f.drawer.Draw(t.Context(), f.guests[guest].Player(), 1)
	require.NoError(t, err)
	win, err := f.wins.ByClaimCode(t.Context(), strings.ToLower(result.ClaimCode))
	require.NoError(t, err)
	return win
}

func TestADrawIsAnsweredTheSameAfterARebuildAndAnotherRound(t *testing.T) {
	f := newFixture(t)
	round := f.open(t, eventtest.Round(protocol.Weighted, 1))
	first, err := f.drawer.Draw(t.Context(), f.guests[0].Player(), 1)
	require.NoError(t, err)
	require.Equal(t, protocol.Result{Type: "result", N: 1, Round: round, Outcome: "win", Prize: "Pen", ClaimCode: first.ClaimCode, Tickets: 1}, first)
	_, err = f.drawer.Draw(t.Context(), f.guests[1].Player(), 1)
	eventtest.RequireRefusal(t, protocol.SoldOut, err)

	f.Flush()
	f.open(t, eventtest.Round(protocol.Pool, 1))
	again, err := f.drawer.Draw(t.Context(), f.guests[0].Player(), 1)
	require.NoError(t, err)
	require.Equal(t, first, again)
	_, err = f.drawer.Draw(t.Context(), f.guests[0].Player(), 2)
	eventtest.RequireRefusal(t, protocol.AlreadyWon, err)
	require.Empty(t, f.log.String(), "a refusal is no failure")
}

func TestDrawsAreAnsweredTogetherAsFarAsTheyHaveCommitted(t *testing.T) {
	f := newFixture(t)
	f.open(t, eventtest.Round(protocol.Weighted, 2))
	var draws []gated
	for _, guest := range f.guests {
		passed, err := f.drawer.passGate(t.Context(), []*lottery.Attempt{{Guest: guest.Player(), N: 1}})
		require.NoError(t, err)
		draws = append(draws, passed...)
	}
	f.Loaded()
	draws[2].commit = &journal.Pending{} // It never ends.

	answers, err := f.drawer.awaitResults(t.Context(), draws)
	require.NoError(t, err)
	require.Len(t, answers, 2)
	require.Equal(t, []string{"Pen", "Pen"}, []string{answers[0].Value.Prize, answers[1].Value.Prize})
}

func TestOneSyncMakesUpForAllCommitsThatFailed(t *testing.T) {
	f := newFixture(t)
	f.open(t, eventtest.Round(protocol.Weighted, 2))
	stopped := journal.New(journal.Config{}, f.Row())
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	require.NoError(t, stopped.Run(ended))
	var draws []gated
	for _, guest := range f.guests {
		passed, err := f.drawer.passGate(t.Context(), []*lottery.Attempt{{Guest: guest.Player(), N: 1}})
		require.NoError(t, err)
		passed[0].commit = stopped.StartSync(nil)
		draws = append(draws, passed...)
	}

	answers, err := f.drawer.awaitResults(t.Context(), draws)
	require.NoError(t, err)
	require.Len(t, answers, 3)
	require.Equal(t, "Pen", answers[1].Value.Prize)
	eventtest.RequireRefusal(t, protocol.SoldOut, answers[2].Err)
}

func TestARefusalWaitsForTheWinBehindIt(t *testing.T) {
	f := newFixture(t)
	round, err := f.rounds.cached(t.Context(), f.open(t, eventtest.Round(protocol.Weighted, 1)), protocol.Open)
	require.NoError(t, err)
	// Another node passes the gate, and dies before it commits.
	_, err = lottery.Gate(t.Context(), f.Loaded(), round, []*lottery.Attempt{{Guest: f.guests[0].Player(), N: 1}}, time.Now())
	require.NoError(t, err)

	_, err = f.drawer.Draw(t.Context(), f.guests[1].Player(), 1)
	eventtest.RequireRefusal(t, protocol.SoldOut, err)
	require.EqualValues(t, 1, f.Row().Wins)
}

func TestADrawFindsARoundThatAnotherNodeHasJustOpened(t *testing.T) {
	f := newFixture(t)
	f.open(t, eventtest.Round(protocol.Weighted, 1))
	f.win(t, 0)
	f.rounds = &Rounds{Ledger: f.rounds.Ledger, Redis: f.Keyspace, Journal: f.AnotherNode()}
	second := f.open(t, eventtest.Round(protocol.Weighted, 1))
	require.Equal(t, second, f.win(t, 1).Round)
}

func TestADrawThatFailsIsUnavailableAndWarnsOnce(t *testing.T) {
	f := newFixture(t)
	f.open(t, eventtest.Round(protocol.Weighted, 1))
	require.NoError(t, f.Redis().HSet(t.Context(), f.Keyspace.Name(redisstore.Stock), "Pen", "one").Err())
	_, err := f.drawer.Draw(t.Context(), f.guests[0].Player(), 1)
	eventtest.RequireRefusal(t, protocol.Unavailable, err)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = f.drawer.Draw(ended, f.guests[0].Player(), 1)
	eventtest.RequireRefusal(t, protocol.Unavailable, err)

	require.Regexp(t, `^.*level=WARN msg="draws fail.*damaged.*\n$`, f.log.String())
	assert.HTTPBodyContains(t, f.metrics.Handler().ServeHTTP, "GET", "/", nil, `shakehall_refused_draws_total{code="unavailable"} 2`)
	require.Equal(t, "Pen", f.win(t, 0).Prize, "the damaged stock has been rebuilt")
}

func TestARoundTakesOverUnwonStockAndIsThenFrozen(t *testing.T) {
	f := newFixture(t)
	first := f.open(t, eventtest.Round(protocol.Weighted, 3))
	f.win(t, 0)
	spec := eventtest.Round(protocol.Weighted, 1)
	spec.CarryOver = true
	second := f.open(t, spec)
	round, err := f.rounds.Get(t.Context(), second)
	require.NoError(t, err)
	require.Equal(t, map[string]int64{"Pen": 3}, round.Left)

	require.ErrorIs(t, f.rounds.Delete(t.Context(), second), errFrozen)
	eventtest.RequireRefusal(t, protocol.Conflict, f.rounds.Open(t.Context(), first))
	_, err = f.rounds.Audit(t.Context(), second, true)
	eventtest.RequireRefusal(t, protocol.Conflict, err)
	write, err := f.rounds.Audit(t.Context(), first, false)
	require.NoError(t, err)
	var file bytes.Buffer
	require.NoError(t, write(&file))
	report, err := lottery.Verify(&file, lottery.Shown{})
	require.NoError(t, err)
	require.Equal(t, 1, report.Wins)
}

func TestAWinIsRedeemedOrVoidedAndNeverBoth(t *testing.T) {
	f := newFixture(t)
	f.open(t, eventtest.Round(protocol.Weighted, 2))
	redeemed, voided := f.win(t, 0).ID, f.win(t, 1).ID
	for range 2 {
		win, err := f.wins.Redeem(t.Context(), redeemed, "desk-1")
		require.NoError(t, err)
		require.Equal(t, protocol.Redeemed, win.Status)
		win, err = f.wins.Void(t.Context(), voided, protocol.Voiding{Reason: "left early"})
		require.NoError(t, err)
		require.Equal(t, protocol.Void, win.Status)
	}
	_, err := f.wins.Redeem(t.Context(), redeemed, "desk-2")
	eventtest.RequireRefusal(t, protocol.AlreadyRedeemed, err)
	_, err = f.wins.Void(t.Context(), redeemed, protocol.Voiding{})
	eventtest.RequireRefusal(t, protocol.AlreadyRedeemed, err)
	_, err = f.wins.Redeem(t.Context(), voided, "")
	eventtest.RequireRefusal(t, protocol.Conflict, err)
	require.Equal(t, "Pen", f.win(t, 2).Prize, "the voided unit is back")
}
