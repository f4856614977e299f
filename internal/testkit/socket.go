package testkit

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/protocol"
)

// Socket is a client's end of a WebSocket.
type Socket struct {
	*websocket.Conn
	t testing.TB
	// Hello is the state with which the server answered hello.
	Hello protocol.State
}

// Dial opens a socket, and says nothing.
func (c Client) Dial() *Socket {
	c.t.Helper()
	conn, response, err := websocket.DefaultDialer.DialContext(c.t.Context(), "ws"+strings.TrimPrefix(c.URL, "http")+"/ws", nil)
	require.NoError(c.t, err)
	require.NoError(c.t, response.Body.Close())
	c.t.Cleanup(func() { _ = conn.Close() })
	return &Socket{Conn: conn, t: c.t}
}

// Connect opens a socket and says hello.
func (g Guest) Connect() *Socket {
	g.t.Helper()
	s := g.Dial()
	s.Send(Object{"type": "hello", "token": g.Token})
	s.Hello = Next[protocol.State](s, protocol.TypeState)
	return s
}

// Send sends a message as JSON.
func (s *Socket) Send(message any) {
	s.t.Helper()
	require.NoError(s.t, s.WriteJSON(message))
}

// Shake shakes, and requires an acknowledgement.
func (s *Socket) Shake() protocol.Waiting {
	s.t.Helper()
	s.Send(Object{"type": "shake"})
	return Next[protocol.Waiting](s, protocol.TypeWaiting)
}

// Receive returns the next message and its type.
func (s *Socket) Receive() (kind string, frame []byte, err error) {
	if err = s.SetReadDeadline(time.Now().Add(Patience)); err == nil {
		_, frame, err = s.ReadMessage()
	}
	var signal protocol.Signal
	if err == nil {
		err = json.Unmarshal(frame, &signal)
	}
	return signal.Type, frame, err
}

// Next requires that the next message has a type, and decodes it. Since a state
// may come at any time, it passes over those that are not asked for.
func Next[T any](s *Socket, kind string) (message T) {
	s.t.Helper()
	for {
		got, frame, err := s.Receive()
		require.NoError(s.t, err, "while waiting for %s", kind)
		if got != protocol.TypeState || kind == got {
			require.Equal(s.t, kind, got, "%s", frame)
			require.NoError(s.t, json.Unmarshal(frame, &message))
			return message
		}
	}
}

// Match requires that a match comes next.
func (s *Socket) Match() protocol.Match {
	s.t.Helper()
	return Next[protocol.Match](s, protocol.TypeMatch)
}

// Refusal requires that an error comes next.
func (s *Socket) Refusal() protocol.Refused {
	s.t.Helper()
	return Next[protocol.Refused](s, protocol.TypeError)
}

// AwaitState reads states until one is as wanted.
func (s *Socket) AwaitState(wanted func(protocol.State) bool) protocol.State {
	s.t.Helper()
	for {
		if state := Next[protocol.State](s, protocol.TypeState); wanted(state) {
			return state
		}
	}
}

// Quiet requires that the server has nothing but states to send before a pong.
func (s *Socket) Quiet() {
	s.t.Helper()
	s.Send(Object{"type": "ping"})
	Next[protocol.Signal](s, protocol.TypePong)
}

// CloseCode reads until the server closes the socket, and returns its code.
func (s *Socket) CloseCode() int {
	s.t.Helper()
	for {
		if _, _, err := s.Receive(); err != nil {
			var closed *websocket.CloseError
			require.ErrorAs(s.t, err, &closed)
			return closed.Code
		}
	}
}
