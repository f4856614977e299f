package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/shakehall/shakehall/internal/metrics"
	"github.com/shakehall/shakehall/internal/play"
	"github.com/shakehall/shakehall/internal/protocol"
)

const maxMessageBytes = 4 << 10

var writeBuffers sync.Pool

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	upgrader := websocket.Upgrader{
		HandshakeTimeout: writeTimeout, ReadBufferSize: 256, WriteBufferPool: &writeBuffers, CheckOrigin: s.allowsOrigin,
	}
	conn, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered.
	}
	socket := &socket{conn: conn}
	// Browsers cannot read why a handshake failed, so this comes after it.
	if !s.sockets.admit(socket, s.config.MaxStrangers) {
		metrics.DroppedNoRoom.Inc()
		socket.Close(websocket.CloseTryAgainLater, fmt.Sprintf("at most %d sockets may be waiting to say hello", s.config.MaxStrangers))
		return
	}
	// A new goroutine lets go of this one's grown stack, and of the request's buffers.
	go (&conversation{server: s, socket: socket}).run() //nolint:contextcheck // The socket outlives its request.
}

// conversation is the reading half of a connection.
type conversation struct {
	server *Server
	socket *socket
	// session is nil until the guest has said hello.
	session *play.Session
}

func (c *conversation) run() {
	conn, config := c.socket.conn, &c.server.config
	defer c.server.sockets.remove(c.socket)
	defer c.socket.drop()
	conn.SetReadLimit(maxMessageBytes)

	timeout := time.AfterFunc(config.HelloTimeout, func() {
		metrics.DroppedNoHello.Inc()
		c.socket.Close(websocket.ClosePolicyViolation, fmt.Sprintf("no hello within %v", config.HelloTimeout))
	})
	for alive := true; alive && c.session == nil; {
		alive = c.next()
	}
	timeout.Stop()
	c.server.sockets.acquaint()
	if c.session == nil {
		return
	}
	defer c.session.Close()

	// Pings keep proxies from cutting a quiet socket, and pongs show that a
	// phone is still there.
	defer c.keepPinging(config.Heartbeat)()
	heard := func(string) error { return conn.SetReadDeadline(time.Now().Add(config.Heartbeat * 5 / 2)) }
	conn.SetPongHandler(heard)
	for alive := true; alive; {
		alive = heard("") == nil && c.next()
	}
}

func (c *conversation) keepPinging(every time.Duration) (stop func()) {
	var mu sync.Mutex
	var timer *time.Timer
	mu.Lock()
	defer mu.Unlock()
	timer = time.AfterFunc(every, func() {
		mu.Lock()
		defer mu.Unlock()
		if timer != nil {
			c.socket.Send(pingFrame{})
			timer.Reset(every)
		}
	})
	return func() {
		mu.Lock()
		defer mu.Unlock()
		timer.Stop()
		timer = nil
	}
}

// next handles one message, and reports whether the connection is still there.
func (c *conversation) next() bool {
	kind, frame, err := c.socket.conn.ReadMessage()
	switch {
	case errors.Is(err, websocket.ErrReadLimit):
		metrics.DroppedOversized.Inc()
		drain(c.socket.conn.NetConn())
	case isTimeout(err):
		metrics.DroppedSilent.Inc()
	}
	if err != nil || c.socket.isClosing() {
		return err == nil
	}

	request, err := protocol.DecodeRequest(frame)
	if kind != websocket.TextMessage {
		err = protocol.Errorf(protocol.BadMessage, "messages are text frames")
	}
	if c.session != nil {
		err = cmp.Or(c.session.Allow(), err)
	}
	if err == nil {
		err = c.handle(request)
	}
	if err != nil {
		refusal := cmp.Or(play.Refusal(err), protocol.Refusal(protocol.Unavailable))
		c.socket.Send(request.Refuse(refusal))
		if refusal.Code == protocol.Unauthorized {
			c.socket.Close(protocol.CloseUnauthorized, string(refusal.Code))
		}
	}
	return true
}

func (c *conversation) handle(request protocol.Request) (err error) {
	switch {
	case c.session == nil && request.Type == protocol.TypeHello:
		c.session, err = c.server.config.Service.Hello(context.Background(), request.Token, c.socket)
	case c.session == nil:
		err = protocol.Errorf(protocol.Unauthorized, "the first message must be hello")
	case request.Type == protocol.TypeHello:
		err = c.session.HelloAgain(request.Token)
	case request.Type == protocol.TypeShake:
		err = c.session.Shake(request)
	case request.Type == protocol.TypeDraw:
		c.session.Draw(request)
	default:
		c.socket.Send(protocol.Signal{Type: protocol.TypePong})
	}
	return err
}

// drain reads the rest of an oversized message. Closing with data unread resets
// the connection, and the peer might never see the close frame that says why.
func drain(conn net.Conn) {
	_ = conn.SetReadDeadline(time.Now().Add(closeGrace))
	_, _ = io.Copy(io.Discard, conn)
}
