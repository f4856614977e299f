// Package baseline holds what Shakehall is compared with.
//
// Its servers take sockets at /ws. They have no ticker: POST /close ends the
// window, and answers with the time at which it did. That spares each trial the
// wait for an edge, and changes nothing about the work that follows.
package baseline

import (
	"encoding/json"
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/shakehall/shakehall/internal/protocol"
)

func routes(sockets http.Handler, closeWindow func() error) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /ws", sockets)
	mux.HandleFunc("POST /close", func(w http.ResponseWriter, _ *http.Request) {
		closed := time.Now()
		if err := closeWindow(); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		_ = json.NewEncoder(w).Encode(closed) // The caller notices a failure.
	})
	return mux
}

// hall is a tuned gorilla server: one fresh goroutine a socket, a small read
// buffer, and pooled write buffers. It believes any token, and has no deadlines,
// pings or write queues, so one stalled phone would hold up a push.
type hall struct {
	onFrame func(*socket, []byte) error

	mu      sync.RWMutex
	sockets map[string]*socket
}

type socket struct {
	guest string

	mu   sync.Mutex
	conn *websocket.Conn
}

var upgrader = websocket.Upgrader{ReadBufferSize: 256, WriteBufferPool: &sync.Pool{}}

func newHall(onFrame func(*socket, []byte) error) *hall {
	return &hall{onFrame: onFrame, sockets: map[string]*socket{}}
}

func (h *hall) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if conn, err := upgrader.Upgrade(w, r, nil); err == nil {
		var hello protocol.Request
		_ = conn.ReadJSON(&hello)        // The next read reports a failure.
		go h.converse(conn, hello.Token) // This lets go of the grown stack, and of the request's buffers.
	}
}

func (h *hall) converse(conn *websocket.Conn, guest string) {
	defer func() { _ = conn.Close() }()
	s := &socket{guest: guest, conn: conn}
	h.mu.Lock()
	h.sockets[s.guest] = s
	h.mu.Unlock()

	for err := s.send([]byte(`{"type":"state"}`)); err == nil; {
		var frame []byte
		if _, frame, err = conn.ReadMessage(); err == nil {
			err = h.onFrame(s, frame)
		}
	}
}

func (s *socket) send(frame []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.conn.WriteMessage(websocket.TextMessage, frame)
}
