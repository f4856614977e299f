package draws

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/shakehall/shakehall/internal/batch"
	"github.com/shakehall/shakehall/internal/journal"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/metrics"
	"github.com/shakehall/shakehall/internal/notices"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/redisstore"
	"github.com/shakehall/shakehall/internal/refusal"
	"github.com/shakehall/shakehall/internal/supervise"
	"github.com/shakehall/shakehall/lottery"
)

const (
	// maxTries allows for a change of round and a rebuild during one draw.
	maxTries = 3
	// gatePace lets a steady stream of draws share script calls and journal entries.
	gatePace = 4 * time.Millisecond
)

// errNotCommitted means that the ledger has no such draw, and that the gate has not
// refused it for good. The round may have changed, or Redis may have lost the draw.
var errNotCommitted = errors.New("the draw did not reach the ledger")

// DrawerConfig is what a Drawer works with.
type DrawerConfig struct {
	Ledger  *ledger.EventStore
	Journal *journal.Journal
	Rounds  *Rounds
	Notices *notices.Relay
	Now     func() time.Time
	Metrics *metrics.Set
	Log     *slog.Logger
}

// Drawer makes guests' own draws.
type Drawer struct {
	config   DrawerConfig
	failures *supervise.LimitedLog
	// Each step has its own queue, so one batch passes the gate while another commits.
	gate    *batch.Queue[*lottery.Attempt, gated]
	results *batch.Queue[gated, batch.Result[protocol.Result]]
}

// gated is an attempt that has been at the gate.
type gated struct {
	*lottery.Attempt
	// verdict is what the gate said during epoch. It is empty if the event is closed.
	verdict lottery.Verdict
	epoch   int64
	// commit is shared by the attempts that passed the gate together.
	commit *journal.Pending
}

// NewDrawer makes a drawer, whose Draw waits until RunGate and RunResults are called.
func NewDrawer(config DrawerConfig) *Drawer {
	d := &Drawer{config: config, failures: &supervise.LimitedLog{
		Log: config.Log, Message: "draws fail, and guests are told to try again", Period: 10 * time.Second,
	}}
	d.gate = batch.New(d.passGate).WithTimeout(journal.StoreTimeout)
	d.gate.Pace, d.gate.Enough, d.gate.Part = gatePace, redisstore.Chunk/2, redisstore.Chunk
	d.results = batch.New(d.awaitResults).WithTimeout(journal.StoreTimeout)
	return d
}

// RunGate serves the first step of Draw until ctx ends.
func (d *Drawer) RunGate(ctx context.Context) { d.gate.Run(ctx) }

// RunResults serves the second step of Draw until ctx ends.
func (d *Drawer) RunResults(ctx context.Context) { d.results.Run(ctx) }

// Draw makes a guest's n-th draw, or returns its result if it has been made. The draw
// goes through passGate and then awaitResults, each time in a batch with others.
//
// The error is always a refusal. It is unavailable if the outcome is unknown.
func (d *Drawer) Draw(ctx context.Context, guest ledger.Player, n int64) (protocol.Result, error) {
	attempt := &lottery.Attempt{Guest: guest, N: n}
	var answer batch.Result[protocol.Result]
	var fault error
	for range maxTries {
		if fault = ctx.Err(); fault == nil {
			answer, fault = batch.Chain(ctx, d.gate, d.results, attempt)
		}
		if fault != nil || !errors.Is(answer.Err, errNotCommitted) {
			break
		}
	}
	if fault == nil && answer.Err == nil {
		return answer.Value, nil
	}

	refused := refusal.Of(answer.Err)
	if refused == nil {
		d.failures.Warn(cmp.Or(fault, answer.Err))
		refused = refusal.ErrUnavailable
	}
	d.config.Metrics.CountRefusedDraw(refused.Code)
	return protocol.Result{}, refused
}

// passGate has Redis check each attempt, and put those that may draw into the journal. It
// starts their commit, so that the ledger need not wait for awaitResults.
func (d *Drawer) passGate(ctx context.Context, attempts []*lottery.Attempt) ([]gated, error) {
	var verdicts []lottery.Verdict
	var entries []journal.Entry
	var epoch int64
	err := d.config.Journal.Do(ctx, func(loaded redisstore.LoadedKeyspace) error {
		round, err := d.config.Rounds.cached(ctx, d.config.Journal.Event().OpenRound, protocol.Open)
		if err != nil {
			return err
		}
		epoch = loaded.Epoch
		verdicts, entries, err = lottery.GateWithEntries(ctx, loaded, round, attempts, d.config.Now())
		return err
	})
	if errors.Is(err, journal.ErrEventClosed) { // The ledger can still answer a repeat.
		verdicts, err = make([]lottery.Verdict, len(attempts)), nil
	}
	if err != nil {
		return nil, fmt.Errorf("pass the gate: %w", err)
	}
	draws, commit := make([]gated, len(attempts)), d.config.Journal.StartSync(entries)
	for i, attempt := range attempts {
		draws[i] = gated{attempt, verdicts[i], epoch, commit}
	}
	return draws, nil
}

// awaitResults waits for the first draw's commit. It then answers, from the ledger (P3), as
// many draws as have committed. Refusals wait too, because already_won and sold_out give a
// result away.
func (d *Drawer) awaitResults(ctx context.Context, draws []gated) ([]batch.Result[protocol.Result], error) {
	if !draws[0].commit.Wait(ctx) {
		event, err := d.config.Journal.Sync(ctx)
		if err != nil {
			return nil, err
		}
		return d.answer(ctx, event, draws)
	}
	if unfinished := slices.IndexFunc(draws, func(draw gated) bool { return !draw.commit.HasSucceeded() }); unfinished >= 0 {
		draws = draws[:unfinished]
	}
	return d.answer(ctx, d.config.Journal.Event(), draws)
}

func (d *Drawer) answer(ctx context.Context, event ledger.Event, draws []gated) ([]batch.Result[protocol.Result], error) {
	answers, err := d.findResults(ctx, event, draws)
	if err != nil {
		return nil, fmt.Errorf("read the results: %w", err)
	}

	committed := make([]notices.Draw, 0, len(draws))
	for i, draw := range draws {
		switch answer := &answers[i]; {
		case answer.Err == nil:
			committed = append(committed, notices.Draw{Guest: draw.Guest.ID, N: draw.N})
		case draw.verdict == "":
			answer.Err = protocol.Refusal(protocol.NotOpen)
		case draw.verdict.IsRefusal() && draw.epoch == event.Epoch: // After a rebuild it may no longer apply.
			answer.Err = protocol.Refusal(protocol.Code(draw.verdict))
		}
	}
	d.config.Notices.DrawsCommitted(committed)
	return answers, nil
}
