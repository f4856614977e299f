package matcher

import (
	"context"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/hot"
	"github.com/shakehall/shakehall/internal/journal"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/testkit"
	"github.com/shakehall/shakehall/lottery"
)

// firstWindow is the window in which a party's clock starts.
const firstWindow = 600_000_000

// party is real stores under a clock that the test moves.
type party struct {
	*testkit.Stack
	t        *testing.T
	now      time.Time
	settings protocol.Settings
	node     *Matcher
	guests   []ledger.Guest
	notices  chan string
}

func onBothEngines(t *testing.T, test func(*testing.T, *party)) {
	t.Helper()
	t.Parallel()
	testkit.OnBothEngines(t, func(t *testing.T, redisURL string) {
		config := journal.Config{Loaders: []journal.Loader{Load, lottery.Load}, Effect: lottery.Effect}
		p := &party{Stack: testkit.NewStack(t, redisURL, config), t: t, settings: protocol.NewEventSpec("").Settings, notices: make(chan string, 1000)}
		p.node, p.guests = p.newNode(), p.AddGuests(6)
		p.at(0)
		testkit.Background(t, func(ctx context.Context) {
			p.Space.Listen(ctx, func(_ hot.Topic, body string) { p.notices <- body })
		})
		<-p.notices // Subscribed.
		test(t, p)
	})
}

func (p *party) newNode() *Matcher {
	return New(Config{Settings: func() protocol.Settings { return p.settings }, Now: func() time.Time { return p.now }})
}

func (p *party) at(seconds float64) *party {
	p.now = time.UnixMilli(3000*firstWindow + int64(seconds*1000))
	return p
}

func (p *party) shake(guests ...int) []Ack {
	p.t.Helper()
	shakes := make([]Shake, len(guests))
	for i, guest := range guests {
		shakes[i].Guest = p.guests[guest].Card()
	}
	acks, err := p.node.Shake(p.t.Context(), p.Live(), shakes)
	require.NoError(p.t, err)
	return acks
}

func (p *party) leave(node *Matcher, guest int) {
	p.t.Helper()
	require.NoError(p.t, node.Leave(p.t.Context(), p.Live(), []string{p.guests[guest].ID}, 0))
}

func (p *party) attend(node *Matcher, guest int) Status {
	p.t.Helper()
	statuses, err := node.Attend(p.t.Context(), p.Live(), []string{p.guests[guest].ID}, 1)
	require.NoError(p.t, err)
	return statuses[0]
}

// told maps each guest whose wait has ended to their partner, or to nobody.
type told = map[int]int

const nobody = -1

func (p *party) pass() told {
	p.t.Helper()
	require.NoError(p.t, p.node.Pass(p.t.Context(), p.Live()))
	return p.endings()
}

func (p *party) endings() told {
	p.t.Helper()
	number := map[string]int{}
	for i, guest := range p.guests {
		number[guest.ID] = i
	}
	require.NoError(p.t, p.Space.Publish(p.t.Context(), "test", "end"))
	endings := told{}
	for notice := <-p.notices; notice != "end"; notice = <-p.notices {
		for _, e := range ReadNotice(notice).Endings {
			require.NotContains(p.t, endings, number[e.Guest], "a wait ended twice")
			endings[number[e.Guest]] = nobody
			if e.Meeting != nil {
				partner := number[e.Meeting.Partner.ID]
				require.Equal(p.t, p.guests[partner].Card(), e.Meeting.Partner)
				endings[number[e.Guest]] = partner
			}
		}
	}
	return endings
}

// takeOnly is a pass that stops before it has paired.
func (p *party) takeOnly(node *Matcher) (*pass, []*waiter) {
	p.t.Helper()
	pass, err := node.begin(p.t.Context(), p.Live())
	require.NoError(p.t, err)
	waiters, err := pass.take(p.t.Context())
	require.NoError(p.t, err)
	return pass, waiters
}

func (p *party) hall(window int64) []string {
	return p.Space.Client().SMembers(p.t.Context(), p.Space.Name(hot.Hall(firstWindow+window))).Val()
}

