package measure

import (
	"cmp"
	"context"
	"math/rand/v2"
	"strconv"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/shakehall/shakehall/bench/internal/rig"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/node"
	"github.com/shakehall/shakehall/internal/protocol"
)

// desks is how many callers redeem, void, ban or draw at the same time.
const desks = 32

func (c *Config) actionRows() []Row {
	draws := Baseline{Name: "Winning draws", trial: productActions, figure: "wins_per_s", own: true}.atLeast(0.5)
	row := func(what, phase string) Row {
		return Row{Title: title("%s, %d callers", what, desks), Unit: "/s", trial: productActions, figure: phase + "_per_s", Baselines: []Baseline{draws}}
	}
	return []Row{row("Redemptions", "redemptions"), row("Voids", "voids"), row("Bans", "bans")}
}

// productActions has every guest win. It then redeems half of the wins, voids the others,
// and bans half of the guests.
var productActions = trial{name: "actions", run: func(ctx context.Context, l *lab) error {
	store, err := l.StartRedis(ctx)
	if err != nil {
		return err
	}
	if err := l.createEvent(ctx, store.URL(), l.Window); err != nil {
		return err
	}
	return l.withEvent(ctx, store.URL(), func(s stores, served *node.Instance) error {
		round, err := admitWinners(ctx, served, l.Guests)
		if err != nil {
			return err
		}
		rows := s.ledger.EventStore(served.Journal.Event().Key)
		guests, err := readyToDraw(ctx, served, rows, l.Guests)
		if err != nil {
			return err
		}
		err = l.atDesks(ctx, "wins", store, len(guests), func(i int) error {
			_, err := served.Drawer.Draw(ctx, guests[i].Player(), 1)
			return err
		})
		if err != nil {
			return err
		}
		wins, err := rows.Wins(ctx, ledger.Page{Limit: l.Guests})
		if err := cmp.Or(err, expect("wins", len(wins), l.Guests)); err != nil {
			return err
		}
		rand.Shuffle(len(wins), func(i, j int) { wins[i], wins[j] = wins[j], wins[i] })
		if err := l.actOnWins(ctx, store, served, wins); err != nil {
			return err
		}
		return checkActions(ctx, served, rows, round, l.Guests)
	})
}}

// admitWinners joins guests, and opens a round in which every draw wins.
func admitWinners(ctx context.Context, served *node.Instance, guests int) (protocol.Round, error) {
	_, round, err := admit(ctx, served, guests)
	if err != nil {
		return round, err
	}
	spec := protocol.NewRoundSpec()
	spec.Prizes, spec.Misses = []protocol.Prize{{Name: "Prize", Stock: int64(guests), Weight: new(int64(1))}}, 0
	if round, err = served.Rounds.Add(ctx, protocol.RoundRequest{RoundSpec: spec}); err != nil {
		return round, err
	}
	return round, served.Rounds.Open(ctx, round.ID)
}

// actOnWins gives each redemption a key of its own, and each void a reason of its own.
func (l *lab) actOnWins(ctx context.Context, store rig.Redis, served *node.Instance, wins []ledger.Win) error {
	half := len(wins) / 2
	err := l.atDesks(ctx, "redemptions", store, half, func(i int) error {
		_, err := served.Wins.Redeem(ctx, wins[i].ID, "desk-"+strconv.Itoa(i))
		return err
	})
	if err != nil {
		return err
	}
	err = l.atDesks(ctx, "voids", store, half, func(i int) error {
		_, err := served.Wins.Void(ctx, wins[half+i].ID, protocol.Voiding{Reason: "Case " + strconv.Itoa(i)})
		return err
	})
	if err != nil {
		return err
	}
	return l.atDesks(ctx, "bans", store, half, func(i int) error {
		_, err := served.Roster.Edit(ctx, wins[2*i].Guest, protocol.GuestEdit{Banned: new(true)})
		return err
	})
}

// atDesks records the rate of some calls. Each desk makes the next call once its last has returned.
func (l *lab) atDesks(ctx context.Context, phase string, store rig.Redis, calls int, call func(i int) error) error {
	used, err := l.productSpan(ctx, phase, store, calls, func() error {
		var next atomic.Int64
		var callers errgroup.Group
		for range desks {
			callers.Go(func() (err error) {
				for i := int(next.Add(1)); i <= calls && err == nil; i = int(next.Add(1)) {
					err = call(i - 1)
				}
				return err
			})
		}
		return callers.Wait()
	})
	if err == nil {
		l.figures.add(phase+"_per_s", float64(calls)/used.Wall.Seconds())
	}
	return err
}

func checkActions(ctx context.Context, served *node.Instance, rows *ledger.EventStore, round protocol.Round, guests int) error {
	wins, winsErr := rows.Wins(ctx, ledger.Page{Limit: guests})
	statuses := map[protocol.WinStatus]int{}
	for _, win := range wins {
		statuses[win.Status]++
	}
	banned, bansErr := rows.BannedGuests(ctx)
	left, stockErr := rows.Stock(ctx, round.ID)
	_, auditErr := recompute(ctx, served, round.ID)
	return cmp.Or(winsErr, bansErr, stockErr, auditErr,
		expect("redeemed wins", statuses[protocol.Redeemed], guests/2), expect("void wins", statuses[protocol.Void], guests/2),
		expect("banned guests", len(banned), guests/2), expect("units left", left[round.Prizes[0].Name], guests/2))
}
