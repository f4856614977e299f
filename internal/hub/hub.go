// Package hub knows which guests of an event are connected to this node, and what
// their sockets have been told.
//
// A Hub has no goroutine and calls no store. Package shakes tells it what Redis says
// of waits (waits.go), and package views hands it states from the ledger (states.go).
// The two are apart so that connected guests keep matching while SQL is down.
package hub

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/shakehall/shakehall/internal/batch"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/present"
	"github.com/shakehall/shakehall/internal/protocol"
)

// Conn is the writing side of a WebSocket. Its methods must not block.
type Conn interface {
	Send(message any)
	Close(code int, reason string)
}

// Hub is the connected guests of one event.
type Hub struct {
	needsRedis, needsStates batch.Signal

	// mu also guards every Guest and Socket of the hub.
	mu     sync.Mutex
	guests map[string]*Guest
	codes  *present.MeetCodes
	closed bool
	// departed have lost their last socket here, and Redis has not been told.
	departed []string
	// rechecks need their status read from Redis.
	rechecks guestSet
	// stale have a socket that needs its state.
	stale guestSet
}

type guestSet map[*Guest]struct{}

// Guest is a guest with at least one socket on this node. One who leaves and comes
// back is a new Guest.
type Guest struct {
	ID string

	player  ledger.Player
	sockets []*Socket
	left    atomic.Bool
	wait    wait
	// pushes counts the matches and results that were sent. A state that was read
	// before the latest of them would undo it on the phone, and is read again instead.
	pushes int
}

// HasLeft reports whether the guest's last socket has gone.
func (g *Guest) HasLeft() bool { return g.left.Load() }

// Socket is one connection of a guest.
type Socket struct {
	Guest *Guest

	hub        *Hub
	conn       Conn
	generation int64
	// connecting is closed when the socket gets its first state, or is removed.
	connecting chan struct{}
	// active is true from the first state until the socket is removed.
	active atomic.Bool
	stale  bool
	// draws is the highest draw number that this socket has asked for or been told of.
	draws int64
}

// New makes a hub without guests, for the event with this secret.
func New(secret string) *Hub {
	return &Hub{
		codes: present.NewMeetCodes(secret), needsRedis: batch.NewSignal(), needsStates: batch.NewSignal(),
		guests: map[string]*Guest{}, rechecks: guestSet{}, stale: guestSet{},
	}
}

// Online counts the guests who are connected here.
func (h *Hub) Online() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.guests)
}

// Connect adds a socket, and returns when it has been sent its first state.
// generation is that of the guest's token. If the token has been revoked or the guest
// is banned, now or later, the socket is sent a refusal and closed.
func (h *Hub) Connect(ctx context.Context, guest string, generation int64, conn Conn) (*Socket, error) {
	connecting := make(chan struct{})
	socket := &Socket{hub: h, conn: conn, generation: generation, connecting: connecting, stale: true}
	if err := h.add(guest, socket); err != nil {
		return nil, err
	}
	select {
	case <-connecting:
		return socket, nil
	case <-ctx.Done():
		socket.Disconnect()
		return nil, ctx.Err()
	}
}

func (h *Hub) add(guest string, socket *Socket) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		return batch.ErrStopped
	}
	if h.guests[guest] == nil {
		h.guests[guest] = &Guest{ID: guest}
	}
	socket.Guest = h.guests[guest]
	socket.Guest.sockets = append(socket.Guest.sockets, socket)
	h.scheduleRecheck(socket.Guest)
	return nil
}

// Disconnect removes the socket. A guest who has none left stops waiting.
func (s *Socket) Disconnect() {
	s.hub.mu.Lock()
	defer s.hub.mu.Unlock()
	s.hub.remove(s)
}

// Player returns the guest as of their latest state. It reports false if the
// socket has been removed, and must then be ignored.
func (s *Socket) Player() (ledger.Player, bool) {
	s.hub.mu.Lock()
	defer s.hub.mu.Unlock()
	return s.Guest.player, s.active.Load()
}

// IsActive is the second result of Player. It takes no lock.
func (s *Socket) IsActive() bool { return s.active.Load() }

// Players is Socket.Player for many guests, who have all had a state.
func (h *Hub) Players(guests []*Guest, visit func(i int, player *ledger.Player)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for i, g := range guests {
		visit(i, &g.player)
	}
}

// Close closes every socket, and refuses new ones.
func (h *Hub) Close(code int, reason string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closed = true
	for _, g := range h.guests {
		for _, socket := range slices.Clone(g.sockets) {
			socket.conn.Close(code, reason)
			h.remove(socket)
		}
	}
}

func (h *Hub) closeUnauthorized(socket *Socket, refused *protocol.Error) {
	socket.conn.Send(protocol.Request{Type: protocol.TypeHello}.Refuse(refused))
	socket.conn.Close(protocol.CloseUnauthorized, string(protocol.Unauthorized))
	h.remove(socket)
}

func (h *Hub) remove(socket *Socket) {
	g := socket.Guest
	i := slices.Index(g.sockets, socket)
	if i < 0 {
		return
	}
	socket.setActive(false)
	if g.sockets = slices.Delete(g.sockets, i, i+1); len(g.sockets) == 0 {
		g.left.Store(true)
		delete(h.guests, g.ID)
		h.departed = append(h.departed, g.ID)
		h.needsRedis.Notify()
	}
}

// setActive also lets Connect return.
func (s *Socket) setActive(active bool) {
	s.active.Store(active)
	if s.connecting != nil {
		close(s.connecting)
		s.connecting = nil
	}
}

// push sends a message to all of the guest's sockets that have had their first state.
func (g *Guest) push(message any) {
	for _, socket := range g.sockets {
		if socket.active.Load() {
			socket.conn.Send(message)
		}
	}
}
