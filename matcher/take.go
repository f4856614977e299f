package matcher

import (
	"cmp"
	"context"
	"strings"

	"github.com/shakehall/shakehall/internal/lists"
	"github.com/shakehall/shakehall/internal/redisstore"
)

// minSlice is the fewest guests among whom partners are chosen, if more are waiting. SPOP
// makes a slice a fair sample of the crowd. It is also how many one script takes, which is
// more than redisstore.Chunk because taking does little with a guest.
const minSlice = 1024

var takeScript = script("take")

// take returns the waiting guests in the next slice of the closed halls. With a radius it
// takes everyone, since a guest's nearest partner may be anywhere in a hall.
func (p *pass) take(ctx context.Context) ([]*waiter, error) {
	var waiters []*waiter
	for len(p.windows) > 0 {
		chunk, err := p.takeChunk(ctx, p.windows[0])
		if err != nil {
			return nil, err
		}
		if waiters = append(waiters, chunk...); p.inHall == 0 {
			p.windows = p.windows[1:]
		}
		if p.settings.RadiusM == 0 && len(waiters) >= minSlice && p.inHall >= minSlice {
			break
		}
	}
	return p.mixWithAhead(waiters), nil
}

// hasMore reports whether take has another slice.
func (p *pass) hasMore() bool { return len(p.windows) > 0 || len(p.ahead) > 0 }

// takeChunk pops some guests from the hall of a window, and reads those who are waiting.
func (p *pass) takeChunk(ctx context.Context, hall int64) ([]*waiter, error) {
	p.chunks++
	reply, err := p.run(ctx, takeScript, []redisstore.Key{redisstore.Hall(hall)}, redisstore.Args{hall, minSlice, p.chunks}).StringSlice()
	if err != nil {
		return nil, err
	}
	more, err := redisstore.ParseInt(reply[0])
	if err != nil {
		return nil, err
	}
	p.inHall = int(more)

	guests, records := redisstore.NewReader(reply[1]), redisstore.NewReader(reply[2])
	chunk := make([]waiter, strings.Count(reply[1], " ")+1)
	waiters := make([]*waiter, 0, len(chunk))
	for i := range chunk {
		w := &chunk[i]
		if *w, err = parseWaiter(guests.Text(' '), records.Text('\n')); err != nil {
			return nil, err
		}
		if w.since != 0 && !p.taken[w.serial] {
			waiters, p.taken[w.serial], w.window = append(waiters, w), true, window(p.settings, w.since)
		}
	}
	return waiters, cmp.Or(p.pages.fill(ctx, p.loaded, waiters), p.readPlaces(ctx, waiters))
}

func (p *pass) readPlaces(ctx context.Context, waiters []*waiter) error {
	if p.settings.RadiusM == 0 {
		return nil
	}
	places, err := p.loaded.ReadFields(ctx, redisstore.Places, lists.Map(waiters, idOf))
	for i := 0; i < len(places) && err == nil; i++ {
		waiters[i].place, err = parsePlace(places[i])
	}
	return err
}

func idOf(w *waiter) string { return w.id }
