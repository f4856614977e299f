package race

import (
	"context"
	"time"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/lists"
	"github.com/shakehall/shakehall/internal/protocol"
)

// answerEvery is a little under the second after which a phone repeats its total. Answering
// every total would double the work of a race.
const answerEvery = 900 * time.Millisecond

// Phone is what one socket has been told of a race. The zero value is ready.
type Phone struct {
	told   protocol.RaceProgress
	toldAt time.Time
}

// Count takes a guest's total, and returns the answer if one is due. It calls no store. A total
// for any race but the running one is ignored, because it has only come late.
func (s *Service) Count(guest ledger.Player, total protocol.RaceTotal, phone *Phone) (answer protocol.RaceProgress, due bool) {
	b, now := s.boardOf(s.Journal.SharedEvent()), time.Now()
	if b == nil || b.race.ID != total.ID {
		return answer, false
	}
	b.count(guest, total.Count, now)
	if now.Sub(phone.toldAt) < answerEvery {
		return answer, false
	}
	answer.Type, answer.ID = protocol.TypeRace, b.race.ID
	if answer.RacePlace, answer.Players = b.place(guest.Serial); answer == phone.told {
		return answer, false
	}
	phone.told, phone.toldAt = answer, now
	answer.Now = b.clock(now)
	return answer, true
}

var errRacing = protocol.Refuse(protocol.NotOpen, "racing", "a race is on, and shakes make no matches until its time is up")

// AllowShake refuses to start a wait from a race's countdown until its time is up.
func (s *Service) AllowShake() error {
	if b := s.boardOf(s.Journal.SharedEvent()); b != nil && !b.isTimeUp(time.Now()) {
		return errRacing
	}
	return nil
}

// StatePart reads what the states of some guests say of a race that is running or has just
// finished, and returns the function that fills it in. Without such a race it calls no store.
func (s *Service) StatePart(ctx context.Context, event ledger.Event, guests []ledger.Guest) (func(ledger.Guest, *protocol.State), error) {
	b := s.boardOf(&event)
	if b == nil && !s.isRecent(event.Race.V) {
		return func(ledger.Guest, *protocol.State) {}, nil
	}
	race, err := s.Ledger.Race(ctx, event.Race.V.ID)
	var players map[int64]ledger.RacePlayer
	switch {
	case err != nil:
	case b != nil:
		race.Status = protocol.RaceRunning // The row may be newer than the event, and so than the state's tickets.
	default:
		players, err = s.Ledger.RacePlayersBySerial(ctx, race, lists.Map(guests, func(g ledger.Guest) int64 { return g.Serial }))
	}
	return func(guest ledger.Guest, state *protocol.State) {
		p := players[guest.Serial]
		state.Race = &protocol.GuestRace{
			RaceInfo: describe(race, b), RacePlace: protocol.RacePlace{Count: p.Score, Rank: p.Place, TeamRank: p.TeamPlace}, Reward: p.Reward,
		}
		if b != nil {
			state.Race.RacePlace, _ = b.place(guest.Serial)
		}
	}, err
}
