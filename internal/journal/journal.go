// Package journal joins Redis to the ledger. Scripts append what they change to
// a Stream; this package moves it into SQL in order, lets callers wait for that,
// and rebuilds Redis from SQL whenever the two disagree.
//
// A caller runs its script, calls Sync, and then reads its answer from the
// ledger. What is not there by then never happened.
package journal

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/shakehall/shakehall/internal/batch"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/metrics"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/redisstore"
	"github.com/shakehall/shakehall/internal/supervise"
)

const (
	checkClosedEvery = 5 * time.Second
	retryAfter       = 50 * time.Millisecond
)

// StoreTimeout is how long a guest's request waits for Redis or SQL before it is
// answered with unavailable.
const StoreTimeout = 5 * time.Second

// ErrEventClosed means that the event is closed and lives in the ledger alone.
var ErrEventClosed = errors.New("the event is closed")

// Config is what a Journal works with.
type Config struct {
	Ledger *ledger.EventStore
	Redis  redisstore.Keyspace
	// Kinds are the kinds of entry that other packages' scripts append.
	Kinds []Kind
	// Effect returns the call that applies an action to Redis. Its script must end
	// with journal.act.
	Effect     func(ledger.Action) redisstore.Call
	Now        func() time.Time
	Log        *slog.Logger
	Metrics    *metrics.Set
	Supervisor supervise.Supervisor
}

// Journal is one node's handle on one event's journal.
type Journal struct {
	config  Config
	event   atomic.Pointer[ledger.Event]
	changed batch.Signal
	// acted is closed, and replaced, when the event's revision changes.
	acted atomic.Pointer[chan struct{}]
	// caughtUp is when the last check that succeeded began.
	caughtUp atomic.Pointer[time.Time]
	heard    atomic.Pointer[notice]
	// hasLoaded is set once a check has succeeded, and rebuilding while any node rebuilds.
	hasLoaded, rebuilding atomic.Bool
	paused                atomic.Bool
	resumed               batch.Signal
	// checks is the only place where this node moves entries or rebuilds, so
	// all who wait at the same time share one SQL commit.
	checks *batch.Queue[request, *ledger.Event]
	// acting keeps this node's actions from invalidating one another.
	acting chan struct{}
}

// request asks for a check. own is what StartSync was given.
type request struct {
	reset bool
	own   []Entry
}

// New makes a journal for the event. Nothing happens until Run is called.
func New(config Config, event ledger.Event) *Journal {
	config.Kinds = append([]Kind{actionKind}, config.Kinds...)
	j := &Journal{config: config, changed: batch.NewSignal(), resumed: batch.NewSignal(), acting: make(chan struct{}, 1)}
	j.event.Store(&event)
	j.acted.Store(new(make(chan struct{})))
	j.caughtUp.Store(new(time.Now()))
	j.checks = batch.New(j.catchUp)
	return j
}

// Run keeps the ledger up to date until ctx ends or the event is deleted, in
// which case it returns ledger.ErrEventDeleted.
func (j *Journal) Run(ctx context.Context) error {
	var worker sync.WaitGroup
	defer worker.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	worker.Go(func() { j.config.Supervisor.Loop(ctx, "journal", j.checks.Run) })

	for failing := false; ; {
		_, err := j.checks.Do(ctx, request{})
		switch {
		case errors.Is(err, ledger.ErrEventDeleted):
			return err
		case ctx.Err() != nil:
			return nil
		case errors.Is(err, errRebuilding):
		case err != nil && !failing:
			j.config.Log.Error("the journal cannot be committed; draws wait", "error", err)
			failing = true
		case err == nil && failing:
			j.config.Log.Info("the journal is being committed again")
			failing = false
		}
		pause := untilNextCheck(j.config.Now())
		if j.Event().Status == protocol.Closed {
			pause = checkClosedEvery
		}
		j.awaitNextCheck(ctx, pause)
	}
}

// untilNextCheck is at most 0.5 s. That is the longest that an entry stays outside
// SQL if nobody waits for it, and that this node is unaware of another node's change.
// Windows close on the second, so no check starts in the first 300 ms of any second, when
// matches are being pushed.
// The jitter keeps nodes from all reading the same entries.
func untilNextCheck(now time.Time) time.Duration {
	const first, every, jitter = 300 * time.Millisecond, 300 * time.Millisecond, 80 * time.Millisecond
	into := time.Duration(now.Nanosecond())
	next := first
	for next <= into {
		next += every
	}
	if next >= time.Second {
		next = time.Second + first
	}
	return next - into + rand.N(jitter)
}

