package matcher

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/redisstore"
	"github.com/shakehall/shakehall/internal/testkit"
)

func (p *party) readAhead(node *Matcher) {
	p.t.Helper()
	require.NoError(p.t, node.ReadAhead(p.t.Context(), p.Loaded()))
	require.Empty(p.t, p.endings(), "nobody is paired before the edge")
}

// crowdReadAhead has the fewest guests who are read ahead, and two who have not shaken.
func (p *party) crowdReadAhead() (late []int) {
	p.t.Helper()
	p.guests = p.AddGuests(minSlice + 2)
	early := make([]int, minSlice)
	for i := range early {
		early[i] = i
	}
	p.shakeAll(early)
	p.at(2.75).readAhead(p.node)
	require.Empty(p.t, p.hall(0))
	return []int{minSlice, minSlice + 1}
}

func requireMutual(t *testing.T, endings told, guests int) {
	t.Helper()
	require.Len(t, endings, guests)
	for guest, partner := range endings {
		require.Contains(t, endings, partner)
		require.Equal(t, guest, endings[partner])
	}
}

func TestASmallHallIsNotReadAhead(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.shake(0, 1)
		p.at(2.75).readAhead(p.node)
		require.Len(t, p.hall(0), 2)
		p.node = p.newNode()
		require.Equal(t, told{0: 1, 1: 0}, p.at(3).pass(), "any node may run the pass")
	})
}

func TestShakesAfterReadingAheadStillMakeTheirWindow(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		late := p.crowdReadAhead()
		for _, ack := range p.at(2.99).shake(append(late, 0)...) {
			require.EqualValues(t, firstWindow, ack.Window)
		}
		crowd, err := p.node.Crowd(t.Context(), p.Keyspace)
		require.NoError(t, err)
		require.EqualValues(t, len(p.guests), crowd.Waiting)

		require.NoError(t, p.at(3).newNode().Pass(t.Context(), p.Loaded()))
		require.Empty(t, p.endings(), "the pass belongs to the node that has read ahead")
		pass, err := p.node.begin(t.Context(), p.Loaded())
		require.NoError(t, err)
		require.Len(t, pass.ahead, minSlice, "they are not read again")
		require.NoError(t, pass.pairAll(t.Context()))
		requireMutual(t, p.endings(), len(p.guests))
	})
}

func TestAGroupThatShakesLateStillMeetsTheOthers(t *testing.T) {
	t.Parallel()
	p := newParty(t, testkit.Redis(t))
	var groups [2][]int
	p.guests = p.AddGuests(4 * minSlice)
	for i := range p.guests {
		p.guests[i].Group, groups[i%2] = []string{"Early", "Late"}[i%2], append(groups[i%2], i)
	}
	p.shakeAll(groups[0])
	p.at(2.75).readAhead(p.node)
	p.shakeAll(groups[1])

	endings := p.at(3).pass()
	requireMutual(t, endings, len(p.guests))
	for guest, partner := range endings {
		require.NotEqual(t, p.guests[guest].Group, p.guests[partner].Group)
	}
}

func TestGuestsWhoLeaveAfterBeingReadCostNobodyTheirWindow(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		late := p.crowdReadAhead()
		p.leave(p.node, 0)
		p.leave(p.node, 1)
		p.at(2.9).shake(1) // This one is back.

		endings := p.at(3).pass()
		requireMutual(t, endings, minSlice-2)
		require.NotContains(t, endings, 0)
		p.shake(late[0])
		require.Equal(t, told{1: late[0], late[0]: 1}, p.at(6).pass())
	})
}

func TestWhatHappensAfterReadingAheadIsNotMissed(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]func(*testing.T, *party){
		"the node dies": func(t *testing.T, p *party) {
			p.node = p.newNode()
			require.Empty(t, p.at(3).pass())
			requireMutual(t, p.at(6).pass(), minSlice)
		},
		"the node stops": func(t *testing.T, p *party) {
			require.NoError(t, p.node.Resign(t.Context(), p.Loaded()))
			p.node = p.newNode()
			requireMutual(t, p.at(3).pass(), minSlice)
		},
		"a failover loses the last step": func(t *testing.T, p *party) {
			require.NoError(t, p.Redis().HSet(t.Context(), p.Keyspace.Name(redisstore.Event), "step", 0).Err())
			requireMutual(t, p.at(3).pass(), minSlice)
		},
		"the node freezes, and another takes over": func(t *testing.T, p *party) {
			require.NoError(t, p.at(6).newNode().Pass(t.Context(), p.Loaded()))
			requireMutual(t, p.endings(), minSlice)
			p.shake(0)
			require.Empty(t, p.at(9).pass(), "what the frozen node has read is dropped")
		},
		"Redis is rebuilt": func(t *testing.T, p *party) {
			p.Flush()
			p.shake(0, 1)
			require.Equal(t, told{0: 1, 1: 0}, p.at(3).pass())
		},
		"the event is paused": func(t *testing.T, p *party) {
			p.Act(ledger.Action{Status: protocol.Paused})
			endings := p.at(3).pass()
			require.Len(t, endings, minSlice)
			for _, partner := range endings {
				require.Equal(t, nobody, partner)
			}
		},
		"another setting changes": func(t *testing.T, p *party) {
			p.settings.MatchTickets = false
			requireMutual(t, p.at(3).pass(), minSlice)
			p.Loaded()
			require.NoError(t, p.EachMatch(t.Context(), func(m ledger.Match) { require.Zero(t, m.Tickets) }))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newParty(t, testkit.Redis(t)) // The embedded engine is slow with so many guests.
			p.crowdReadAhead()
			test(t, p)
		})
	}
}

func TestPreparingPastTheEdgeSkipsNoWindow(t *testing.T) {
	now, prepared := time.UnixMilli(3000*firstWindow).Add(3*time.Second-lead), 0
	m := New(Config{Settings: func() protocol.Settings { return protocol.NewEventSpec("").Settings }, Now: func() time.Time { return now }})
	// The clock stands still after that, so waiting for another edge would never end.
	require.True(t, m.AwaitEdgeAfter(t.Context(), func() { now, prepared = now.Add(time.Second), prepared+1 }))
	require.Equal(t, 1, prepared)
}

func TestANodeThatWakesLateDoesNotPrepare(t *testing.T) {
	now := time.UnixMilli(3000 * firstWindow).Add(3*time.Second - lead)
	m := New(Config{Settings: func() protocol.Settings { return protocol.NewEventSpec("").Settings }, Now: func() time.Time {
		defer func() { now = now.Add(3 * time.Second) }()
		return now
	}})
	require.True(t, m.AwaitEdgeAfter(t.Context(), func() { t.Error("it would read the hall of a later window") }))
}
