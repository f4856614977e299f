package matcher

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/journal"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/redisstore"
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
	testkit.OnBothEngines(t, func(t *testing.T, redisURL string) { test(t, newParty(t, redisURL)) })
}

func newParty(t *testing.T, redisURL string) *party {
	t.Helper()
	config := journal.Config{Kinds: []journal.Kind{JournalKind(), lottery.JournalKind()}, Effect: lottery.Effect}
	p := &party{Stack: testkit.NewStack(t, redisURL, config), t: t, settings: protocol.NewEventSpec("").Settings, notices: make(chan string, 1000)}
	p.node, p.guests = p.newNode(), p.AddGuests(6)
	p.at(0)
	testkit.Background(t, func(ctx context.Context) {
		p.Keyspace.Listen(ctx, func(_ redisstore.Topic, body string) { p.notices <- body }, func(error) {})
	})
	<-p.notices // Subscribed.
	return p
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
		shakes[i] = Shake{Guest: p.guests[guest].Profile(), Number: p.guests[guest].Serial}
	}
	acks, err := p.node.Shake(p.t.Context(), p.Loaded(), shakes)
	require.NoError(p.t, err)
	return acks
}

func (p *party) leave(node *Matcher, guest int) {
	p.t.Helper()
	require.NoError(p.t, node.Leave(p.t.Context(), p.Loaded(), []string{p.guests[guest].ID}, 0))
}

func (p *party) attend(node *Matcher, guest int) Status {
	p.t.Helper()
	statuses, err := node.Attend(p.t.Context(), p.Loaded(), []string{p.guests[guest].ID}, 1)
	require.NoError(p.t, err)
	return statuses[0]
}

// told maps each guest whose wait has ended to their partner, or to nobody.
type told = map[int]int

const nobody = -1

func (p *party) pass() told {
	p.t.Helper()
	require.NoError(p.t, p.node.Pass(p.t.Context(), p.Loaded()))
	return p.endings()
}

func (p *party) endings() told {
	p.t.Helper()
	number := map[string]int{}
	for i, guest := range p.guests {
		number[guest.ID] = i
	}
	require.NoError(p.t, p.Keyspace.Publish(p.t.Context(), "test", "end"))
	endings := told{}
	for notice := <-p.notices; notice != "end"; notice = <-p.notices {
		for e := range ReadNotice(notice).Endings(func(string) bool { return true }) {
			require.NotContains(p.t, endings, number[e.Guest], "a wait ended twice")
			endings[number[e.Guest]] = nobody
			if e.Matched {
				partner := number[e.Meeting.Partner.ID]
				require.Equal(p.t, p.guests[partner].Profile(), e.Meeting.Partner)
				endings[number[e.Guest]] = partner
			}
		}
	}
	return endings
}

// takeOnly is a pass that stops before it has paired.
func (p *party) takeOnly(node *Matcher) (*pass, []*waiter) {
	p.t.Helper()
	pass, err := node.begin(p.t.Context(), p.Loaded())
	require.NoError(p.t, err)
	waiters, err := pass.take(p.t.Context())
	require.NoError(p.t, err)
	return pass, waiters
}

func (p *party) hall(window int64) []string {
	return p.Redis().SMembers(p.t.Context(), p.Keyspace.Name(redisstore.Hall(firstWindow+window))).Val()
}
