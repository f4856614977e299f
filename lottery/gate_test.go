package lottery

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/journal"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/redisstore"
	"github.com/shakehall/shakehall/internal/testkit"
)

// game is a lottery on real stores.
type game struct {
	*testkit.Stack
	t       testing.TB
	round   ledger.Round
	flushes int64
}

func newGame(t testing.TB, redisURL string) *game {
	return &game{t: t, Stack: testkit.NewStack(t, redisURL, journal.Config{Kinds: []journal.Kind{JournalKind()}, Effect: Effect})}
}

func onBothEngines(t *testing.T, test func(*testing.T, *game)) {
	t.Helper()
	t.Parallel()
	testkit.OnBothEngines(t, func(t *testing.T, redisURL string) {
		g := newGame(t, redisURL)
		test(t, g)
		// SQL would refuse what the gate let through, and so hide it behind a rebuild.
		require.Equal(t, g.flushes+1, g.Loaded().Epoch, "the ledger refused an entry")
	})
}

func (g *game) flush() {
	g.Loaded()
	g.Flush()
	g.flushes++
}

func (g *game) open(spec protocol.RoundSpec, entrants ...ledger.Guest) {
	g.t.Helper()
	ctx := g.t.Context()
	g.Loaded()
	history, historyErr := g.RoundHistory(ctx)
	restored, err := g.Restorations(ctx)
	require.NoError(g.t, errors.Join(historyErr, err))
	plan := ledger.RoundPlan{Spec: spec, History: history, Restored: restored}
	opening, rulesText, err := Freeze(g.AddRound(spec).ID, plan, entrants)
	require.NoError(g.t, err)
	require.NoError(g.t, g.SaveRules(ctx, opening.Commitment, rulesText))
	require.NoError(g.t, FillPool(ctx, g.Keyspace, opening))
	g.Act(ledger.Action{CloseRound: g.Row().OpenRound != "", Open: &opening})
	g.round, err = g.Round(ctx, opening.Round)
	require.NoError(g.t, err)
}

// draw has all the guests make their n-th draw in one call, and counts the verdicts.
func (g *game) draw(n int64, guests ...ledger.Guest) map[Verdict]int {
	g.t.Helper()
	var attempts []*Attempt
	for _, guest := range guests {
		attempts = append(attempts, &Attempt{guest.Player(), n})
	}
	verdicts, err := Gate(g.t.Context(), g.Loaded(), g.round, attempts, time.Now())
	require.NoError(g.t, err)
	counts := map[Verdict]int{}
	for _, verdict := range verdicts {
		counts[verdict]++
	}
	return counts
}

func (g *game) expect(verdict Verdict, n int64, guest ledger.Guest) {
	g.t.Helper()
	require.Equal(g.t, map[Verdict]int{verdict: 1}, g.draw(n, guest))
}

// outcomes counts the open round's log by prize, where "" is a miss.
func (g *game) outcomes() map[string]int {
	g.t.Helper()
	g.Loaded()
	counts := map[string]int{}
	require.NoError(g.t, g.EachDraw(g.t.Context(), g.round, func(d ledger.Draw) error {
		if d.Outcome != protocol.OutcomeVoid {
			counts[d.Prize]++
		}
		return nil
	}))
	return counts
}

func (g *game) firstWin() ledger.Win {
	g.t.Helper()
	g.Loaded()
	wins, err := g.Wins(g.t.Context(), ledger.Page{Limit: 1})
	require.NoError(g.t, err)
	return wins[0]
}

func (g *game) voidFirstWin() {
	g.t.Helper()
	w := g.firstWin()
	g.Act(ledger.Action{WinUpdate: &ledger.WinUpdate{Win: w.ID, Round: w.Round, Prize: w.Prize, Status: protocol.Void, PaidOut: w.PaidOut()}})
}

func sureThing(stock int64) protocol.RoundSpec {
	return protocol.RoundSpec{Mode: protocol.Weighted, Prizes: []protocol.Prize{weighted("pen", stock, 1)}}
}

func hopeless(maxDraws int) protocol.RoundSpec {
	return protocol.RoundSpec{Mode: protocol.Weighted, Prizes: []protocol.Prize{weighted("car", 1, 0)}, Misses: 1, MaxDraws: maxDraws}
}

