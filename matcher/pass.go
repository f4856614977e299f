package matcher

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/shakehall/shakehall/internal/batch"
	"github.com/shakehall/shakehall/internal/hot"
	"github.com/shakehall/shakehall/internal/metrics"
	"github.com/shakehall/shakehall/internal/protocol"
)

// takeAtOnce is more than hot.Chunk, because taking does little with a guest.
const takeAtOnce = 1000

var (
	beginScript = script("begin")
	takeScript  = script("pass", "take")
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
	buffers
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

// take empties the closed halls, and returns everyone who is held.
func (p *pass) take(ctx context.Context) ([]*waiter, error) {
	held, err := p.emptyHalls(ctx)
	if err != nil {
		return nil, err
	}
	waiters := make([]*waiter, 0, len(held))
	for ids := range slices.Chunk(held, takeAtOnce) {
		columns, err := readFields(ctx, p.live.Space, ids, hot.Waiting, hot.Cards, hot.Met)
		if err != nil {
			return nil, err
		}
		chunk := make([]waiter, len(ids))
		for i, id := range ids {
			w := &chunk[i]
			w.id, w.card, w.history = id, columns[1][i], history(columns[2][i])
			w.since, w.place = parseWait(columns[0][i])
			w.window, w.group = window(p.settings, w.since), parseCard(id, w.card).Group
			waiters = append(waiters, w)
		}
	}
	return waiters, nil
}

// emptyHalls usually learns from the replies who is held. It has to look if a
// reply was lost, a guest has just left, or an earlier pass left some behind.
func (p *pass) emptyHalls(ctx context.Context) (held []string, err error) {
	complete := len(p.windows) > 0
	for _, window := range p.windows {
		for left := true; left; {
			reply, err := p.live.Run(ctx, hot.Call{
				Script: takeScript, Keys: []hot.Key{hot.Hall(integer(window))},
				Args: hot.Args{p.token, p.leaseEnd(), window, takeAtOnce, len(held)},
			}).StringSlice()
			if err != nil {
				return nil, err
			}
			if left, complete = reply[0] != "0", complete && len(reply) == 2; complete {
				held = slices.Grow(held, takeAtOnce+int(integer(reply[0])))
				held = slices.AppendSeq(held, strings.FieldsSeq(reply[1]))
			}
		}
	}
	if complete {
		return held, nil
	}
	scan := p.live.Client().SScan(ctx, p.live.Name(hot.Held), 0, "", takeAtOnce).Iterator()
	held = slices.Compact(slices.Sorted(scan.Vals(ctx))) // A scan may return a member twice.
	return held, scan.Err()
}
