package play

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/shakehall/shakehall/internal/hot"
	"github.com/shakehall/shakehall/internal/journal"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/metrics"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/lottery"
)

// drawTries allows for a change of round and a rebuild during one draw.
const drawTries = 3

// Draw makes a guest's n-th draw, or returns its result if it has been made.
func (r *Room) Draw(ctx context.Context, guest ledger.Guest, n int64) (protocol.Result, error) {
	return ask(ctx, r.draws, lottery.Attempt{Guest: guest, N: n})
}

type drawAnswers = map[ledger.DrawName]answer[protocol.Result]

func (r *Room) drawAll(ctx context.Context, attempts []lottery.Attempt) ([]answer[protocol.Result], error) {
	settled := make(drawAnswers, len(attempts))
	pending := slices.Clone(attempts)
	for try := 0; try < drawTries && len(pending) > 0; try++ {
		if err := r.tryDraws(ctx, pending, settled); err != nil {
			r.log.Debug("draws are unavailable", "error", err)
			break
		}
		pending = slices.DeleteFunc(pending, func(a lottery.Attempt) bool {
			_, done := settled[a.Name()]
			return done
		})
	}

	answers := make([]answer[protocol.Result], len(attempts))
	for i, attempt := range attempts {
		var done bool
		if answers[i], done = settled[attempt.Name()]; !done {
			answers[i].err = protocol.Refusal(protocol.Unavailable)
		}
		if refusal := Refusal(answers[i].err); refusal != nil {
			metrics.RefusedDraws.WithLabelValues(string(refusal.Code)).Inc()
		}
	}
	return answers, nil
}

// tryDraws adds to settled the answers that the ledger bears out.
func (r *Room) tryDraws(ctx context.Context, attempts []lottery.Attempt, settled drawAnswers) error {
	var verdicts map[ledger.DrawName]lottery.Verdict
	var epoch int64
	err := r.journal.Do(ctx, func(live hot.Live) error {
		round, err := r.cachedRound(ctx, r.journal.Event().OpenRound, protocol.Open)
		if err == nil {
			epoch = live.Epoch
			verdicts, err = lottery.Gate(ctx, live, round, attempts, r.now())
		}
		return err
	})
	retired := errors.Is(err, journal.ErrRetired)
	if err != nil && !retired {
		return err
	}

	// Refusals wait too: already_won and sold_out would give a result away.
	event, err := r.journal.Sync(ctx)
	if err != nil {
		return err
	}
	names := make([]ledger.DrawName, len(attempts))
	for i, attempt := range attempts {
		names[i] = attempt.Name()
	}
	standings, err := r.book.Standings(ctx, hot.Column(names, func(name ledger.DrawName) string { return name.Guest }))
	if err != nil {
		return err
	}
	results, _, err := r.results(ctx, event, standings, names)
	if err != nil {
		return err
	}

	for _, name := range names {
		result, committed := results[name]
		switch verdict := verdicts[name]; {
		case committed:
			settled[name] = answer[protocol.Result]{value: result}
		case retired:
			settled[name] = answer[protocol.Result]{err: protocol.Refusal(protocol.NotOpen)}
		case verdict != lottery.Drawn && verdict != lottery.StaleRound && epoch == event.Epoch:
			settled[name] = answer[protocol.Result]{err: protocol.Refusal(protocol.Code(verdict))}
		}
	}
	r.hub.Drew(ctx, slices.Collect(maps.Keys(results)))
	return nil
}

// results reads those of the named draws that have committed, and the wins of
// all the guests in standings.
func (r *Room) results(ctx context.Context, event ledger.Event, standings map[string]ledger.Standing, names []ledger.DrawName) (
	map[ledger.DrawName]protocol.Result, map[string]ledger.Win, error,
) {
	// A draw that commits after its standing was read would show the wrong tickets.
	names = slices.DeleteFunc(slices.Clone(names), func(d ledger.DrawName) bool { return d.N < 1 || d.N > standings[d.Guest].Draws })
	draws, err := r.book.Draws(ctx, names)
	if err != nil {
		return nil, nil, err
	}
	rounds, err := r.book.RoundsByID(ctx, hot.Column(names, func(d ledger.DrawName) string { return draws[d].Round }))
	if err != nil {
		return nil, nil, err
	}
	wins, err := r.book.WinsByGuest(ctx, slices.Collect(maps.Keys(standings)))

	results := make(map[ledger.DrawName]protocol.Result, len(draws))
	for name, draw := range draws {
		standing := standings[name.Guest]
		result := protocol.Result{
			Type: protocol.TypeResult, N: draw.N, Round: draw.Round, Outcome: draw.Outcome, Prize: draw.Prize,
			Tickets: standing.Tickets(standing.Balance, event.Gifts),
		}
		if draw.Outcome == protocol.OutcomeWin {
			result.ClaimCode = wins[name.Guest].ClaimCode
		} else {
			result.Consolation = rounds[draw.Round].Spec.V.Consolation
		}
		results[name] = result
	}
	return results, wins, err
}