var smallPool = protocol.RoundSpec{Mode: protocol.Pool, Prizes: []protocol.Prize{{Name: "car", Stock: 1}, {Name: "a: pen", Stock: 2}}, Misses: 7}

func TestStockIsGivenExactly(t *testing.T) {
	onBothEngines(t, func(t *testing.T, g *game) {
		guests := g.AddGuests(2*redisstore.Chunk + 1)
		g.Act(ledger.Action{TicketsForAll: 1})
		g.open(sureThing(10))
		for _, verdict := range []Verdict{Drawn, Repeat} {
			require.Equal(t, map[Verdict]int{verdict: 10, "sold_out": len(guests) - 10}, g.draw(1, guests...))
		}
		require.Equal(t, map[string]int{"pen": 10}, g.outcomes())
	})
}

func TestARollForAPrizeThatIsGoneIsAMiss(t *testing.T) {
	onBothEngines(t, func(t *testing.T, g *game) {
		guests := g.AddGuests(3)
		g.Act(ledger.Action{TicketsForAll: 1})
		g.open(protocol.RoundSpec{Mode: protocol.Weighted, Prizes: []protocol.Prize{weighted("pen", 1, 1), weighted("car", 1, 0)}})
		g.draw(1, guests...)
		require.Equal(t, map[string]int{"pen": 1, "": 2}, g.outcomes())
	})
}

// Each step removes the first reason to refuse, and so uncovers the next.
func TestRefusalsComeInTheirOrder(t *testing.T) {
	onBothEngines(t, func(_ *testing.T, g *game) {
		guests := g.AddGuests(3)
		winner, spent, poor := guests[0], guests[1], guests[2]
		g.Act(ledger.Action{Grants: map[string]int64{winner.ID: 1, spent.ID: 1}})
		g.open(protocol.RoundSpec{Mode: protocol.Weighted, Prizes: []protocol.Prize{weighted("pen", 1, 1)}, MaxDraws: 1})
		g.expect(Drawn, 1, winner)
		g.expect("sold_out", 9, poor)

		g.Act(ledger.Action{Status: protocol.Paused, CloseRound: true})
		g.expect(Repeat, 1, winner)
		g.expect("not_open", 9, winner)
		g.Act(ledger.Action{Status: protocol.Open})
		g.expect("already_won", 9, winner)
		g.expect("no_round", 9, poor)
		g.open(protocol.RoundSpec{Mode: protocol.Stage, Prizes: []protocol.Prize{{Name: "car", Stock: 1}}})
		g.expect("no_round", 9, poor)

		g.open(hopeless(1))
		g.expect("bad_draw_number", 2, spent)
		g.expect("bad_draw_number", 0, spent)
		g.expect(Drawn, 1, spent)
		g.expect("draw_limit", 9, spent)
		g.expect("no_ticket", 9, poor)
		g.Act(ledger.Action{Ban: &ledger.Ban{Guest: poor.ID, Banned: true}})
		g.expect("unauthorized", 1, poor)
	})
}

func TestARollForAnEarlierRoundSpendsNothing(t *testing.T) {
	onBothEngines(t, func(_ *testing.T, g *game) {
		guest := g.AddGuests(1)[0]
		g.Act(ledger.Action{TicketsForAll: 1})
		g.open(sureThing(1))
		earlier := g.round
		g.open(sureThing(1))
		current := g.round

		g.round = earlier
		g.expect(StaleRound, 1, guest)
		g.round = current
		g.expect(Drawn, 1, guest)
	})
}

func TestSeveralDrawsOfOneGuestInOneBatch(t *testing.T) {
	onBothEngines(t, func(t *testing.T, g *game) {
		guest := g.AddGuests(1)[0]
		g.Act(ledger.Action{TicketsForAll: 2})
		g.open(hopeless(0))
		verdicts, err := Gate(t.Context(), g.Loaded(), g.round, []*Attempt{{guest.Player(), 1}, {guest.Player(), 1}, {guest.Player(), 2}, {guest.Player(), 3}}, time.Now())
		require.NoError(t, err)
		require.Equal(t, []Verdict{Drawn, Drawn, Drawn, "no_ticket"}, verdicts)
		require.Equal(t, map[string]int{"": 2}, g.outcomes())
	})
}

