package matcher

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/shakehall/shakehall/internal/batch"
	"github.com/shakehall/shakehall/internal/hot"
	"github.com/shakehall/shakehall/internal/journal"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/metrics"
	"github.com/shakehall/shakehall/internal/protocol"
)

var (
	beginScript   = script("begin")
	takeScript    = script("pass", "take")
	commitScript  = script("pass", "commit")
	releaseScript = script("pass", "release")
)

// AwaitEdge returns true when the current window has closed, or false as soon
// as ctx ends.
func (m *Matcher) AwaitEdge(ctx context.Context) bool {
	settings := m.config.Settings()
	current := window(settings, m.config.Now().UnixMilli())
	// The shared clock can be corrected during the sleep, so look again.
	for now := m.config.Now(); window(settings, now.UnixMilli()) == current; now = m.config.Now() {
		if !batch.Sleep(ctx, edge(settings, current+1).Sub(now)) {
			return false
		}
	}
	return true
}

// Pass pairs the guests of all windows that have closed. Any node may run one at
// any time, and whatever a failed pass leaves is picked up by the next.
func (m *Matcher) Pass(ctx context.Context, live hot.Live) error {
	started := time.Now()
	p, err := m.begin(ctx, live)
	if p == nil {
		return err
	}
	waiters, err := p.take(ctx)
	if err == nil {
		err = p.finish(ctx, waiters)
	}
	if err == nil {
		metrics.PassSeconds.Observe(time.Since(started).Seconds())
	}
	if redis.HasErrorPrefix(err, "OVERTAKEN") {
		return nil
	}
	return err
}

// pass is one run of take, pair and commit.
type pass struct {
	live     hot.Live
	settings protocol.Settings
	now      func() time.Time
	random   *rand.Rand
	token    string
	open     bool
	windows  []string
}

// begin returns nil if there is nothing for this node to do.
func (m *Matcher) begin(ctx context.Context, live hot.Live) (*pass, error) {
	// Neither SPOP nor Lua is random enough: both would make the same couples again.
	random := rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	p := &pass{live: live, settings: m.config.Settings(), now: m.config.Now, random: random}
	now := p.now().UnixMilli()
	reply, err := live.Run(ctx, hot.Call{
		Script: beginScript, Args: hot.Args{m.node, now, p.leaseEnd(), window(p.settings, now) - 1},
	}).StringSlice()
	if len(reply) == 0 {
		return nil, err
	}
	p.token, p.open, p.windows = reply[0], reply[1] == string(protocol.Open), reply[2:]
	return p, nil
}

// leaseEnd lets a pass that is slow keep its turn over one edge.
func (p *pass) leaseEnd() int64 { return p.now().UnixMilli() + int64(p.settings.WindowS)*1500 }

// take empties the closed halls, and returns everyone who is held. That
// includes guests whom a crashed pass took, or whose partner left.
func (p *pass) take(ctx context.Context) ([]*waiter, error) {
	for _, window := range p.windows {
		for left := 1; left > 0; {
			var err error
			left, err = p.live.Run(ctx, hot.Call{
				Script: takeScript, Keys: []hot.Key{hot.Hall(integer(window))},
				Args: hot.Args{p.token, p.leaseEnd(), window, hot.Chunk},
			}).Int()
			if err != nil {
				return nil, err
			}
		}
	}

	var held []string
	seen := map[string]bool{} // A scan may return a member twice.
	scan := p.live.Client().SScan(ctx, p.live.Name(hot.Held), 0, "", 2000).Iterator()
	for id := range scan.Vals(ctx) {
		if !seen[id] {
			held, seen[id] = append(held, id), true
		}
	}
	if err := scan.Err(); err != nil {
		return nil, err
	}

	waiters := make([]*waiter, 0, len(held))
	for ids := range slices.Chunk(held, hot.Chunk) {
		columns, err := readFields(ctx, p.live.Space, ids, hot.Waiting, hot.Cards, hot.Met)
		if err != nil {
			return nil, err
		}
		for i, id := range ids {
			w := &waiter{id: id, card: columns[1][i], history: history(columns[2][i])}
			w.since, w.place = parseWait(columns[0][i])
			w.window, w.group = window(p.settings, w.since), parseCard(id, w.card).Group
			waiters = append(waiters, w)
		}
	}
	return waiters, nil
}

// finish pairs the waiters and commits the outcome.
func (p *pass) finish(ctx context.Context, waiters []*waiter) error {
	var eligible, leftovers []*waiter
	for _, w := range waiters {
		if p.open && w.since != 0 {
			eligible = append(eligible, w)
		} else {
			leftovers = append(leftovers, w)
		}
	}
	couples, unpaired := pair(eligible, p.settings.RadiusM, p.random)

	// Badges run on from a random one, so that those in the room at once differ.
	badge := p.random.IntN(1 << 16)
	for chunk := range slices.Chunk(couples, hot.Chunk/2) {
		if err := p.commit(ctx, chunk, badge); err != nil {
			return err
		}
		badge += len(chunk)
	}
	for chunk := range slices.Chunk(append(leftovers, unpaired...), hot.Chunk) {
		if err := p.release(ctx, chunk, p.leaseEnd()); err != nil {
			return err
		}
	}
	return p.release(ctx, nil, 0)
}

func (p *pass) commit(ctx context.Context, couples []couple, firstBadge int) error {
	match := ledger.Match{At: ledger.At(p.now())}
	if p.settings.MatchTickets {
		match.Tickets = 1
	}
	var entries, guests, meetings, tallies, notices []string
	for i, c := range couples {
		match.A, match.B, match.Badge = c.a.id, c.b.id, firstBadge+i
		if p.settings.RadiusM > 0 {
			match.DistanceM = roundDistance(distanceM(c.a, c.b))
		}
		entries = append(entries, journal.MatchLine(match))
		for _, side := range []couple{c, {c.b, c.a}} {
			meeting, matches := formatMeeting(side.a.id, match), side.a.history.count()+1
			guests = append(guests, side.a.id)
			meetings = append(meetings, meeting)
			tallies = append(tallies, formatTally(matches, match.At))
			notices = append(notices, matchLine(side.a, matches, meeting, side.b.card))
		}
	}
	args := hot.Args{p.token, p.leaseEnd(), p.live.Channel(), noticeHeader(p.live), match.Tickets}
	args = args.List(entries).List(guests).List(meetings).List(tallies).List(notices)
	return p.live.Run(ctx, hot.Call{Script: commitScript, Args: args}).Err()
}

func (p *pass) release(ctx context.Context, leftovers []*waiter, leaseEnd int64) error {
	now := p.now().UnixMilli()
	open := window(p.settings, now)
	notices := hot.Column(leftovers, func(w *waiter) string {
		// A guest without a wait has left. Should they be back, that is a new wait.
		if w.since == 0 || p.open && now-w.since < int64(p.settings.MaxWaitS)*1000 {
			return ""
		}
		return noMatchLine(w)
	})
	args := hot.Args{p.token, leaseEnd, p.live.Channel(), noticeHeader(p.live), open, int(hallTTL.Seconds())}
	args = args.List(hot.Column(leftovers, func(w *waiter) string { return w.id })).List(notices)
	return p.live.Run(ctx, hot.Call{Script: releaseScript, Keys: []hot.Key{hot.Hall(open)}, Args: args}).Err()
}
