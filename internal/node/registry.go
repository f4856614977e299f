package node

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/shakehall/shakehall/internal/batch"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/refusal"
)

// unloadAfter is longer than any request can take.
const unloadAfter = 15 * time.Minute

// Event returns the event with this id, and wakes it or starts serving it if need be.
func (n *Node) Event(ctx context.Context, id string) (*Instance, error) {
	e, err := n.find(ctx, id)
	if err == nil {
		n.wake(ctx, e)
	}
	return e, err
}

// find is Event for the node's own jobs, which must let the event sleep.
func (n *Node) find(ctx context.Context, id string) (*Instance, error) {
	if e := n.use(id); e != nil {
		return e, nil
	}
	if !protocol.IsEventID(id) {
		return nil, refusal.ErrNoEvent
	}
	event, err := n.config.Ledger.Event(ctx, id)
	if err != nil {
		return nil, refusal.IfMissing(err, "event")
	}
	return n.load(event)
}

// CreateEvent adds an event, and starts serving it.
func (n *Node) CreateEvent(ctx context.Context, spec protocol.EventSpec) (*Instance, error) {
	event, err := n.Catalog.Create(ctx, spec)
	if err != nil {
		return nil, err
	}
	// Another key means a deleted event that had the same id. Its instance stops by itself.
	if old := n.use(event.ID); old != nil && old.Journal.Event().Key != event.Key {
		n.forget(old)
	}
	return n.load(event)
}

// DeleteEvent removes an event and all its data. confirm must be its id. Other nodes
// stop serving it when their journals find it gone.
func (n *Node) DeleteEvent(ctx context.Context, e *Instance, confirm string) error {
	if err := e.Lifecycle.Delete(ctx, confirm); err != nil {
		return err
	}
	n.forget(e)
	return nil
}

// use returns nil if the event is not loaded.
func (n *Node) use(id string) *Instance {
	n.mu.Lock()
	defer n.mu.Unlock()
	e := n.instances[id]
	if e != nil {
		e.lastUsed = time.Now()
	}
	return e
}

// load starts an instance for the event, unless one is running under its id. It never
// replaces one, because the event may have been deleted since its row was read.
func (n *Node) load(event ledger.Event) (*Instance, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.lifetime.Err() != nil {
		return nil, batch.ErrStopped
	}
	if e := n.instances[event.ID]; e != nil {
		return e, nil
	}
	e := newInstance(n.config, event)
	ctx, stop := context.WithCancel(n.lifetime)
	n.instances[event.ID], e.stop, e.lastUsed = e, stop, time.Now()
	n.running.Go(func() {
		defer stop()
		err := e.run(ctx)
		n.forget(e)
		n.mu.Lock()
		defer n.mu.Unlock()
		n.unsaved = cmp.Or(n.unsaved, err)
	})
	return e, nil
}

// loadRunningEvents loads every event that is not closed, so that passes, journals and
// schedules go on, whichever nodes are left. It also loads those whose webhook has a backlog.
// The same query wakes the sleeping events whose row has changed.
func (n *Node) loadRunningEvents(ctx context.Context) error {
	summaries, err := n.config.Ledger.EventsToServe(ctx)
	if err != nil {
		return err
	}
	listed := make(map[string]ledger.EventSummary, len(summaries))
	for _, summary := range summaries {
		listed[summary.ID] = summary
		if _, failure := n.find(ctx, summary.ID); refusal.Of(failure) == nil {
			err = errors.Join(err, failure)
		}
	}
	for _, e := range n.loaded() {
		// A running event that is not listed has been closed or deleted.
		summary, isListed := listed[e.ID]
		if event := e.Journal.Event(); (isListed || event.Status != protocol.Closed) && !summary.Describes(event) {
			e.sleeper.wakeBriefly()
			if event.Status == protocol.Closed { // Its journal is seldom checked, and it may have been reset.
				e.Journal.Resume()
			}
		}
	}
	return err
}

func (n *Node) loaded() []*Instance {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Collect(maps.Values(n.instances))
}

// forget wakes the instance, whose journal then finds the event gone.
func (n *Node) forget(e *Instance) {
	e.sleeper.wake()
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.instances[e.ID] == e {
		delete(n.instances, e.ID)
	}
}

// unloadIdle stops serving closed events until someone asks for them again.
func (n *Node) unloadIdle(now time.Time) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for id, e := range n.instances {
		if e.Journal.Event().ClosedAt != 0 && now.Sub(e.lastUsed) > unloadAfter && e.Hub.Online() == 0 {
			delete(n.instances, id)
			e.stop()
		}
	}
}
