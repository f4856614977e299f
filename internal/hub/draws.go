package hub

import (
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
)

// PendingDraw is a draw that a socket has asked for, and that has no answer yet.
type PendingDraw struct {
	Player ledger.Player

	socket *Socket
	// The socket's count of draws and the guest's count of matches, from before this draw.
	draws   int64
	matches int
}

// BeginDraw notes that the socket asks for draw n itself, so that NoteDraw sends it no
// state for that draw. It reports false if the socket has been removed.
func (s *Socket) BeginDraw(n int64) (PendingDraw, bool) {
	s.hub.mu.Lock()
	defer s.hub.mu.Unlock()
	draw := PendingDraw{Player: s.Guest.player, socket: s, draws: s.draws, matches: s.Guest.wait.Matches}
	s.draws = max(s.draws, n)
	return draw, s.active.Load()
}

// Answer sends the draw's result.
func (d PendingDraw) Answer(result protocol.Result) {
	s, g := d.socket, d.socket.Guest
	s.hub.mu.Lock()
	defer s.hub.mu.Unlock()
	s.conn.Send(result)
	g.pushes++
	if g.wait.Matches != d.matches { // The result may not count the ticket of that match.
		s.hub.markStale(g, s.is)
	}
}

// Refuse sends the draw's refusal.
func (d PendingDraw) Refuse(refused protocol.Refused) {
	s := d.socket
	s.hub.mu.Lock()
	defer s.hub.mu.Unlock()
	s.conn.Send(refused)
	s.draws = min(s.draws, d.draws)
}

// NoteDraw takes the news that a guest's n-th draw has committed. Their sockets that
// did not ask for it, such as a second tab, are sent their state.
func (h *Hub) NoteDraw(guest string, n int64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if g := h.guests[guest]; g != nil {
		h.markStale(g, func(s *Socket) bool { return s.draws < n })
	}
}
