package matcher

import (
	"cmp"
	"context"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/shakehall/shakehall/internal/batch"
	"github.com/shakehall/shakehall/internal/hot"
	"github.com/shakehall/shakehall/internal/metrics"
	"github.com/shakehall/shakehall/internal/protocol"
)

// takeAtOnce is more than hot.Chunk, because taking does little with a guest.
const takeAtOnce = 512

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
	step     int
	open     bool
	windows  []string

	// Each commit writes over these.
	entry, notice []byte
	guests        []string
	records       hot.Texts
}

// begin returns nil if there is nothing for this node to do.
func (m *Matcher) begin(ctx context.Context, live hot.Live) (*pass, error) {
	// Neither SPOP nor Lua is random enough: both would make the same couples again.
	random := rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	p := &pass{live: live, settings: m.config.Settings(), now: m.config.Now, random: random}
	now := p.now().UnixMilli()
	reply, err := live.Run(ctx, hot.Call{
		Script: beginScript, Args: hot.Args{m.node, now, p.leaseEnd(), window(p.settings, now) - 1, hallTTL.Milliseconds()},
	}).StringSlice()
	if len(reply) == 0 {
		return nil, err
	}
	p.token, p.open, p.windows = reply[0], reply[1] == string(protocol.Open), reply[2:]
	return p, nil
}

// leaseEnd lets a pass that is slow keep its turn over one edge.
func (p *pass) leaseEnd() int64 { return p.now().UnixMilli() + int64(p.settings.WindowS)*1500 }

// run runs the next step of the pass.
func (p *pass) run(ctx context.Context, script hot.Script, keys []hot.Key, args hot.Args) *redis.Cmd {
	p.step++
	return p.live.Run(ctx, hot.Call{Script: script, Keys: keys, Args: append(hot.Args{p.token, p.leaseEnd(), p.step}, args...)})
}

// take empties the closed halls, and returns everyone who is held and waiting.
func (p *pass) take(ctx context.Context) ([]*waiter, error) {
	var waiters []*waiter
	// A guest who has left and come back, or whom a failed pass held, comes up twice.
	var seen map[string]bool
	for _, window := range p.windows {
		for more := 1; more > 0; {
			reply, err := p.run(ctx, takeScript, []hot.Key{hot.Hall(hot.Integer(window))}, hot.Args{window, takeAtOnce}).StringSlice()
			if err != nil {
				return nil, err
			}
			more = int(hot.Integer(reply[0]))
			chunk := p.parseWaiters(hot.Fields(reply[1]), hot.Fields(reply[2]))
			if seen == nil {
				waiters, seen = make([]*waiter, 0, len(chunk)+more), make(map[string]bool, len(chunk)+more)
			}
			known := len(waiters)
			for i := range chunk {
				if w := &chunk[i]; w.since != 0 && !seen[w.id] {
					waiters, seen[w.id] = append(waiters, w), true
				}
			}
			if err := cmp.Or(readEarlier(ctx, p.live.Space, waiters[known:]), p.readPlaces(ctx, waiters[known:])); err != nil {
				return nil, err
			}
		}
	}
	return waiters, nil
}

func (p *pass) parseWaiters(guests, records hot.Fields) []waiter {
	waiters := make([]waiter, strings.Count(string(guests), " ")+1)
	for i := range waiters {
		waiters[i] = newWaiter(guests.Next(' '), records.Next('\n'))
		waiters[i].window = window(p.settings, waiters[i].since)
	}
	return waiters
}

func (p *pass) readPlaces(ctx context.Context, waiters []*waiter) error {
	if p.settings.RadiusM == 0 {
		return nil
	}
	places, err := p.live.ReadFields(ctx, hot.Places, hot.Column(waiters, idOf))
	for i, place := range places {
		waiters[i].place = parsePlace(place)
	}
	return err
}

func idOf(w *waiter) string { return w.id }
