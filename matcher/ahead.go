package matcher

import (
	"context"
	"slices"
	"time"

	"github.com/shakehall/shakehall/internal/batch"
	"github.com/shakehall/shakehall/internal/redisstore"
)

// lead is how long before an edge a pass may begin to read. That is enough for some 50,000 guests.
const lead = 250 * time.Millisecond

// UntilEdge is the time that is left of the current window.
func (m *Matcher) UntilEdge() time.Duration {
	settings, now := m.config.Settings(), m.config.Now()
	return edge(settings, window(settings, now.UnixMilli())+1).Sub(now)
}

// AwaitEdge returns true when the current window has closed, or false as soon
// as ctx ends.
func (m *Matcher) AwaitEdge(ctx context.Context) bool { return m.AwaitEdgeAfter(ctx, func() {}) }

// AwaitEdgeAfter is AwaitEdge that calls prepare a little before the edge, which is the time
// for ReadAhead. If prepare is still running at the edge, it returns as soon as that has.
func (m *Matcher) AwaitEdgeAfter(ctx context.Context, prepare func()) bool {
	settings := m.config.Settings()
	current := window(settings, m.config.Now().UnixMilli())
	sleepUntil := func(t time.Time) bool {
		// The shared clock can be corrected during the sleep, so look again.
		for now := m.config.Now(); now.Before(t) && window(settings, now.UnixMilli()) == current; now = m.config.Now() {
			if !batch.Sleep(ctx, t.Sub(now)) {
				return false
			}
		}
		return true
	}
	closes := edge(settings, current+1)
	if !sleepUntil(closes.Add(-lead)) {
		return false
	}
	// After a stall or a change of window_s, the hall that is open is not the one about to close.
	if m.config.Now().Before(closes) && m.UntilEdge() <= lead {
		prepare()
	}
	return sleepUntil(closes)
}

// ReadAhead begins the next pass while its window is still open, if the hall is large. It takes
// and reads the guests who are there already, which is about half of a pass's work, and pairs
// nobody. The next call of Pass goes on from there. If this node dies in between, the
// guests are paired one window later.
func (m *Matcher) ReadAhead(ctx context.Context, loaded redisstore.LoadedKeyspace) error {
	p := m.newPass(loaded)
	open := window(p.settings, p.now().UnixMilli())
	if size, err := loaded.Client().SCard(ctx, loaded.Name(redisstore.Hall(open))).Result(); err != nil || size < minSlice {
		return err
	}
	p.isEarly = true
	if leased, err := m.lease(ctx, p, &pass{}); !leased {
		return err
	}
	for more := true; more && window(p.settings, p.now().UnixMilli()) == open; more = p.inHall > 0 {
		waiters, err := p.takeChunk(ctx, open)
		if err != nil {
			return unlessOvertaken(err)
		}
		p.ahead = append(p.ahead, waiters...)
	}
	m.early.Store(p)
	return nil
}

// resume takes over what an early pass has read, whose token p has been allowed to keep.
func (p *pass) resume(ctx context.Context, early *pass) error {
	p.step, p.chunks, p.taken = early.step, early.chunks, early.taken
	// A commit would refuse those who have left since, and their partners would lose this window.
	// Only a few thousand are read here, and commits refuse any others.
	left, err := p.loaded.Client().SRandMemberN(ctx, p.loaded.Name(redisstore.Left), 4*minSlice).Result()
	slices.Sort(left)
	p.ahead = slices.DeleteFunc(early.ahead, func(w *waiter) bool {
		_, hasLeft := slices.BinarySearch(left, w.id)
		if hasLeft {
			p.leftovers = append(p.leftovers, w)
		}
		return hasLeft
	})
	return err
}

// mixWithAhead completes a slice from the guests who were read ahead. Each slice stays a fair
// sample of the crowd, even if one group shook later than the others.
func (p *pass) mixWithAhead(slice []*waiter) []*waiter {
	if len(p.windows) > 0 {
		return append(slice, p.takeAhead(len(p.ahead)*len(slice)/(len(slice)+p.inHall))...)
	}
	if len(slice) > 0 {
		p.ahead = append(p.ahead, slice...)
		p.random.Shuffle(len(p.ahead), func(i, j int) { p.ahead[i], p.ahead[j] = p.ahead[j], p.ahead[i] })
	}
	if p.settings.RadiusM > 0 || len(p.ahead) < 2*minSlice {
		return p.takeAhead(len(p.ahead))
	}
	return p.takeAhead(minSlice)
}

func (p *pass) takeAhead(count int) (taken []*waiter) {
	taken, p.ahead = p.ahead[:count:count], p.ahead[count:]
	return taken
}
