package node

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/shakehall/shakehall/internal/batch"
	"github.com/shakehall/shakehall/internal/journal"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/redisstore"
	"github.com/shakehall/shakehall/internal/refusal"
	"github.com/shakehall/shakehall/internal/supervise"
)

func (n *Node) startJobs() {
	n.warnIfTooLarge()
	n.every(time.Second, "schedules", n.tick)
	n.every(shareEvery, "waking", n.shareUse)
	n.every(time.Second, "sleeping", n.putToSleep)
	n.every(time.Second, "inspections", n.inspectSleepers)
	n.every(10*time.Second, "warnings", n.countWarnings)
	n.every(time.Minute, "housekeeping", n.cleanUpNow)
	n.running.Go(func() {
		log := supervise.JobLog{Log: n.config.Log, Job: "listening"}
		n.supervisor().Loop(n.lifetime, log.Job, func(ctx context.Context) {
			n.config.Redis.WatchNotices(ctx, func(err error) { log.Report(ctx, err) })
		})
	})
}

func (n *Node) supervisor() supervise.Supervisor {
	return supervise.Supervisor{Log: n.config.Log, Count: n.config.Metrics.CountPanic}
}

// every repeats a job. It does not use cron, which stalls when the machine's clock is set back.
func (n *Node) every(period time.Duration, name string, job func(context.Context) error) {
	log := supervise.JobLog{Log: n.config.Log, Job: name}
	n.running.Go(func() {
		// Schedules fire on the second, so a job starts just after one.
		for batch.Sleep(n.lifetime, period-time.Duration(n.config.Redis.Now().Nanosecond())%period+time.Millisecond) {
			log.Report(n.lifetime, n.supervisor().Call(name, func() error { return job(n.lifetime) }))
		}
	})
}

// tick only wakes each event's own loop, so one slow schedule delays no other.
func (n *Node) tick(ctx context.Context) error {
	for _, e := range n.loaded() {
		e.tick.Notify()
	}
	n.warnIfTooLarge()
	ctx, cancel := context.WithTimeout(ctx, journal.StoreTimeout)
	defer cancel()
	return n.loadRunningEvents(ctx)
}

// cleanUpNow goes by the earlier of two clocks. An erasure cannot be undone, so one clock
// that is ahead must not be enough.
func (n *Node) cleanUpNow(ctx context.Context) error {
	return n.CleanUp(ctx, slices.MinFunc([]time.Time{time.Now(), n.Catalog.Redis.Now()}, time.Time.Compare))
}

// CleanUp does the housekeeping for closed events and erasures that is due at a time.
// It runs every minute on every node.
func (n *Node) CleanUp(ctx context.Context, now time.Time) error {
	n.unloadIdle(now)
	return errors.Join(n.Catalog.CleanUp(ctx, now), n.finishErasures(ctx, now))
}

func (n *Node) finishErasures(ctx context.Context, now time.Time) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	ids, err := n.config.Ledger.EventsWithErasures(ctx)
	for _, id := range ids {
		e, failure := n.find(ctx, id)
		if failure == nil {
			failure = e.Eraser.Finish(ctx, now)
		}
		if refusal.Of(failure) == nil { // A refusal means that the event has been deleted.
			err = errors.Join(err, failure)
		}
	}
	return err
}

// warnIfTooLarge counts a roster's people too, so that it warns before they come.
func (n *Node) warnIfTooLarge() {
	var guests int64
	for _, e := range n.loaded() {
		if event := e.Journal.Event(); event.Status != protocol.Closed {
			guests += event.Listed
		}
	}
	if n.config.Redis.IsEmbedded() && guests > redisstore.EmbeddedGuests {
		n.warnedOfSize.Do(func() {
			n.config.Log.Warn("there are more guests than the embedded engine is meant for: run Redis, and give --redis",
				"guests", guests, "meant_for", redisstore.EmbeddedGuests)
		})
	}
}
