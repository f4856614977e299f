package server

import (
	linked "container/list"
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/shakehall/shakehall/internal/metrics"
)

const (
	stopping     = "the server is stopping"
	timeForHello = time.Second
)

type anonymousSocket struct {
	socket *socket
	since  time.Time
}

// sockets is all the sockets of a node.
type sockets struct {
	maxAnonymous int
	checkEvery   time.Duration
	metrics      *metrics.Set

	mu sync.Mutex
	// anonymous lists the sockets that have not said hello, oldest first. open has every
	// socket, with its place in that list if it has one.
	anonymous linked.List
	open      map[*socket]*linked.Element
	// handshakes counts the sockets that have a place, and may not be in open yet.
	handshakes int
	// checkDue means that the timer of checkLiveness is running.
	checkDue bool
	closed   bool
	readers  sync.WaitGroup
}

func newSockets(maxAnonymous int, heartbeat time.Duration, counters *metrics.Set) *sockets {
	return &sockets{maxAnonymous: maxAnonymous, checkEvery: heartbeat / checksPerHeartbeat, metrics: counters, open: map[*socket]*linked.Element{}}
}

// beginHandshake reserves a place among limit sockets, where 0 is any number. A full
// node drops a socket that has had time to say hello, so that idle ones lock nobody out.
func (all *sockets) beginHandshake(limit int) bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	if limit > 0 && len(all.open)+all.handshakes >= limit {
		oldest := all.anonymous.Front()
		if oldest == nil || time.Since(oldest.Value.(anonymousSocket).since) < timeForHello {
			return false
		}
		idle := oldest.Value.(anonymousSocket).socket
		all.unlistAnonymous(idle)
		all.metrics.CountDropped(metrics.NoRoom)
		go idle.drop() // Closing a TLS connection can block.
	}
	all.handshakes++
	return true
}

func (all *sockets) endHandshake() {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.handshakes--
}

// add registers a socket as anonymous, unless the node is stopping.
func (all *sockets) add(s *socket) bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.closed {
		return false
	}
	all.metrics.Sockets.Inc()
	all.readers.Add(1)
	all.listAnonymous(s)
	all.scheduleCheck()
	return true
}

// markSignedIn takes a socket off the anonymous list, and markAnonymous puts it back.
func (all *sockets) markSignedIn(s *socket) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.unlistAnonymous(s)
}

func (all *sockets) markAnonymous(s *socket) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.listAnonymous(s)
}

func (all *sockets) remove(s *socket) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.unlistAnonymous(s)
	delete(all.open, s)
	all.metrics.Sockets.Dec()
	all.readers.Done()
}

// listAnonymous closes the oldest anonymous socket if the list is full. A guest says
// hello at once, so refusing the newest would let idle sockets lock all guests out.
func (all *sockets) listAnonymous(s *socket) {
	if all.anonymous.Len() >= all.maxAnonymous {
		oldest := all.anonymous.Front().Value.(anonymousSocket).socket
		all.unlistAnonymous(oldest)
		all.metrics.CountDropped(metrics.NoRoom)
		oldest.Close(websocket.CloseTryAgainLater, fmt.Sprintf("at most %d sockets may be waiting to say hello", all.maxAnonymous))
	}
	all.open[s] = all.anonymous.PushBack(anonymousSocket{s, time.Now()})
}

func (all *sockets) unlistAnonymous(s *socket) {
	if place := all.open[s]; place != nil {
		all.anonymous.Remove(place)
		all.open[s] = nil
	}
}

func (all *sockets) closeAll(ctx context.Context) {
	forEach := func(do func(*socket)) {
		all.mu.Lock()
		defer all.mu.Unlock()
		all.closed = true
		for s := range all.open {
			do(s)
		}
	}
	forEach(func(s *socket) { s.Close(websocket.CloseServiceRestart, stopping) })
	// Closing a TLS connection can block.
	defer context.AfterFunc(ctx, func() { forEach(func(s *socket) { go s.drop() }) })()
	all.readers.Wait()
}
