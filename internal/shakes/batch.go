package shakes

import (
	"context"
	"time"

	"github.com/shakehall/shakehall/internal/hub"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/redisstore"
	"github.com/shakehall/shakehall/matcher"
)

const (
	// A call to Redis costs as much as some twenty shakes in it. So shakes gather for as
	// long as more keep coming, but for less time than a guest would notice.
	maxGather = 40 * time.Millisecond
	// Waking up to count them costs as much as a few shakes. So a step lasts as long as
	// shakesPerStep should take to come, and at least minStep.
	shakesPerStep = 64
	minStep       = 2 * time.Millisecond
)

// gather returns when the work that is queued should go to Redis.
func (s *Service) gather(ctx context.Context) {
	if s.countShakes() == 0 && !s.config.Hub.HasWorkForRedis() {
		return
	}
	for g := newGathering(time.Now(), s.config.Matcher.UntilEdge()); ctx.Err() == nil; s.deliverNotices() {
		step := g.nextStep(time.Now(), s.countShakes())
		if step == 0 {
			return
		}
		s.urgent.WaitAtMost(ctx, step)
	}
}

// gathering decides, step by step, how long to wait for more shakes.
type gathering struct {
	deadline time.Time
	// The last step began at stepStart, with so many shakes queued.
	stepStart time.Time
	queued    int
}

// newGathering uses at most half of what is left of the window, so that the shakes
// reach the hall of the window in which they came.
func newGathering(now time.Time, untilEdge time.Duration) *gathering {
	return &gathering{deadline: now.Add(min(maxGather, untilEdge/2)), stepStart: now}
}

// nextStep returns 0 when the gathering is over.
func (g *gathering) nextStep(now time.Time, queued int) time.Duration {
	arrived, took, left := queued-g.queued, now.Sub(g.stepStart), g.deadline.Sub(now)
	g.stepStart, g.queued = now, queued
	hasStopped := arrived == 0 && took >= minStep // A step that was cut short shows nothing.
	if hasStopped || queued >= redisstore.Chunk || left < minStep {
		return 0
	}
	return min(max(took*shakesPerStep/time.Duration(max(arrived, 1)), minStep), left)
}

// shakeBatch is one script call's worth of shakes. Its lists have an item for each guest,
// and are reused by the next batch.
type shakeBatch struct {
	guests []*hub.Guest
	shakes []matcher.Shake
	// sockets names a socket once for every shake that it sent, as each gets an answer.
	sockets   [][]*hub.Socket
	positions map[*hub.Guest]int
}

// fill takes the shakes of the first redisstore.Chunk guests, and returns the rest.
// It drops those of guests who have left since.
func (b *shakeBatch) fill(h *hub.Hub, queued []shake) (rest []shake) {
	if clear(b.positions); b.positions == nil {
		b.positions = map[*hub.Guest]int{}
	}
	b.guests, b.shakes, b.sockets = b.guests[:0], b.shakes[:0], b.sockets[:0]
	for len(queued) > 0 && b.add(queued[0]) {
		queued = queued[1:]
	}
	h.Players(b.guests, func(i int, player *ledger.Player) {
		b.shakes[i].Guest, b.shakes[i].Number = player.Guest, player.Serial
	})
	return queued
}

// add reports false if the batch is full.
func (b *shakeBatch) add(s shake) bool {
	guest := s.socket.Guest
	switch position, again := b.positions[guest]; {
	case guest.HasLeft():
	case again:
		b.sockets[position] = append(b.sockets[position], s.socket)
	case len(b.guests) == redisstore.Chunk:
		return false
	default:
		b.positions[guest] = len(b.guests)
		b.guests, b.shakes, b.sockets = append(b.guests, guest), append(b.shakes, matcher.Shake{Place: s.place}), append(b.sockets, []*hub.Socket{s.socket})
	}
	return true
}
