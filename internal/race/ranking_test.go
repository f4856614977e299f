package race

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/lists"
	"github.com/shakehall/shakehall/internal/protocol"
)

var start = time.UnixMilli(1_800_000_000_000)

func at(seconds float64) time.Time { return start.Add(time.Duration(seconds * float64(time.Second))) }

func testBoard() *board {
	return newBoard(ledger.LatestRace{ID: "r", StartsAt: ledger.At(start), DurationS: 10}, at(-4), at(-4))
}

func TestAScoreIsCappedByTheTimeElapsed(t *testing.T) {
	b := testBoard()
	for _, step := range []struct {
		at          float64
		sent, score int64
	}{{-1, 5, 0}, {0.05, 5, 0}, {0.25, 1 << 62, 2}, {2, 7, 7}, {3, 4, 7}, {9, 95, 90}, {10.25, 96, 96}, {10.75, 99, 96}} {
		b.count(ledger.Player{Serial: 1}, step.sent, at(step.at))
		place, _ := b.place(1)
		require.Equal(t, step.score, place.Count, "%+v", step)
	}
}

func TestARaceEndsWhateverTheSharedClockSays(t *testing.T) {
	race := ledger.LatestRace{StartsAt: ledger.At(start), DurationS: 10}
	setBack := newBoard(race, at(-3600), at(0))
	require.Equal(t, at(14).Add(lateTotals), setBack.openTill)
	require.Equal(t, at(-4).UTC(), setBack.clock(at(0)), "phones count down by the board's clock")

	late := newBoard(race, at(3600), at(0))
	require.True(t, late.isTimeUp(at(0)))
	late.count(ledger.Player{Serial: 1}, 500, at(1))
	place, _ := late.place(1)
	require.EqualValues(t, 100, place.Count, "a node that comes up after the end still hears the phones")
	require.Equal(t, at(0).Add(reconnectTime), late.openTill)
}

func TestBoardsAgreeHoweverTotalsAndReportsAreRepeatedOrLost(t *testing.T) {
	for seed := range uint64(200) {
		random, nodes := rand.New(rand.NewPCG(seed, 0)), []*board{testBoard(), testBoard(), testBoard()}
		pick := func() *board { return nodes[random.IntN(len(nodes))] }
		want, reports := map[int64]total{}, []string{""}
		for ms := int64(5000); ms < 10_000; ms += 50 {
			serial, count := 1+random.Int64N(12), 1+random.Int64N(20)
			pick().count(ledger.Player{Serial: serial}, count, start.Add(time.Duration(ms)*time.Millisecond))
			if count > want[serial].score {
				want[serial] = total{count, ms}
			}
			report, _ := pick().report(ms, false)
			reports = append(reports, string(report))
			pick().merge(reports[random.IntN(len(reports))])
		}
		for _, from := range nodes {
			report, _ := from.report(1, true)
			require.True(t, nodes[0].merge(string(report)))
		}
		players := rank(nodes[0].snapshot(), nodes[0].race).players
		require.Len(t, players, len(want))
		for i, p := range players {
			require.Equal(t, want[p.serial], p.total, "seed %d", seed)
			require.True(t, i == 0 || players[i-1].beats(p.total), "seed %d", seed)
		}
	}
}

func TestADamagedReportAddsNothing(t *testing.T) {
	for _, report := range []string{"", "rubbish", "1 1 7 x 3", "1 1 7 5", "1 1 7 101 3", "1 1 7 -5 3"} {
		b := testBoard()
		require.False(t, b.merge(report), report)
		require.Empty(t, b.snapshot(), report)
	}
}

func TestTeamsAreRankedByTheirMeans(t *testing.T) {
	var players []player
	add := func(group string, reached int64, scores ...int64) {
		for _, score := range scores {
			players = append(players, player{total: total{score, reached}, serial: int64(len(players) + 1), group: group})
		}
	}
	add("Big", 1, 60, 50, 40, 30, 20, 10, 9)
	add("Later", 9, 49, 39)
	add("Sooner", 8, 45, 44, 43)
	add("Alone", 1, 99)
	add("", 1, 98, 97)
	players[6].approved = true
	r := rank(players, ledger.LatestRace{Teams: protocol.GroupTeams, MinPlayers: 2})

	require.Equal(t, []float64{44, 44, 31.29}, lists.Map(r.leaders, func(l ledger.RaceLeader) float64 { return mean(l.Sum, l.Players) }))
	require.Equal(t, []int64{7, 1, 2, 3, 4}, r.leaders[2].Guests)
	for _, result := range r.results([]int64{3, 1}) {
		require.Equal(t, map[string]int64{"Sooner": 3, "Later": 1}[result.Team], result.Reward, "%+v", result)
		require.Equal(t, map[string]int{"Sooner": 1, "Later": 2, "Big": 3}[result.Team], result.TeamPlace, "%+v", result)
	}
}
