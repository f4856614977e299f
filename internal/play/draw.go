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
	pending := attempts
	for try := 0; try < drawTries && len(pending) > 0; try++ {
		if err := r.tryDraws(ctx, pending, settled); err != nil {
			r.log.Debug("draws are unavailable", "error", err)
			break
		}
		pending = nil
		for _, attempt := range attempts {
			if _, done := settled[attempt.Name()]; !done {
				pending = append(pending, attempt)
			}
		}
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
	synced, err := r.journal.SyncDraws(ctx)
	if err != nil {
		return err
	}
	results, err := r.resultsOf(ctx, synced, attempts)
	if err != nil {
		return err
	}

	for _, attempt := range attempts {
		name := attempt.Name()
		result, committed := results[name]
		switch verdict := verdicts[name]; {
		case committed:
			settled[name] = answer[protocol.Result]{value: result}
		case retired:
			settled[name] = answer[protocol.Result]{err: protocol.Refusal(protocol.NotOpen)}
		case verdict != lottery.Drawn && verdict != lottery.StaleRound && epoch == synced.Epoch:
			settled[name] = answer[protocol.Result]{err: protocol.Refusal(protocol.Code(verdict))}
		}
	}
	r.hub.Drew(ctx, slices.Collect(maps.Keys(results)))
	return nil
}
