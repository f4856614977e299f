// Package sim plays an event with simulated guests, over real sockets and the
// public protocol alone, and checks the server's promises against what they saw.
package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"github.com/shakehall/shakehall/internal/batch"
	"github.com/shakehall/shakehall/internal/protocol"
)

const (
	defaultPatience = 20 * time.Second
	// restAtMost spreads the shakes over the start of a window, and lets every
	// guest take part in each one.
	restAtMost = time.Second
)

// Config describes a run.
type Config struct {
	URL       string
	HostToken string
	// Event is played as it stands. If it is empty, the run makes and removes
	// an event of its own.
	Event    string
	Guests   int
	Duration time.Duration
	// Patience is how late an answer may be before that is a violation.
	Patience time.Duration
	// Progress, if set, is called a few times a second.
	Progress func(Progress)
}

// Progress is how far a run has come. Played is 0 while guests are joining.
type Progress struct {
	Connected      int
	Played         time.Duration
	Matches, Draws int64
}

// Run plays and checks. An error means that the run could not be carried out.
func Run(ctx context.Context, config Config) (report Report, err error) {
	api := NewAPI(config.URL, config.HostToken, cmp.Or(config.Event, "sim-"+uuid.NewString()[:8]))
	defer api.Close()
	if config.Event == "" {
		if err := api.Create(ctx, "Simulation"); err != nil {
			return report, fmt.Errorf("make an event: %w", err)
		}
		defer func() { err = errors.Join(err, api.Delete(context.WithoutCancel(ctx))) }()
		if err := api.OpenRound(ctx, scarceRound(config.Guests)); err != nil {
			return report, fmt.Errorf("open a round: %w", err)
		}
	}
	if err := api.Call(ctx, http.MethodGet, "", nil, nil); err != nil {
		return report, fmt.Errorf("read the event: %w", err)
	}

	r := &run{config: config, api: api}
	took, err := r.play(ctx)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return report, err
	}
	wins, winsErr := List[protocol.Win](ctx, api, "wins")
	rounds, roundsErr := List[protocol.Round](ctx, api, "rounds")
	if err := cmp.Or(winsErr, roundsErr); err != nil {
		return report, fmt.Errorf("read the wins: %w", err)
	}
	diaries := make([]*diary, len(r.guests))
	for i, guest := range r.guests {
		diaries[i] = &guest.diary
	}
	return newReport(diaries, &r.counters, took, check(diaries, rounds, wins)), nil
}

// scarceRound has a prize that many will roll for, and another that lasts for
// some twenty windows, so that both overselling and steady drawing are tested.
func scarceRound(guests int) protocol.RoundSpec {
	spec := protocol.NewRoundSpec()
	spec.Title, spec.Misses, spec.MaxDraws = "Simulation", 90, 0
	spec.Prizes = []protocol.Prize{
		{Name: "Scarce", Stock: int64(guests/100 + 1), Weight: new(int64(7))},
		{Name: "Plenty", Stock: int64(guests/2 + 1), Weight: new(int64(3))},
	}
	return spec
}

type run struct {
	config    Config
	api       *API
	guests    []*Guest
	counters  counters
	connected atomic.Int64
	started   atomic.Pointer[time.Time]
}

// play connects everyone first, so that joining is not part of the measurement.
func (r *run) play(ctx context.Context) (time.Duration, error) {
	var watching sync.WaitGroup
	defer watching.Wait()
	watch, stop := context.WithCancel(ctx)
	defer stop()
	watching.Go(func() { r.showProgress(watch) })

	err := r.gather(ctx)
	start := time.Now()
	until := start
	if err == nil {
		until = start.Add(r.config.Duration)
		r.started.Store(&start)
	}
	var playing sync.WaitGroup
	for _, guest := range r.guests {
		if guest != nil {
			playing.Go(func() { guest.Play(ctx, until, restAtMost) })
		}
	}
	playing.Wait()
	return time.Since(start), err
}

func (r *run) gather(ctx context.Context) error {
	r.guests = make([]*Guest, r.config.Guests)
	joining, ctx := errgroup.WithContext(ctx)
	joining.SetLimit(parallelRequests)
	for i := 0; i < len(r.guests) && ctx.Err() == nil; i++ {
		joining.Go(func() error {
			guest, err := Join(ctx, r.api, fmt.Sprintf("Bot %d", i+1), fmt.Sprintf("Team %d", i%8+1))
			if err == nil {
				guest.counters, guest.patience = &r.counters, cmp.Or(r.config.Patience, defaultPatience)
				r.guests[i] = guest
				err = guest.connect(ctx)
			}
			if err != nil {
				return fmt.Errorf("connect guest %d: %w", i+1, err)
			}
			r.connected.Add(1)
			return nil
		})
	}
	return joining.Wait()
}

func (r *run) showProgress(ctx context.Context) {
	for r.config.Progress != nil && batch.Sleep(ctx, 250*time.Millisecond) {
		progress := Progress{Connected: int(r.connected.Load()), Matches: r.counters.matched.Load() / 2, Draws: r.counters.draws.Load()}
		if started := r.started.Load(); started != nil {
			progress.Played = time.Since(*started)
		}
		r.config.Progress(progress)
	}
}
