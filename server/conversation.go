package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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
	c := &conversation{server: s}
	conn, err := upgrader.Upgrade(meteredHijacker{w, c.spend}, r, nil)
	if err != nil {
		return // Upgrade has answered.
	}
	c.socket = &socket{conn: conn}
	if !s.sockets.admit(c.socket) {
		c.socket.Close(websocket.CloseServiceRestart, stopping)
		return
	}
	// A new goroutine lets go of this one's grown stack, and of the request's buffers.
	go c.run() //nolint:contextcheck // The socket outlives its request.
}

// conversation is the reading half of a connection.
type conversation struct {
	server *Server
	socket *socket
	// session is nil until the guest has said hello, and spent is the traffic until then.
	session *play.Session
	spent   int
}

func (c *conversation) run() {
	conn, config := c.socket.conn, &c.server.config
	defer c.server.sockets.remove(c.socket)
	defer c.socket.drop()
	conn.SetReadLimit(maxMessageBytes)
	answerPing := conn.PingHandler()
	conn.SetPingHandler(func(text string) error { return cmp.Or(c.spend(frameCost), answerPing(text)) })
	conn.SetPongHandler(func(string) error { return cmp.Or(c.spend(frameCost), c.heard()) })

	timeout := time.AfterFunc(config.HelloTimeout, func() {
		metrics.DroppedNoHello.Inc()
		c.socket.Close(websocket.ClosePolicyViolation, fmt.Sprintf("no hello within %v", config.HelloTimeout))
	})
	for alive := true; alive && c.session == nil; {
		alive = c.next()
	}
	timeout.Stop()
	if c.session == nil {
		return
	}
	defer c.session.Close()

	// Pings keep proxies from cutting a quiet socket, and pongs show that a
	// phone is still there.
	defer c.keepPinging(config.Heartbeat)()
	for alive := true; alive; {
		alive = c.heard() == nil && c.next()
	}
}

// heard gives the peer more time.
func (c *conversation) heard() error {
	return c.socket.conn.SetReadDeadline(time.Now().Add(c.server.config.Heartbeat * 5 / 2))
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
	if err == nil {
		err = c.spend(frameCost)
	}
	if err != nil {
		c.giveUp(err)
		return false
	}
	if c.socket.isClosing() {
		return true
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

// giveUp ends the reading after an error.
func (c *conversation) giveUp(err error) {
	switch flood := play.Refusal(err); {
	case flood != nil:
		if !c.socket.isClosing() {
			metrics.DroppedFlood.Inc()
		}
		c.socket.Close(websocket.ClosePolicyViolation, flood.Message)
		drain(c.socket.conn)
	case errors.Is(err, websocket.ErrReadLimit): // The library has sent the close frame.
		metrics.DroppedOversized.Inc()
		drain(c.socket.conn)
	case isTimeout(err):
		metrics.DroppedSilent.Inc()
	}
}

func (c *conversation) handle(request protocol.Request) (err error) {
	switch {
	case c.session == nil && request.Type == protocol.TypeHello:
		// While the stores work on its state, newer sockets must not push it out.
		c.server.sockets.acquaint(c.socket)
		if c.session, err = c.server.config.Service.Hello(context.Background(), request.Token, c.socket); err != nil {
			c.server.sockets.estrange(c.socket)
		}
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
