package server

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/shakehall/shakehall/internal/metrics"
)

const (
	// maxQueued messages is far more than a guest can be owed. A reader that
	// falls this far behind is dropped, and gets its state when it returns.
	maxQueued    = 1024
	writeTimeout = 10 * time.Second
	// closeGrace is how long a peer has to answer a close frame. Closing the
	// connection at once could destroy messages that it has not read yet.
	closeGrace = time.Second
)

// socket is the writing half of a connection. An idle one has no writer
// goroutine and no write buffer: both are borrowed while there is something to send.
type socket struct {
	conn *websocket.Conn

	mu      sync.Mutex
	queue   []any
	writing bool
	closing bool
}

// Queued beside messages, to keep their order.
type (
	pingFrame  struct{}
	closeFrame []byte
)

// Send queues a message. It never waits for the peer.
func (s *socket) Send(message any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closing {
		return
	}
	if len(s.queue) >= maxQueued {
		metrics.DroppedSlowReader.Inc()
		s.queue, s.closing = nil, true
		go s.drop() // Closing a TLS connection can block.
		return
	}
	_, s.closing = message.(closeFrame)
	s.queue = append(s.queue, message)
	if !s.writing {
		s.writing = true
		go s.flush()
	}
}

// Close ends the connection after the messages that are queued.
func (s *socket) Close(code int, reason string) {
	s.Send(closeFrame(websocket.FormatCloseMessage(code, reason)))
}

func (s *socket) isClosing() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.closing
}

// drop closes the connection at once, which also ends its reader.
func (s *socket) drop() { _ = s.conn.Close() }

func (s *socket) flush() {
	for {
		s.mu.Lock()
		queue := s.queue
		s.queue, s.writing = nil, len(queue) > 0
		s.mu.Unlock()
		if len(queue) == 0 {
			return
		}
		for _, message := range queue {
			if err := s.write(message); err != nil {
				if isTimeout(err) {
					metrics.DroppedSlowReader.Inc()
				}
				s.drop()
				break
			}
		}
	}
}

func (s *socket) write(message any) error {
	deadline := time.Now().Add(writeTimeout)
	switch message := message.(type) {
	case pingFrame:
		return s.conn.WriteControl(websocket.PingMessage, nil, deadline)
	case closeFrame:
		time.AfterFunc(closeGrace, s.drop)
		return s.conn.WriteControl(websocket.CloseMessage, message, deadline)
	}
	frame, err := json.Marshal(message)
	if err != nil {
		return err
	}
	_ = s.conn.SetWriteDeadline(deadline) // It only stores the time.
	return s.conn.WriteMessage(websocket.TextMessage, frame)
}

func isTimeout(err error) bool {
	cause, ok := errors.AsType[net.Error](err)
	return ok && cause.Timeout()
}

// sockets is all the sockets of a node.
type sockets struct {
	mu        sync.Mutex
	open      map[*socket]struct{}
	strangers int
	closed    bool
	readers   sync.WaitGroup
}

// admit registers a socket as a stranger, if there is room for one.
func (all *sockets) admit(s *socket, maxStrangers int) bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.closed || all.strangers >= maxStrangers {
		return false
	}
	all.open[s] = struct{}{}
	metrics.Sockets.Inc()
	all.strangers++
	all.readers.Add(1)
	return true
}

// acquaint must be called once for each admitted socket, when it has said hello
// or never will.
func (all *sockets) acquaint() {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.strangers--
}

func (all *sockets) remove(s *socket) {
	all.mu.Lock()
	defer all.mu.Unlock()
	delete(all.open, s)
	metrics.Sockets.Dec()
	all.readers.Done()
}

func (all *sockets) closeAll(ctx context.Context) {
	each := func(do func(*socket)) {
		all.mu.Lock()
		defer all.mu.Unlock()
		all.closed = true
		for s := range all.open {
			do(s)
		}
	}
	each(func(s *socket) { s.Close(websocket.CloseServiceRestart, "the server is stopping") })
	defer context.AfterFunc(ctx, func() { each(func(s *socket) { go s.drop() }) })()
	all.readers.Wait()
}
