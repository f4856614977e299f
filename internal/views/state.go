package views

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"time"

	"github.com/shakehall/shakehall/internal/batch"
	"github.com/shakehall/shakehall/internal/draws"
	"github.com/shakehall/shakehall/internal/hub"
	"github.com/shakehall/shakehall/internal/journal"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/lists"
	"github.com/shakehall/shakehall/internal/present"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/redisstore"
	"github.com/shakehall/shakehall/internal/refusal"
	"github.com/shakehall/shakehall/matcher"
)

const retryAfter = 200 * time.Millisecond

// StatesConfig is what States works with.
type StatesConfig struct {
	Ledger  *ledger.EventStore
	Redis   redisstore.Keyspace
	Journal *journal.Journal
	Matcher *matcher.Matcher
	Rounds  *draws.Rounds
	Hub     *hub.Hub
	Log     *slog.Logger
	Parts   []StatePart
}

// StatePart is a feature's share of the state. It reads what it needs for a batch of guests,
// and returns the function that fills in one guest's state.
type StatePart func(context.Context, ledger.Event, []ledger.Guest) (func(ledger.Guest, *protocol.State), error)

// States reads the state of one event's guests: all that their phones show.
type States struct {
	config StatesConfig
	queue  *batch.Queue[string, batch.Result[protocol.State]]
}

// NewStates makes a States, whose Get waits until Run is called.
func NewStates(config StatesConfig) *States {
	s := &States{config: config}
	s.queue = batch.New(s.getAll).WithTimeout(journal.StoreTimeout)
	return s
}

// Run serves Get until ctx ends.
func (s *States) Run(ctx context.Context) { s.queue.Run(ctx) }

// Get returns a guest's state, for a client without a socket.
func (s *States) Get(ctx context.Context, guest string) (protocol.State, error) {
	state, err := batch.Get(ctx, s.queue, guest)
	if err != nil || state.Event.Status == protocol.Closed {
		return state, err
	}
	state.Waiting, err = s.config.Matcher.IsWaiting(ctx, s.config.Redis, guest)
	return state, s.config.Journal.RebuildIfDamaged(ctx, err)
}

func (s *States) getAll(ctx context.Context, guests []string) ([]batch.Result[protocol.State], error) {
	snapshots, err := s.read(ctx, guests)
	return lists.Map(guests, func(guest string) batch.Result[protocol.State] {
		if snapshot, exists := snapshots[guest]; exists {
			return batch.Result[protocol.State]{Value: snapshot.State}
		}
		return batch.Result[protocol.State]{Err: refusal.ErrUnauthorized}
	}), err
}

// RunPushes sends states to the sockets that need one, until ctx ends.
func (s *States) RunPushes(ctx context.Context) {
	s.config.Hub.MarkAllStale() // If this is a restart after a panic, some may have been dropped.
	for s.config.Hub.NeedsStates().Wait(ctx) {
		requests := s.config.Hub.TakeStale(redisstore.Chunk)
		if len(requests) == 0 {
			continue
		}
		if err := s.push(ctx, requests); err != nil {
			s.config.Log.Debug("cannot read guests' states", "error", err)
			s.config.Hub.RetryStates(requests)
			batch.Sleep(ctx, retryAfter)
		}
	}
}

func (s *States) push(ctx context.Context, requests []hub.StateRequest) error {
	ctx, cancel := context.WithTimeout(ctx, journal.StoreTimeout)
	defer cancel()
	snapshots, err := s.read(ctx, lists.Map(requests, func(r hub.StateRequest) string { return r.Guest.ID }))
	if err == nil {
		s.config.Hub.SendStates(requests, snapshots)
	}
	return err
}

// read returns the states of those guests who exist, from committed rows alone. A stage
// win is left out until the room has seen it.
func (s *States) read(ctx context.Context, ids []string) (map[string]hub.Snapshot, error) {
	event, err := s.config.Journal.Sync(ctx)
	if err != nil {
		return nil, err
	}
	shared := protocol.State{Type: protocol.TypeState, Event: present.PublicEvent(event)}
	if shared.Round, shared.LastRound, err = s.config.Rounds.Public(ctx, event); err != nil {
		return nil, err
	}
	guests, err := s.config.Ledger.GuestsWithTotals(ctx, ids)
	if err != nil {
		return nil, err
	}
	var rows []ledger.Guest
	var lastDraws []ledger.DrawID
	for _, guest := range guests {
		rows, lastDraws = append(rows, guest.Guest), append(lastDraws, guest.LastDraw())
	}
	fillers := make([]func(ledger.Guest, *protocol.State), len(s.config.Parts))
	for i, part := range s.config.Parts {
		if fillers[i], err = part(ctx, event, rows); err != nil {
			return nil, err
		}
	}
	results, wins, err := draws.ReadResults(ctx, s.config.Ledger, event, guests, lastDraws)
	if err != nil {
		return nil, err
	}
	meetingOf, err := s.readMeetings(ctx, &event, guests)
	if err != nil {
		return nil, err
	}

	snapshots := make(map[string]hub.Snapshot, len(guests))
	for id, guest := range guests {
		state := shared
		state.Guest, state.Matches, state.Draws = guest.Profile(), guest.Matches, guest.Draws
		state.Tickets = guest.Player().Tickets(guest.Balance, event.TicketsForAll)
		if meeting := meetingOf(id, guest.LastMatch); meeting != nil {
			state.Match = &protocol.Match{Type: protocol.TypeMatch, Meeting: *meeting, Tickets: state.Tickets}
		}
		state.Confirmed = meetingOf(id, guest.LastConfirmed)
		if result, drew := results[guest.LastDraw()]; drew {
			state.Result = &result
		}
		revealed := slices.DeleteFunc(wins[id], func(w ledger.Win) bool { return w.Hidden })
		state.Wins, state.Winnable = lists.Map(revealed, present.Win), winnable(shared.Round, guest.Group, revealed)
		if len(revealed) > 0 {
			state.Win = &state.Wins[len(revealed)-1]
		}
		for _, fill := range fillers {
			fill(guest.Guest, &state)
		}
		snapshots[id] = hub.Snapshot{Row: guest.Guest, State: state}
	}
	return snapshots, nil
}

// winnable names the prizes of the open round, if there is one, that a guest is not barred from.
func winnable(round *protocol.Round, group string, wins []ledger.Win) []string {
	names := []string{}
	if round == nil {
		return names
	}
	for _, prize := range round.Prizes {
		scope := round.Scope(round.ID, prize)
		if !prize.Bars(group) && !slices.ContainsFunc(wins, func(w ledger.Win) bool { return w.Scope == scope && !w.Released }) {
			names = append(names, prize.Name)
		}
	}
	return names
}

// readMeetings reads the guests' latest matches, and those that were confirmed last. The
// function that it returns gives nil for any other serial.
func (s *States) readMeetings(ctx context.Context, event *ledger.Event, guests map[string]ledger.GuestWithTotals) (
	func(guest string, serial int64) *protocol.Meeting, error,
) {
	var serials []int64
	for _, guest := range guests {
		serials = append(serials, guest.LastMatch, guest.LastConfirmed)
	}
	matches, err := s.config.Ledger.MatchesBySerial(ctx, slices.DeleteFunc(serials, func(serial int64) bool { return serial == 0 }))
	if err != nil {
		return nil, err
	}
	people, err := guestsIn(ctx, s.config.Ledger, slices.Collect(maps.Values(matches)))
	return func(guest string, serial int64) *protocol.Meeting {
		if match, exists := matches[serial]; exists {
			return new(present.StoredMeeting(event, guest, match, people))
		}
		return nil
	}, err
}
