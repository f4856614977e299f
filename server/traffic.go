package server

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/gorilla/websocket"

	"github.com/shakehall/shakehall/internal/protocol"
)

const (
	// frameCost is added for each message, ping and pong, whose work does not
	// depend on its size.
	frameCost = 1 << 10
	// anonymousTraffic is enough for a hello and a retry in every half second.
	anonymousTraffic = 32 << 10
	maxDrained       = 16 << 20
)

var errFloodBeforeHello = protocol.Errorf(protocol.RateLimited, "a socket may send %d KiB before its hello", anonymousTraffic>>10)

// countTraffic counts bytes that the peer has sent, and fails if they are a flood.
func (r *reader) countTraffic(bytes int) error {
	if r.session != nil {
		return r.session.allowance.AllowTraffic(bytes)
	}
	if r.traffic += bytes; r.traffic > anonymousTraffic {
		return errFloodBeforeHello
	}
	return nil
}

// meteredConn counts bytes below the WebSocket library, which reads any number
// of empty fragments without returning.
type meteredConn struct {
	net.Conn
	reader *reader
}

func (c *meteredConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if flood := c.reader.countTraffic(n); flood != nil {
		return 0, flood
	}
	return n, err
}

// meteredHijacker hands a meteredConn to the upgrader.
type meteredHijacker struct {
	http.ResponseWriter
	reader *reader
}

func (w meteredHijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(w.ResponseWriter).Hijack()
	w.reader.metered = meteredConn{conn, w.reader}
	return &w.reader.metered, buffers, err
}

// drain discards what a peer still sends after its close frame. Closing with data
// unread resets the connection, and the peer might never see the frame that says why.
func drain(socket *websocket.Conn) {
	conn, end := socket.NetConn().(*meteredConn).Conn, time.Now().Add(closeGrace)
	_ = conn.SetReadDeadline(end)
	if _, err := io.CopyN(io.Discard, conn, maxDrained); err == nil {
		time.Sleep(time.Until(end))
	}
}
