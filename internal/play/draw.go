package play

import (
	"context"
	"errors"
	"slices"

	"github.com/shakehall/shakehall/internal/hot"
	"github.com/shakehall/shakehall/internal/hub"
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

// errUnsettled is the answer to a draw that may fare better on another try.
var errUnsettled = protocol.Refusal(protocol.Unavailable)

func (r *Room) drawAll(ctx context.Context, attempts []lottery.Attempt) ([]answer[protocol.Result], error) {
	answers := r.settleDraws(ctx, attempts, drawTries)
	for i := range answers {
		if refusal := Refusal(answers[i].err); refusal != nil {
			metrics.RefusedDraws.WithLabelValues(string(refusal.Code)).Inc()
		}
	}
	return answers, nil
}

func (r *Room) settleDraws(ctx context.Context, attempts []lottery.Attempt, tries int) []answer[protocol.Result] {
	answers, err := r.tryDraws(ctx, attempts)
	if err != nil {
		r.log.Debug("draws are unavailable", "error", err)
		return slices.Repeat([]answer[protocol.Result]{{err: errUnsettled}}, len(attempts))
	}
	var unsettled []int
	for i := range answers {
		if errors.Is(answers[i].err, errUnsettled) {
			unsettled = append(unsettled, i)
		}
	}
	if len(unsettled) > 0 && tries > 1 {
		for j, a := range r.settleDraws(ctx, mapAll(unsettled, func(i int) lottery.Attempt { return attempts[i] }), tries-1) {
			answers[unsettled[j]] = a
		}
	}
	return answers
}

// tryDraws gives only answers that the ledger bears out.
func (r *Room) tryDraws(ctx context.Context, attempts []lottery.Attempt) ([]answer[protocol.Result], error) {
	var verdicts []lottery.Verdict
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
		return nil, err
	}

	// Refusals wait too: already_won and sold_out would give a result away.
	synced, err := r.journal.SyncDraws(ctx)
	if err != nil {
		return nil, err
	}
	answers, err := r.resultsOf(ctx, synced, attempts)
	if err != nil {
		return nil, err
	}

	drew := make([]hub.Drawn, 0, len(attempts))
	for i := range answers {
		switch a := &answers[i]; {
		case a.err == nil:
			drew = append(drew, hub.Drawn{Guest: attempts[i].Guest.ID, N: attempts[i].N})
		case retired:
			a.err = protocol.Refusal(protocol.NotOpen)
		case verdicts[i] != lottery.Drawn && verdicts[i] != lottery.StaleRound && epoch == synced.Epoch:
			a.err = protocol.Refusal(protocol.Code(verdicts[i]))
		}
	}
	r.hub.Drew(ctx, drew)
	return answers, nil
}
