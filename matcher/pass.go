package matcher

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/redisstore"
)

var (
	beginScript  = script("begin")
	resignScript = script("resign")
)

// Pass pairs the guests of all windows that have closed. Any node may run one at
// any time, and whatever a failed pass leaves is picked up by the next.
func (m *Matcher) Pass(ctx context.Context, loaded redisstore.LoadedKeyspace) error {
	started := time.Now()
	p, err := m.begin(ctx, loaded)
	if p == nil || err != nil {
		return err
	}
	if err := p.pairAll(ctx); err != nil {
		return unlessOvertaken(err)
	}
	m.inPass.Store(false)
	if m.config.ObservePass != nil {
		m.config.ObservePass(time.Since(started))
	}
	return nil
}

// Resign is for a node that stops running passes. It frees what they have cached. If one
// is unfinished, another node may take it over at the next edge.
func (m *Matcher) Resign(ctx context.Context, loaded redisstore.LoadedKeyspace) error {
	m.pages.clear()
	if m.early.Store(nil); !m.inPass.Swap(false) {
		return nil
	}
	return loaded.Run(ctx, redisstore.Call{Script: resignScript, Args: redisstore.Args{m.node}}).Err()
}

func unlessOvertaken(err error) error {
	if redis.HasErrorPrefix(err, "OVERTAKEN") {
		return nil
	}
	return err
}

// pass is one run of take, pair and commit.
type pass struct {
	loaded   redisstore.LoadedKeyspace
	settings protocol.Settings
	now      func() time.Time
	random   *rand.Rand
	pages    *pageCache
	token    string
	step     int
	open     bool
	// isEarly is true of a pass that only reads ahead.
	isEarly bool

	// windows are those whose halls are yet to be emptied. chunks counts what was taken, and
	// inHall is 0 only if the last hall had no more to take.
	windows        []int64
	chunks, inHall int
	// taken is the serials of the guests who have been taken and not matched. One who has
	// left and come back, or whom a failed pass held, can come up twice.
	taken map[int64]bool
	// ahead are the guests who have been read, most of them before the edge, and are in no slice yet.
	ahead []*waiter
	// leftovers are the guests whom this pass will not match.
	leftovers []*waiter
	// badge rises, so that the pairs of one pass all get different ones.
	badge int

	// These are buffers that each commit reuses.
	entry, notice []byte
	guests        []string
	records       redisstore.ListBuilder
}

func (m *Matcher) newPass(loaded redisstore.LoadedKeyspace) *pass {
	// Neither SPOP nor Lua is random enough: both would make the same couples again.
	random := rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	return &pass{
		loaded: loaded, settings: m.config.Settings(), now: m.config.Now, random: random, pages: &m.pages,
		taken: map[int64]bool{}, badge: random.IntN(1 << 16),
	}
}

// begin returns nil if there is nothing for this node to do.
func (m *Matcher) begin(ctx context.Context, loaded redisstore.LoadedKeyspace) (*pass, error) {
	p, early := m.newPass(loaded), m.early.Swap(nil)
	// Guests who were read under other settings may lack their place, or have the wrong window.
	if early == nil || early.settings.RadiusM != p.settings.RadiusM || early.settings.WindowS != p.settings.WindowS {
		early = &pass{}
	}
	if leased, err := m.lease(ctx, p, early); !leased {
		return nil, err
	}
	if p.token == early.token {
		return p, p.resume(ctx, early)
	}
	return p, nil
}

// lease makes p the current pass, unless another node has one or there is nothing to do. p gets
// the token of early if Redis still has that pass as it was left, and otherwise a new one.
func (m *Matcher) lease(ctx context.Context, p, early *pass) (leased bool, err error) {
	now := p.now().UnixMilli()
	reply, err := p.loaded.Run(ctx, redisstore.Call{Script: beginScript, Args: redisstore.Args{
		m.node, now, p.leaseEnd(), window(p.settings, now) - 1, hallTTL.Milliseconds(), p.isEarly, early.token, early.step,
	}}).StringSlice()
	if m.inPass.Store(len(reply) > 0 || err != nil); len(reply) == 0 {
		return false, err
	}
	p.token, p.open, p.windows = reply[0], reply[1] == string(protocol.Open), make([]int64, len(reply)-2)
	for i, text := range reply[2:] {
		if p.windows[i], err = redisstore.ParseInt(text); err != nil {
			return false, err
		}
	}
	return true, nil
}

// pairAll takes and matches a large crowd slice by slice. The nodes can then push the first
// matches while Redis works on the rest, and only those who were read ahead fill memory.
func (p *pass) pairAll(ctx context.Context) error {
	var waiters []*waiter
	for {
		slice, err := p.take(ctx)
		if err != nil {
			return err
		}
		if waiters = append(waiters, slice...); !p.hasMore() {
			return p.finish(ctx, waiters)
		}
		if waiters, err = p.match(ctx, waiters); err != nil {
			return err
		}
	}
}

// leaseEnd is a window and a half away, so that no other node takes over a slow pass at the next
// edge. An early pass gets a window less, so that its node's death costs only one window.
func (p *pass) leaseEnd() int64 {
	half := int64(p.settings.WindowS) * 500
	if p.isEarly {
		return p.now().Add(lead).UnixMilli() + half
	}
	return p.now().UnixMilli() + 3*half
}

// run runs the next step of the pass.
func (p *pass) run(ctx context.Context, script redisstore.Script, keys []redisstore.Key, args redisstore.Args) *redis.Cmd {
	p.step++
	return p.loaded.Run(ctx, redisstore.Call{Script: script, Keys: keys, Args: append(redisstore.Args{p.token, p.leaseEnd(), p.step}, args...)})
}