func TestAShakeLandsInItsWindowsHallWithATTL(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		require.EqualValues(t, firstWindow, p.at(2.9).shake(0)[0].Window)
		require.Equal(t, []string{p.guests[0].ID}, p.hall(0))
		for _, key := range []hot.Key{hot.Hall(firstWindow), hot.Waiting} {
			require.InDelta(t, 60, p.Space.Client().TTL(t.Context(), p.Space.Name(key)).Val().Seconds(), 20)
		}
		require.Empty(t, p.pass(), "the window is still open")
	})
}

func TestShakesOnBothSidesOfAnEdgePair(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.at(2.9).shake(0)
		require.Empty(t, p.at(3).pass())
		require.Equal(t, []string{p.guests[0].ID}, p.hall(1))
		p.at(3.1).shake(1)
		require.Equal(t, told{0: 1, 1: 0}, p.at(6).pass())

		p.Live()
		standings, err := p.Standings(t.Context(), []string{p.guests[0].ID})
		require.NoError(t, err)
		require.EqualValues(t, 1, standings[p.guests[0].ID].Balance)
	})
}

func TestTheOddOneGoesAheadOfNewcomers(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		for round := range 10 {
			start := float64(round * 30)
			p.guests = p.AddGuests(5)
			p.at(start).shake(0, 1, 2)
			first := p.at(start + 3).pass()
			require.Len(t, first, 2)
			odd := 0 + 1 + 2
			for guest := range first {
				odd -= guest
			}
			p.shake(3, 4)
			require.Contains(t, p.at(start+6).pass(), odd)
			require.Len(t, p.at(start+27).pass(), 1)
		}
	})
}

func TestALoneShakerGetsNoMatchOnceAfterMaxWait(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.at(1).shake(0)
		for _, second := range []float64{3, 6, 9} {
			require.Empty(t, p.at(second).pass())
			p.shake(0) // Shaking on does not start the wait again.
		}
		require.Equal(t, told{0: nobody}, p.at(12).pass())
		require.Empty(t, p.at(15).pass())
	})
}

func TestAGuestWhoLeftIsMatchedWithNobody(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.shake(0, 1)
		p.leave(p.node, 1)
		require.Empty(t, p.at(3).pass())

		// Leaving between take and commit counts too, and the partner is kept.
		p.shake(2)
		pass, waiters := p.at(6).takeOnly(p.node)
		p.leave(p.node, 2)
		require.NoError(t, pass.finish(t.Context(), waiters))
		require.Empty(t, p.endings())
		p.shake(3)
		require.Equal(t, told{0: 3, 3: 0}, p.at(9).pass())
	})
}

func TestASocketOnALivingNodeKeepsTheWait(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		other := p.newNode()
		for guest := range 2 {
			p.attend(p.node, guest)
			p.attend(other, guest)
		}
		p.shake(0, 1)
		p.leave(p.node, 0)
		require.NotZero(t, p.attend(other, 0).Since)

		p.at(6).leave(p.node, 1) // By now the other node has fallen silent.
		require.Zero(t, p.attend(p.node, 1).Since)
	})
}

func TestARepeatedBatchDoesNotQueueAMatchedGuest(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.shake(0, 1)
		require.Len(t, p.at(3).pass(), 2)
		p.node.batch--
		require.Equal(t, Status{Epoch: 1, Matches: 1}, p.shake(0, 1)[0].Status)
		require.Empty(t, p.hall(1))
	})
}

func TestALateShakeSkipsAHallThatWasEmptied(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.at(3).pass()
		require.EqualValues(t, firstWindow+1, p.at(2.999).shake(0)[0].Window)
		require.Empty(t, p.hall(0))
	})
}

func TestACrashAfterTakingDropsNobodyAndAThawedPassAddsNothing(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.shake(0, 1)
		frozen, waiters := p.at(3).takeOnly(p.newNode())
		require.Empty(t, p.at(6).pass(), "the lease holds over one edge")
		require.Equal(t, told{0: 1, 1: 0}, p.at(9).pass())

		// Both are held again, for new waits, when the old pass wakes up.
		p.shake(0, 1)
		p.at(12).takeOnly(p.node)
		require.ErrorContains(t, frozen.finish(t.Context(), waiters), "OVERTAKEN")
		require.Empty(t, p.endings())
	})
}

