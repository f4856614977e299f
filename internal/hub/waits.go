package hub

import (
	"slices"
	"time"

	"github.com/shakehall/shakehall/internal/batch"
	"github.com/shakehall/shakehall/internal/present"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/matcher"
)

// NeedsRedis is notified when there is a departure to report or a guest to recheck.
func (h *Hub) NeedsRedis() batch.Signal { return h.needsRedis }

// HasWorkForRedis reports whether there is a departure to report or a guest to recheck.
func (h *Hub) HasWorkForRedis() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.departed)+len(h.rechecks) > 0
}

// Departures lists the guests who have lost their last socket here, oldest first.
// They stay on the list until ForgetDepartures.
func (h *Hub) Departures() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.departed)
}

// ForgetDepartures drops the oldest departures, which Redis has been told of.
func (h *Hub) ForgetDepartures(count int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.departed = h.departed[count:]
}

// TakeRechecks returns the guests whose status must be read from Redis. The caller
// passes them to Observe, or back to Recheck if it fails.
func (h *Hub) TakeRechecks() []*Guest {
	h.mu.Lock()
	defer h.mu.Unlock()
	// A guest who has come back is held until their departure has been reported.
	// In the other order, Redis would be left thinking that they are gone.
	returning := make(map[string]bool, len(h.departed))
	for _, id := range h.departed {
		returning[id] = true
	}
	var due []*Guest
	for g := range h.rechecks {
		switch {
		case g.HasLeft():
			delete(h.rechecks, g)
		case !returning[g.ID]:
			delete(h.rechecks, g)
			due = append(due, g)
		}
	}
	return due
}

// Recheck asks for the status of some guests to be read from Redis.
func (h *Hub) Recheck(guests []*Guest) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, g := range guests {
		h.scheduleRecheck(g)
	}
}

// RecheckAll asks for every guest's status. After a rebuild, that ends the lost waits.
func (h *Hub) RecheckAll() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, g := range h.guests {
		h.scheduleRecheck(g)
	}
}

// RecheckWaitsBefore asks for the status of the guests whose wait began before a time
// in Unix milliseconds. This finds the waits whose notice was lost. A wait that began
// long after it counts too, since the clock must have been set back.
func (h *Hub) RecheckWaitsBefore(millis int64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, g := range h.guests {
		if g.wait.isWaiting() && (g.wait.Since < millis || g.wait.Since > millis+time.Minute.Milliseconds()) {
			h.scheduleRecheck(g)
		}
	}
}

func (h *Hub) scheduleRecheck(g *Guest) {
	h.rechecks[g] = struct{}{}
	h.needsRedis.Notify()
}

// Gaps returns the matches that the guests' statuses count, and that their sockets
// have not been told of.
func (h *Hub) Gaps(guests []*Guest, statuses []matcher.Status) []matcher.Gap {
	h.mu.Lock()
	defer h.mu.Unlock()
	var gaps []matcher.Gap
	for i, g := range guests {
		if g.wait.hasMissed(statuses[i]) {
			gaps = append(gaps, matcher.Gap{Guest: g.ID, From: g.wait.Matches, To: statuses[i].Matches})
		}
	}
	return gaps
}

// Observe takes the statuses of guests, and by guest the matches in their Gaps. It ends
// the waits that are over.
func (h *Hub) Observe(settings *protocol.Settings, guests []*Guest, statuses []matcher.Status, missed map[string][]matcher.Ending) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for i, g := range guests {
		h.tell(g, settings, g.wait.observe(statuses[i], missed[g.ID]))
		h.markStale(g, func(s *Socket) bool { return s.stale }) // A new socket's state has waited for this.
	}
}

// Acknowledge answers shakes, with waiting or a refusal. shakers has an item for each
// ack, which lists a guest's sockets, once for every shake that they sent.
func (h *Hub) Acknowledge(settings *protocol.Settings, shakers [][]*Socket, acks []matcher.Ack, missed map[string][]matcher.Ending) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for i, sockets := range shakers {
		g, ack := sockets[0].Guest, acks[i]
		var answer any = protocol.Waiting{Type: protocol.TypeWaiting, Window: ack.Window}
		if ack.Refusal != nil {
			answer = protocol.Request{Type: protocol.TypeShake}.Refuse(ack.Refusal)
		}
		before, after := g.wait.acknowledge(ack, missed[g.ID])
		h.tell(g, settings, before)
		for _, socket := range sockets {
			socket.conn.Send(answer)
		}
		h.tell(g, settings, after)
	}
}

// RefuseShake answers a shake to which Redis gave no answer. The shake may have
// arrived all the same, so the guest is rechecked.
func (s *Socket) RefuseShake(code protocol.Code) {
	s.hub.mu.Lock()
	defer s.hub.mu.Unlock()
	s.conn.Send(protocol.Request{Type: protocol.TypeShake}.Refuse(protocol.Refusal(code)))
	s.hub.scheduleRecheck(s.Guest)
}

// Deliver sends match or no_match to the guests here whose waits a pass has ended.
func (h *Hub) Deliver(settings *protocol.Settings, notice matcher.Notice) {
	h.mu.Lock()
	defer h.mu.Unlock()
	var g *Guest
	isHere := func(guest string) bool {
		g = h.guests[guest]
		return g != nil
	}
	for ending := range notice.Endings(isHere) {
		switch verdict := g.wait.hear(ending); {
		case verdict == recheck:
			h.scheduleRecheck(g)
		case verdict == tell && ending.Matched:
			h.pushMatch(g, settings, ending)
		case verdict == tell:
			h.tell(g, settings, news{noMatch: true})
		}
	}
}

func (h *Hub) tell(g *Guest, settings *protocol.Settings, n news) {
	for _, match := range n.matches {
		h.pushMatch(g, settings, match)
	}
	if n.noMatch {
		g.push(protocol.Signal{Type: protocol.TypeNoMatch})
	}
}

func (h *Hub) pushMatch(g *Guest, settings *protocol.Settings, e matcher.Ending) {
	g.pushes++
	g.push(protocol.Match{
		Type: protocol.TypeMatch, Meeting: present.Meeting(settings, h.codes, g.ID, e.Meeting), Tickets: g.player.Tickets(e.Balance, e.Gifts),
	})
}
