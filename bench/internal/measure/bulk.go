package measure

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/node"
	"github.com/shakehall/shakehall/internal/protocol"
)

const (
	// bulkFactor times --guests is the size of the roster.
	bulkFactor = 20
	// Each of the drawers has bystandersEach guests, and rests for up to drawerRest between two draws.
	drawers, bystandersEach = 8, 50
	drawerRest              = 40 * time.Millisecond
)

func (c *Config) bulkRows() (rows []Row) {
	for _, phase := range []struct{ name, does string }{{"import", "imports"}, {"delete", "is deleted with"}} {
		rows = append(rows, Row{
			Title: title("Slowest draw while another event %s %d guests", phase.does, bulkFactor*c.Guests),
			Unit:  "ms", Target: Target{AtMost: 250}, trial: bulkWork, figure: phase.name + "_slowest_ms",
		}, Row{Title: "Time for that " + phase.name, Unit: "ms", trial: bulkWork, figure: phase.name + "_ms"})
	}
	return rows
}

// bulkWork imports a large roster into one event and deletes that, while the guests of another draw.
var bulkWork = trial{name: "bulk", run: func(ctx context.Context, l *lab) error {
	store, err := l.StartRedis(ctx)
	if err != nil {
		return err
	}
	if err := l.createEvent(ctx, store.URL(), l.Window); err != nil {
		return err
	}
	return l.withNode(ctx, store.URL(), func(s stores, service *node.Node) error {
		party, err := newBystanders(ctx, s, service)
		if err != nil {
			return err
		}
		large, err := service.CreateEvent(ctx, protocol.NewEventSpec("large"))
		if err != nil {
			return err
		}
		guests, rows := bulkFactor*l.Guests, s.ledger.EventStore(large.Journal.Event().Key)
		upload := rosterFile(guests)
		phase := func(name string, rosterAfter int, work func() error) error {
			slowest, err := party.drawDuring(ctx, func() error {
				_, err := l.productSpan(ctx, name, store, guests, work)
				return err
			})
			l.figures.add(name+"_slowest_ms", millis(slowest))
			onRoster, countErr := rows.CountRoster(ctx)
			return cmp.Or(err, countErr, expect("people on the roster", onRoster, rosterAfter))
		}
		err = phase("import", guests, func() error {
			_, err := importFile(ctx, large, upload)
			return err
		})
		if err != nil {
			return err
		}
		if err := phase("delete", 0, func() error { return service.DeleteEvent(ctx, large, large.ID) }); err != nil {
			return err
		}
		event, err := s.ledger.Event(ctx, eventID)
		return cmp.Or(err, expect("draws in SQL", event.Draws, int(party.draws.Load())))
	})
}}

// bystanders are the guests of an event that has nothing to do with the bulk work.
type bystanders struct {
	served *node.Instance
	// Each drawer draws for their first guest, until that one wins.
	drawers [drawers]struct {
		guests []ledger.Guest
		n      int64
	}
	draws atomic.Int64
}

func newBystanders(ctx context.Context, s stores, service *node.Node) (*bystanders, error) {
	served, err := service.Event(ctx, eventID)
	if err != nil {
		return nil, err
	}
	if _, _, err := admit(ctx, served, drawers*bystandersEach); err != nil {
		return nil, err
	}
	if _, err := served.Tickets.Grant(ctx, protocol.Grant{Everyone: true, Count: oneIn}); err != nil {
		return nil, err
	}
	guests, err := s.ledger.EventStore(served.Journal.Event().Key).Guests(ctx, ledger.Page{Limit: drawers * bystandersEach})
	b := &bystanders{served: served}
	for i, share := range slices.Collect(slices.Chunk(guests, bystandersEach)) {
		b.drawers[i].guests = share
	}
	return b, err
}

// drawDuring returns the whole time that the slowest draw took. Draws are so close together
// that one meets any stall near its beginning.
func (b *bystanders) drawDuring(ctx context.Context, work func() error) (time.Duration, error) {
	var done atomic.Bool
	var drawing errgroup.Group
	slowest := make([]time.Duration, drawers)
	for i := range b.drawers {
		drawing.Go(func() error {
			for d := &b.drawers[i]; len(d.guests) > 0; time.Sleep(rand.N(drawerRest)) {
				d.n++
				started := time.Now()
				result, err := b.served.Drawer.Draw(ctx, d.guests[0].Player(), d.n)
				slowest[i] = max(slowest[i], time.Since(started))
				if b.draws.Add(1); result.Outcome == protocol.OutcomeWin || result.Tickets == 0 {
					d.guests, d.n = d.guests[1:], 0
				}
				if err != nil || done.Load() {
					return err
				}
			}
			return errors.New("the bulk work outlasted the tickets of those who draw")
		})
	}
	err := work()
	done.Store(true)
	err = errors.Join(err, drawing.Wait())
	return slices.Max(slowest), err
}