func TestARepeatedCommitMatchesOnce(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.shake(0, 1)
		pass, waiters := p.at(3).takeOnly(p.node)
		for range 2 {
			require.NoError(t, pass.commit(t.Context(), []couple{{waiters[0], waiters[1]}}, 0))
			p.shake(0, 1)
		}
		require.Len(t, p.endings(), 2)
		p.Live()
		require.EqualValues(t, 1, p.Row().Matches)
	})
}

func TestMissedWindowsAreCaughtUpInChunks(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.guests = p.AddGuests(3 * hot.Chunk)
		for call, second := range []float64{0, 1, 4} {
			guests := make([]int, hot.Chunk)
			for i := range guests {
				guests[i] = call*hot.Chunk + i
			}
			p.at(second).shake(guests...)
		}
		endings := p.at(9).pass()
		require.Len(t, endings, len(p.guests))
		for guest, partner := range endings {
			require.Equal(t, guest, endings[partner])
		}
	})
}

func TestMatchingGoesOnWhenTheClockIsSetBack(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.at(3600).shake(0)
		p.at(3603).pass()
		p.at(0).shake(1)
		p.at(3).pass()
		p.at(6).pass()
		require.Equal(t, 1, p.attend(p.node, 0).Matches)
	})
}

func TestAPauseEndsWaitsAndRefusesShakes(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.shake(0, 1)
		p.Act(ledger.Action{Status: protocol.Paused})
		require.Equal(t, protocol.NotOpen, p.shake(2)[0].Refusal.Code)
		require.Equal(t, told{0: nobody, 1: nobody}, p.at(3).pass())
	})
}

func TestAWaitWhoseHallExpiredCanStartAgain(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		first := p.shake(0)[0]
		require.NoError(t, p.Space.Client().Del(t.Context(), p.Space.Name(hot.Hall(firstWindow))).Err())
		require.Greater(t, p.at(90).shake(0)[0].Since, first.Since)
		require.Len(t, p.hall(30), 1)
	})
}

func TestGuestsMeetOnceEvenAfterARebuild(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.shake(0, 1)
		p.at(3).pass()
		p.shake(0, 2)
		p.at(6).pass()
		p.Live()
		p.Flush()

		p.shake(0, 1)
		require.Equal(t, told{0: nobody, 1: nobody}, p.at(18).pass())
		missed, err := p.node.Missed(t.Context(), p.Live(), []Gap{{Guest: p.guests[0].ID, To: p.attend(p.node, 0).Matches}})
		require.NoError(t, err)
		require.Len(t, missed[p.guests[0].ID], 2)
		for i, ending := range missed[p.guests[0].ID] {
			require.Equal(t, "Guest "+strconv.Itoa(i+1), ending.Meeting.Partner.Name)
			require.EqualValues(t, 2, ending.Balance)
		}
	})
}

func TestCooldown(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.settings.CooldownS = 20
		p.shake(0, 1)
		p.at(3).pass()
		p.Live()
		p.Flush()
		refusal := p.at(8).shake(0)[0].Refusal
		require.Equal(t, protocol.RateLimited, refusal.Code)
		require.EqualValues(t, 15_000, refusal.RetryAfterMS)
		require.Nil(t, p.at(23).shake(0)[0].Refusal)
	})
}

func TestCrowd(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.attend(p.node, 0)
		p.attend(p.newNode(), 1)
		p.at(0.2).shake(0, 1)
		p.at(0.7).shake(2)
		crowd, err := p.at(2).node.Crowd(t.Context(), p.Space)
		require.NoError(t, err)
		require.Equal(t, []int64{2, 3}, []int64{crowd.Online, crowd.Waiting})
		require.Equal(t, []int64{0, 3, 0}, crowd.Shakes[57:])
	})
}
