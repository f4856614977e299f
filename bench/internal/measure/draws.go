package measure

import (
	"bytes"
	"cmp"
	"context"
	"math/rand/v2"
	"strconv"
	"sync/atomic"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"github.com/shakehall/shakehall/bench/internal/baseline"
	"github.com/shakehall/shakehall/bench/internal/rig"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/node"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/lottery"
)

const ticketsEach = 3

// rush is the callers' side of a trial of draws.
type rush struct {
	draws, wins atomic.Int64
}

// run has each caller take the next guest, and draw until they win or have no
// ticket left. A guest never has two draws under way.
func (r *rush) run(config Config, draw func(guest int, n int64) (won bool, err error)) error {
	var next atomic.Int64
	var callers errgroup.Group
	for range config.Callers {
		callers.Go(func() error {
			for guest := int(next.Add(1)); guest <= config.Guests; guest = int(next.Add(1)) {
				for n := int64(1); n <= ticketsEach; n++ {
					won, err := draw(guest-1, n)
					if err != nil {
						return err
					}
					r.draws.Add(1)
					if won {
						r.wins.Add(1)
						break
					}
				}
			}
			return nil
		})
	}
	return callers.Wait()
}

func (r *rush) counts() (draws, wins int) { return int(r.draws.Load()), int(r.wins.Load()) }

// record takes lucky, the number of rolls that should have won.
func (r *rush) record(figures Figures, used rig.Usage, lucky int) {
	draws, wins := r.counts()
	figures.add("draws_per_s", float64(draws)/used.Wall.Seconds())
	figures.add("lucky_rolls", float64(lucky))
	figures.add("lost_percent", 100*float64(lucky-wins)/float64(max(lucky, 1)))
}

var productDraws = trial{name: "draws", run: func(ctx context.Context, l *lab) error {
	store, err := l.StartRedis(ctx)
	if err != nil {
		return err
	}
	if err := l.createEvent(ctx, store.URL(), l.Window); err != nil {
		return err
	}
	return l.withEvent(ctx, store.URL(), func(s stores, served *node.Instance) error {
		_, round, err := admit(ctx, served, l.Guests)
		if err != nil {
			return err
		}
		rows := s.ledger.EventStore(served.Journal.Event().Key)
		guests, err := readyToDraw(ctx, served, rows, l.Guests)
		if err != nil {
			return err
		}

		var r rush
		used, err := l.productSpan(ctx, "draws", store, l.Guests, func() error {
			return r.run(l.Config, func(guest int, n int64) (bool, error) {
				result, err := served.Drawer.Draw(ctx, guests[guest].Player(), n)
				return result.Outcome == protocol.OutcomeWin, err
			})
		})
		if err != nil {
			return err
		}

		draws, wins := r.counts()
		event, eventErr := rows.Event(ctx)
		left, stockErr := rows.Stock(ctx, round.ID)
		audit, auditErr := recompute(ctx, served, round.ID)
		r.record(l.figures, used, audit.Wins)
		return cmp.Or(eventErr, stockErr, auditErr,
			expect("draws in SQL", event.Draws, draws), expect("wins in SQL", event.Wins, wins),
			expect("units left", left[round.Prizes[0].Name], l.Guests-wins))
	})
}}

// readyToDraw gives the guests their tickets, and returns them in random order. In the
// order of their rows, they would touch far fewer pages than a real crowd does.
func readyToDraw(ctx context.Context, served *node.Instance, rows *ledger.EventStore, count int) ([]ledger.Guest, error) {
	guests, err := rows.Guests(ctx, ledger.Page{Limit: count})
	if err != nil {
		return nil, err
	}
	rand.Shuffle(len(guests), func(i, j int) { guests[i], guests[j] = guests[j], guests[i] })
	return guests, grantEach(ctx, served, guests)
}

// grantEach stores a balance for each guest, as a match would, and as the recipes have.
func grantEach(ctx context.Context, served *node.Instance, guests []ledger.Guest) error {
	var grants errgroup.Group
	grants.SetLimit(2000)
	for _, guest := range guests {
		grants.Go(func() error {
			_, err := served.Tickets.Grant(ctx, protocol.Grant{Guest: guest.ID, Count: ticketsEach})
			return err
		})
	}
	return grants.Wait()
}

// recompute rolls every draw of the round again, from its audit file.
func recompute(ctx context.Context, served *node.Instance, round string) (lottery.Report, error) {
	if err := served.Rounds.Close(ctx, round); err != nil {
		return lottery.Report{}, err
	}
	var file bytes.Buffer
	write, err := served.Rounds.Audit(ctx, round, true)
	if err == nil {
		err = write(&file)
	}
	if err != nil {
		return lottery.Report{}, err
	}
	return lottery.Verify(&file, lottery.Shown{})
}

var (
	lockingDraws = recipeDraws("a", func(_ context.Context, l *lab, client *redis.Client) (baseline.Lottery, error) {
		return baseline.Locking{Redis: client, Stock: l.Guests}, nil
	})
	optimisticDraws = recipeDraws("b", func(ctx context.Context, l *lab, client *redis.Client) (baseline.Lottery, error) {
		db, err := l.StartMariaDB(ctx)
		if err != nil {
			return nil, err
		}
		return baseline.NewOptimistic(ctx, client, db, l.Guests)
	})
	scriptedDraws = recipeDraws("c", func(_ context.Context, l *lab, client *redis.Client) (baseline.Lottery, error) {
		return baseline.Scripted{Redis: client, Stock: l.Guests}, nil
	})
)

func recipeDraws(letter string, prepare func(context.Context, *lab, *redis.Client) (baseline.Lottery, error)) trial {
	return trial{name: "draws-" + letter, run: func(ctx context.Context, l *lab) error {
		store, err := l.StartRedis(ctx)
		if err != nil {
			return err
		}
		client := baseline.NewRedis(store.Address)
		l.Defer(client.Close)
		recipe, err := prepare(ctx, l, client)
		if err != nil {
			return err
		}
		guests, tickets := newIDs(l.Guests), map[string]any{}
		for _, guest := range guests {
			tickets[guest] = ticketsEach
		}
		if err := store.Client.HSet(ctx, baseline.Tickets, tickets).Err(); err != nil {
			return err
		}

		var r rush
		var luckyRolls atomic.Int64
		used, err := l.span(ctx, "draws", store, l.Guests, func() error {
			return r.run(l.Config, func(guest int, _ int64) (bool, error) {
				lucky := rand.IntN(oneIn) == 0
				if lucky {
					luckyRolls.Add(1)
				}
				return recipe.Draw(ctx, guests[guest], lucky)
			})
		})
		if err != nil {
			return err
		}

		r.record(l.figures, used, int(luckyRolls.Load()))
		draws, wins := r.counts()
		given, givenErr := recipe.Given(ctx)
		spent, spentErr := ticketsSpent(ctx, store)
		return cmp.Or(givenErr, spentErr, expect("units given", given, wins), expect("tickets spent", spent, draws))
	}}
}

func ticketsSpent(ctx context.Context, store rig.Redis) (spent int, err error) {
	balances, err := store.Client.HVals(ctx, baseline.Tickets).Result()
	for _, balance := range balances {
		left, _ := strconv.Atoi(balance) // Anything else shows as a wrong sum.
		spent += ticketsEach - left
	}
	return spent, err
}
