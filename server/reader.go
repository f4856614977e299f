package server

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/shakehall/shakehall/internal/metrics"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/refusal"
)

const (
	maxMessageBytes = 4 << 10
	// readBufferBytes holds any message but a hello. Every socket keeps one.
	readBufferBytes = 128
)

var (
	errBinary    = protocol.Errorf(protocol.BadMessage, "messages are text frames")
	writeBuffers sync.Pool
)

func (s *Server) serveSocket(w http.ResponseWriter, request *http.Request) {
	if err := s.admitSocket(request); err != nil {
		w.Header().Set("Connection", "close")
		s.writeError(w, request, err)
		return
	}
	defer s.sockets.endHandshake()
	upgrader := websocket.Upgrader{
		HandshakeTimeout: writeTimeout, ReadBufferSize: readBufferBytes, WriteBufferPool: &writeBuffers,
		CheckOrigin: func(*http.Request) bool { return true }, // admitSocket has done that.
	}
	r := &reader{socket: socket{server: s}}
	var err error
	if r.socket.conn, err = upgrader.Upgrade(meteredHijacker{w, r}, request, nil); err != nil {
		return // Upgrade has answered.
	}
	if !s.sockets.add(&r.socket) {
		r.socket.Close(websocket.CloseServiceRestart, stopping)
		return
	}
	r.start()
}

// admitSocket says why a handshake is refused. Otherwise the caller must call endHandshake.
func (s *Server) admitSocket(request *http.Request) error {
	if !s.origins.allows(request) {
		return s.origins.refuse(request)
	}
	if limit := s.config.MaxSockets; !s.sockets.beginHandshake(limit) {
		full := protocol.Errorf(protocol.Unavailable, "this node has its %d sockets", limit)
		s.metrics.CountDropped(metrics.NodeFull)
		s.fullLog.Warn(full)
		return full
	}
	return nil
}

// reader is the reading half of a connection. It holds its parts by value, so that a
// message finds them all in a few lines of the processor's cache.
type reader struct {
	metered meteredConn
	socket  socket
	// session is nil until the guest has said hello. Until then, traffic counts the bytes
	// and helloTimer limits the wait.
	session    *session
	traffic    int
	helloTimer *time.Timer
}

func (r *reader) start() {
	conn, timeout := r.socket.conn, r.socket.server.config.HelloTimeout
	conn.SetReadLimit(maxMessageBytes)
	answerPing := conn.PingHandler()
	conn.SetPingHandler(func(text string) error { return cmp.Or(r.countTraffic(frameCost), answerPing(text)) })
	conn.SetPongHandler(func(string) error {
		r.socket.noteHeard()
		return r.countTraffic(frameCost)
	})
	r.helloTimer = time.AfterFunc(timeout, func() {
		r.socket.server.metrics.CountDropped(metrics.NoHello)
		r.socket.Close(websocket.ClosePolicyViolation, fmt.Sprintf("no hello within %v", timeout))
	})
	go r.run() // A new goroutine lets the request's stack and buffers be freed.
}

// run reads until the connection ends. Decoding JSON doubles a goroutine's stack, which
// an idle socket would hold for hours, so after that a new goroutine takes over.
func (r *reader) run() {
	err := r.socket.server.supervisor.Call("socket reader", func() (err error) {
		for decoded := false; !decoded && err == nil; {
			var kind int
			var message io.Reader
			// An idle socket waits here, with as little on its stack as possible. The garbage
			// collector scans all of that, and lets the heap grow by as much.
			if kind, message, err = r.socket.conn.NextReader(); err == nil {
				decoded, err = r.readMessage(kind, message)
			}
		}
		return err
	})
	if err == nil {
		go r.run()
		return
	}
	r.explainEnd(err)
	if r.session != nil {
		r.session.close()
	} else {
		r.helloTimer.Stop()
	}
	r.socket.drop()
	r.socket.server.sockets.remove(&r.socket)
}

// explainEnd counts why the reading has ended, and tells the peer if it was at fault.
func (r *reader) explainEnd(err error) {
	switch flood := refusal.Of(err); {
	case flood != nil:
		if !r.socket.isClosing() {
			r.socket.server.metrics.CountDropped(metrics.Flood)
		}
		r.socket.Close(websocket.ClosePolicyViolation, flood.Message)
		drain(r.socket.conn)
	case errors.Is(err, websocket.ErrReadLimit): // The library has sent the close frame.
		r.socket.server.metrics.CountDropped(metrics.Oversized)
		drain(r.socket.conn)
	}
}

// readMessage handles one message, and reports whether it had to decode JSON.
func (r *reader) readMessage(kind int, message io.Reader) (decoded bool, err error) {
	r.socket.noteHeard()
	frame := borrowBuffer()
	defer buffers.Put(frame)
	if _, err := frame.ReadFrom(message); err != nil {
		return false, err
	}
	if err := r.countTraffic(frameCost); err != nil || r.socket.isClosing() {
		return false, err
	}

	var invalid error
	request, plain := protocol.ReadPlainRequest(frame.Bytes())
	if !plain {
		request, invalid = protocol.DecodeRequest(frame.Bytes())
	}
	if kind != websocket.TextMessage {
		invalid = errBinary
	}
	r.answer(request, invalid)
	return !plain, nil
}

// answer handles a request, or refuses it with err. A bad request counts against the
// guest's rate like any other.
func (r *reader) answer(request protocol.Request, err error) {
	if r.session != nil {
		err = cmp.Or(r.session.allowance.AllowMessage(), err)
	}
	if err == nil {
		err = r.handle(request)
	}
	if err != nil {
		refused := cmp.Or(refusal.Of(err), refusal.ErrUnavailable)
		r.socket.Send(request.Refuse(refused))
		if refused.Code == protocol.Unauthorized {
			r.socket.Close(protocol.CloseUnauthorized, string(refused.Code))
		}
	}
}

func (r *reader) handle(request protocol.Request) (err error) {
	switch {
	case r.session == nil && request.Type == protocol.TypeHello:
		err = r.hello(request.Token)
	case r.session == nil:
		err = protocol.Errorf(protocol.Unauthorized, "the first message must be hello")
	case request.Type == protocol.TypeHello:
		err = r.session.helloAgain(request.Token)
	case request.Type == protocol.TypeShake:
		err = r.session.shake(request)
	case request.Type == protocol.TypeDraw:
		r.session.draw(request, r.socket.server.supervisor)
	case request.Type == protocol.TypeRace:
		r.session.race(request.Total, &r.socket)
	default:
		r.socket.Send(protocol.Signal{Type: protocol.TypePong})
	}
	return err
}

func (r *reader) hello(token string) (err error) {
	// While the stores work on this socket's state, newer sockets must not push it out.
	r.socket.server.sockets.markSignedIn(&r.socket)
	if r.session, err = openSession(r.socket.server.config.Service, token, &r.socket); err != nil {
		r.socket.server.sockets.markAnonymous(&r.socket)
		return err
	}
	r.helloTimer.Stop()
	r.helloTimer = nil
	r.socket.startPings()
	return nil
}
