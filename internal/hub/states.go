package hub

import (
	"slices"

	"github.com/shakehall/shakehall/internal/batch"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/refusal"
)

// NeedsStates is notified when TakeStale has something to return.
func (h *Hub) NeedsStates() batch.Signal { return h.needsStates }

// MarkStale asks for some guests to be sent their state, if they are connected here.
func (h *Hub) MarkStale(guests ...string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, id := range guests {
		if g := h.guests[id]; g != nil {
			h.markStale(g, everySocket)
		}
	}
}

// MarkAllStale asks for every guest here to be sent their state.
func (h *Hub) MarkAllStale() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, g := range h.guests {
		h.markStale(g, everySocket)
	}
}

// MarkStale asks for this socket to be sent its state.
func (s *Socket) MarkStale() {
	s.hub.mu.Lock()
	defer s.hub.mu.Unlock()
	s.hub.markStale(s.Guest, s.is)
}

func everySocket(*Socket) bool { return true }

func (s *Socket) is(other *Socket) bool { return s == other }

func (h *Hub) markStale(g *Guest, which func(*Socket) bool) {
	for _, socket := range g.sockets {
		if !which(socket) {
			continue
		}
		// A state says whether the guest is waiting, so it is held until Redis has said that.
		if socket.stale = true; g.wait.known {
			h.stale[g] = struct{}{}
			h.needsStates.Notify()
		}
	}
}

// StateRequest stands for the sockets of one guest that need their state.
type StateRequest struct {
	Guest *Guest

	sockets []*Socket
	// pushes is the guest's count before the state was read.
	pushes int
}

func (r StateRequest) includes(socket *Socket) bool { return slices.Contains(r.sockets, socket) }

// TakeStale returns requests for the states of up to limit guests. The caller reads
// the states and calls SendStates, or RetryStates if it fails.
func (h *Hub) TakeStale(limit int) []StateRequest {
	h.mu.Lock()
	defer h.mu.Unlock()
	var requests []StateRequest
	for g := range h.stale {
		if len(requests) == limit {
			h.needsStates.Notify()
			break
		}
		delete(h.stale, g)
		request := StateRequest{Guest: g, pushes: g.pushes}
		for _, socket := range g.sockets {
			if socket.stale {
				socket.stale, request.sockets = false, append(request.sockets, socket)
			}
		}
		if len(request.sockets) > 0 {
			requests = append(requests, request)
		}
	}
	return requests
}

// RetryStates takes back requests whose states could not be read.
func (h *Hub) RetryStates(requests []StateRequest) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, request := range requests {
		h.markStale(request.Guest, request.includes)
	}
}

// Snapshot is what the ledger holds of a guest.
type Snapshot struct {
	Row   ledger.Guest
	State protocol.State
}

// SendStates answers requests with snapshots, by guest, that were read after TakeStale.
// It closes the sockets of a guest who has no snapshot or is banned, and those whose
// token has been revoked.
func (h *Hub) SendStates(requests []StateRequest, snapshots map[string]Snapshot) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, request := range requests {
		g := request.Guest
		snapshot, exists := snapshots[g.ID]
		if exists {
			g.player = snapshot.Row.Player()
			g.player.ID = g.ID // The two are equal, and one copy is enough.
		}
		snapshot.State.Waiting = g.wait.isWaiting()
		// Only the request's sockets are judged. One that has connected since may hold
		// a newer token than the snapshot knows of.
		for _, socket := range request.sockets {
			switch refused := refusal.OfGuestToken(snapshot.Row, socket.generation); {
			case !slices.Contains(g.sockets, socket):
			case refused != nil:
				h.closeUnauthorized(socket, refused)
			case g.pushes != request.pushes:
				h.markStale(g, socket.is)
			default:
				socket.conn.Send(snapshot.State)
				socket.draws = snapshot.State.Draws
				socket.setActive(true)
			}
		}
	}
}