// Event is the event's row as this node last saw it.
func (j *Journal) Event() ledger.Event { return *j.event.Load() }

// SharedEvent is Event without the copy, and must not be changed. It is for a socket's
// reader, whose small stack a copy would double.
func (j *Journal) SharedEvent() *ledger.Event { return j.event.Load() }

// Settings are the event's settings as this node last saw them.
func (j *Journal) Settings() protocol.Settings { return j.event.Load().Settings.V }

// Lag is the greatest age that an entry outside the ledger can have.
func (j *Journal) Lag() time.Duration {
	if j.Event().Status == protocol.Closed {
		return 0
	}
	return time.Since(*j.caughtUp.Load())
}

// HasLoaded reports whether this node has found the event whole in Redis, or closed.
func (j *Journal) HasLoaded() bool { return j.hasLoaded.Load() }

// IsRebuilding reports whether this node or another is loading the event into Redis.
func (j *Journal) IsRebuilding() bool { return j.rebuilding.Load() }

// Changed is notified when the event's version or epoch has changed.
func (j *Journal) Changed() batch.Signal { return j.changed }

// Watch is Event, with a channel that is closed once this node has seen a later action.
func (j *Journal) Watch() (ledger.Event, <-chan struct{}) {
	acted := *j.acted.Load() // It is read first, so that no action falls between the two.
	return j.Event(), acted
}

func (j *Journal) observe(event ledger.Event) {
	old := j.event.Swap(&event)
	if old.Version != event.Version || old.Epoch != event.Epoch {
		j.changed.Notify()
	}
	if old.Revision != event.Revision {
		close(*j.acted.Swap(new(make(chan struct{}))))
	}
}

// Sync returns once every entry appended before the call is either committed
// or lost for good. While a store is down it keeps trying until ctx ends.
func (j *Journal) Sync(ctx context.Context) (ledger.Event, error) { return j.await(ctx, request{}) }

// Reset clears a rehearsal from the ledger and rebuilds Redis from what is left.
// An event that has been closed is open again afterwards.
func (j *Journal) Reset(ctx context.Context) error {
	_, err := j.await(ctx, request{reset: true})
	return err
}

func (j *Journal) await(ctx context.Context, r request) (ledger.Event, error) {
	for {
		switch synced, err := j.checks.Do(ctx, r); {
		case err == nil:
			return *synced, nil
		case errors.Is(err, ledger.ErrEventDeleted), errors.Is(err, batch.ErrStopped):
			return ledger.Event{}, err
		case !batch.Sleep(ctx, retryAfter):
			return ledger.Event{}, fmt.Errorf("wait for the ledger: %w", err)
		}
	}
}

// NoteNotice records that a pass has published the n-th notice of an epoch. Guests may
// be told of it before it is in the ledger, so a Redis without it must not go on.
// One goroutine calls this, with notices in their order.
func (j *Journal) NoteNotice(epoch, n int64) { j.heard.Store(&notice{epoch, n}) }

type notice struct{ epoch, n int64 }

func (j *Journal) loaded(event ledger.Event) redisstore.LoadedKeyspace {
	var notices int64
	if last := j.heard.Load(); last != nil && last.epoch == event.Epoch {
		notices = last.n
	}
	return j.config.Redis.At(event.Epoch).After(event.Cursor, notices)
}

// RebuildIfDamaged has the event rebuilt if err says that Redis holds a damaged value.
// It returns err. It is for reads that do not go through Do.
func (j *Journal) RebuildIfDamaged(ctx context.Context, err error) error {
	return j.discardIfDamaged(ctx, j.loaded(j.Event()), err)
}

// Do calls run with the event's current keyspace, and again after a rebuild if the
// marker was missing. It needs SQL only in that case. If run meets a damaged value,
// Do fails and the event is rebuilt.
func (j *Journal) Do(ctx context.Context, run func(redisstore.LoadedKeyspace) error) error {
	for event := j.Event(); event.FreedAt == 0; {
		loaded := j.loaded(event)
		err := run(loaded)
		if !errors.Is(err, redisstore.ErrNoMarker) {
			return j.discardIfDamaged(ctx, loaded, err)
		}
		if event.Status == protocol.Closed {
			break
		}
		if event, err = j.Sync(ctx); err != nil {
			return err
		}
	}
	return ErrEventClosed
}
