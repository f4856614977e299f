package race

import (
	"context"
	"time"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/lists"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/redisstore"
)

const finishTimeout = time.Minute

// finish stores a race's results and pays its rewards. Any number of nodes may call it at
// once, and one can take over from another at any point.
func (s *Service) finish(ctx context.Context, b *board) error {
	ctx, cancel := context.WithTimeout(ctx, finishTimeout)
	defer cancel()
	return s.Journal.Act(ctx, func(event ledger.Event) (*ledger.Action, error) {
		if latest := event.Race.V; latest.ID != b.race.ID || !latest.IsRunning() {
			return nil, nil
		}
		race, err := s.Ledger.Race(ctx, b.race.ID)
		if err == nil && race.Leaders.V == nil {
			err = s.decide(ctx, b)
		}
		if err != nil {
			return nil, err
		}
		return s.planPayment(ctx, race, event.Race.V)
	})
}

// decide stores the results, unless another node has. They affect no draw and are too large
// for an action, so they go straight to SQL, where the event's lock lets one node through.
// The guests are read under that lock too, so that no ban or erasure comes in between.
func (s *Service) decide(ctx context.Context, b *board) error {
	return s.Ledger.Write(ctx, func(tx *ledger.Tx) error {
		race, err := tx.Race(ctx, b.race.ID)
		if err != nil || race.Leaders.V != nil {
			return err
		}
		all := b.snapshot()
		guests, err := tx.GuestsBySerial(ctx, lists.Map(all, func(p player) int64 { return p.serial }))
		if err != nil {
			return err
		}
		var players []player
		for _, p := range all {
			if guest, exists := guests[p.serial]; exists && !guest.Banned && !guest.IsErased() {
				p.describe(guest.Player())
				players = append(players, p)
			}
		}
		final := rank(players, b.race)
		race.Unpaid = tx.Event.Status == protocol.Closed // No ticket can be spent any more.
		return tx.SaveRaceResults(ctx, race, final.leaders, final.results(race.Rewards()))
	})
}

// planPayment returns the action that grants the next rewards, and notes how far it has got.
// The last one finishes the race, so nobody is shown a reward that they do not have.
func (s *Service) planPayment(ctx context.Context, race ledger.Race, latest ledger.LatestRace) (*ledger.Action, error) {
	players, err := s.Ledger.RewardedPlayers(ctx, race, ledger.Page{After: int64(latest.Paid), Limit: redisstore.Chunk})
	grants := map[string]int64{}
	for _, p := range players {
		grants[p.ID], latest.Paid = p.Reward, p.Place
	}
	if len(players) < redisstore.Chunk {
		latest.FinishedAt = ledger.At(s.Now())
	}
	return &ledger.Action{Race: &latest, Grants: grants}, err
}
