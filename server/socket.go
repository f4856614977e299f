package server

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/shakehall/shakehall/internal/metrics"
	"github.com/shakehall/shakehall/internal/protocol"
)

const (
	// maxQueued messages is far more than a guest can be owed. A reader that
	// falls this far behind is dropped, and gets its state when it returns.
	maxQueued = 1024
	// closeGrace is how long a peer has to answer a close frame. Closing the
	// connection at once could destroy messages that it has not read yet.
	closeGrace = time.Second
	// usualFrameBytes is enough for most states.
	usualFrameBytes = 4 << 10
)

// socket is the writing half of a connection. An idle one has no writer
// goroutine and no write buffer: both are borrowed while there is something to send.
type socket struct {
	conn   *websocket.Conn
	server *Server

	mu       sync.Mutex
	queue    []any
	liveness liveness
	closing  bool
}

// Queued beside messages, to keep their order.
type (
	pingFrame  struct{}
	closeFrame []byte
)

func newCloseFrame(code int, reason string) closeFrame {
	return websocket.FormatCloseMessage(code, reason)
}

// Send queues a message. It never waits for the peer.
func (s *socket) Send(message any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.enqueue(message)
}

// enqueue must be called with the lock held.
func (s *socket) enqueue(message any) {
	if s.closing {
		return
	}
	if len(s.queue) >= maxQueued {
		s.server.metrics.CountDropped(metrics.SlowReader)
		s.queue, message = nil, newCloseFrame(websocket.ClosePolicyViolation, fmt.Sprintf("a socket may fall %d messages behind", maxQueued))
		time.AfterFunc(closeGrace, s.drop) // The writer may be stuck, and never get to that.
	}
	_, s.closing = message.(closeFrame)
	s.queue = append(s.queue, message)
	if !s.liveness.writing {
		s.liveness.writing = true
		s.server.writers.add(s)
	}
}

// Close ends the connection after the messages that are queued.
func (s *socket) Close(code int, reason string) { s.Send(newCloseFrame(code, reason)) }

func (s *socket) isClosing() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.closing
}

// drop closes the connection at once, which also ends its reader.
func (s *socket) drop() { _ = s.conn.Close() }

func (s *socket) flush() {
	for message := s.next(); message != nil; message = s.next() {
		if err := s.server.supervisor.Call("socket writer", func() error { return s.write(message) }); err != nil {
			s.drop()
		}
	}
}

// next takes the first message from the queue, or returns nil and ends the writing.
func (s *socket) next() (message any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.liveness.writing, s.liveness.sinceWrite = len(s.queue) > 0, 0
	if len(s.queue) == 0 {
		s.queue = nil // An idle socket keeps no array.
		return nil
	}
	message, s.queue[0], s.queue = s.queue[0], nil, s.queue[1:]
	return message
}

// write has no deadline, because checkLiveness drops a socket whose write is stuck.
func (s *socket) write(message any) error {
	switch message := message.(type) {
	case pingFrame:
		return s.conn.WriteMessage(websocket.PingMessage, nil)
	case closeFrame:
		time.AfterFunc(closeGrace, s.drop)
		return s.conn.WriteMessage(websocket.CloseMessage, message)
	}
	frame := borrowBuffer()
	defer buffers.Put(frame)
	frame.Grow(usualFrameBytes)
	text, err := protocol.AppendMessage(frame.AvailableBuffer(), message)
	if err != nil {
		return err
	}
	return s.conn.WriteMessage(websocket.TextMessage, text)
}

// buffers hold a message while it is being decoded or written.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func borrowBuffer() *bytes.Buffer {
	buffer := buffers.Get().(*bytes.Buffer)
	buffer.Reset()
	return buffer
}

func isTimeout(err error) bool {
	cause, ok := errors.AsType[net.Error](err)
	return ok && cause.Timeout()
}