func TestTheGateReturnsItsEntriesOnlyIfNoVerdictComesAfterThem(t *testing.T) {
	onBothEngines(t, func(t *testing.T, g *game) {
		guest := g.AddGuests(1)[0].Player()
		g.Act(ledger.Action{TicketsForAll: 3})
		g.open(hopeless(0))
		loaded, before := g.Loaded(), g.Row().Cursor
		_, entries, err := GateWithEntries(t.Context(), loaded, g.round, []*Attempt{{guest, 1}, {guest, 2}}, time.Now())
		require.NoError(t, err)
		g.Loaded()
		require.Len(t, entries, 2)
		require.Equal(t, []string{before, entries[0].ID, g.Row().Cursor}, []string{entries[0].Previous, entries[1].Previous, entries[1].ID})

		verdicts, entries, err := GateWithEntries(t.Context(), loaded, g.round, []*Attempt{{guest, 3}, {guest, 4}}, time.Now())
		require.NoError(t, err)
		require.Equal(t, []Verdict{Drawn, "no_ticket"}, verdicts)
		require.Nil(t, entries)
	})
}

func TestARebuildRemembersTicketsTriesWinnersAndStock(t *testing.T) {
	onBothEngines(t, func(t *testing.T, g *game) {
		early := g.AddGuests(4)
		g.Act(ledger.Action{TicketsForAll: 2})
		late := g.AddGuests(1)[0]
		g.open(hopeless(1))
		g.expect(Drawn, 1, early[0])
		g.flush()
		g.expect("draw_limit", 2, early[0])
		g.expect("no_ticket", 1, late)

		g.open(sureThing(2))
		g.expect(Drawn, 2, early[0])
		g.flush()
		g.expect("already_won", 3, early[0])
		require.Equal(t, map[Verdict]int{Drawn: 1, "sold_out": 2}, g.draw(1, early[1:]...))
	})
}

func TestAPoolGivesExactlyWhatIsInItAcrossARebuild(t *testing.T) {
	onBothEngines(t, func(t *testing.T, g *game) {
		guests := g.AddGuests(12)
		g.Act(ledger.Action{TicketsForAll: 1})
		g.open(smallPool)
		g.draw(1, guests[:6]...)
		g.flush()
		require.EqualValues(t, 4, g.Redis().SCard(t.Context(), g.Keyspace.Name(redisstore.Pool)).Val())
		require.Equal(t, map[Verdict]int{Drawn: 4, "sold_out": 2}, g.draw(1, guests[6:]...))
		require.Equal(t, map[string]int{"car": 1, "a: pen": 2, "": 7}, g.outcomes())
	})
}

func TestAVoidedUnitCanBeWonAgainButNotByItsWinner(t *testing.T) {
	for name, spec := range map[string]protocol.RoundSpec{
		"weighted": sureThing(1),
		"pool":     {Mode: protocol.Pool, Prizes: []protocol.Prize{{Name: "pen", Stock: 1}}},
	} {
		t.Run(name, func(t *testing.T) {
			onBothEngines(t, func(t *testing.T, g *game) {
				guests := g.AddGuests(3)
				g.Act(ledger.Action{TicketsForAll: 2})
				g.open(spec)
				g.expect(Drawn, 1, guests[0])
				g.voidFirstWin()
				g.expect("already_won", 2, guests[0])
				require.Equal(t, map[Verdict]int{Drawn: 1, "sold_out": 1}, g.draw(1, guests[1:]...))
				require.Equal(t, map[string]int{"pen": 2}, g.outcomes())
			})
		})
	}
}

func TestLongOddsAndAMillionSharesTakeNoMemoryInRedis(t *testing.T) {
	g := newGame(t, testkit.Redis(t))
	used := func(spec protocol.RoundSpec) (bytes int64) {
		g.open(spec)
		for _, key := range g.Redis().Keys(t.Context(), "*").Val() {
			if key != g.Keyspace.Name(redisstore.Journal) {
				bytes += g.Redis().MemoryUsage(t.Context(), key).Val()
			}
		}
		return bytes
	}
	large := withCash(sureThing(1_000_000))
	large.Misses = protocol.MaxWeight - 1
	require.InDelta(t, used(sureThing(5)), used(large), 64)
}
