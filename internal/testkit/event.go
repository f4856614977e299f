package testkit

import (
	"crypto/rand"
	"maps"
	"strings"

	"github.com/shakehall/shakehall/internal/protocol"
)

// Event is the host's client for one event. Its paths are below the event's.
type Event struct {
	Client
	protocol.Event
}

// NewEvent makes an event with one-second windows, unless the settings say otherwise.
func (c Client) NewEvent(settings Object) Event {
	c.t.Helper()
	body := Object{"id": "e-" + strings.ToLower(rand.Text()[:8]), "window_s": 1}
	maps.Copy(body, settings)
	return c.EventNamed(Read[protocol.Event](c.Do("POST /events", body)).ID)
}

// EventNamed returns the client for an event that exists.
func (c Client) EventNamed(id string) Event {
	c.t.Helper()
	c = c.Under("/api/v1/events/" + id)
	return Event{c, Read[protocol.Event](c.Do("GET ", nil))}
}

// OpenRound makes a round and opens it.
func (e Event) OpenRound(spec Object) protocol.Round {
	e.t.Helper()
	round := Read[protocol.Round](e.Do("POST /rounds", spec))
	return Read[protocol.Round](e.Do("POST /rounds/"+round.ID+"/open", nil))
}

// SureThing is a weighted round in which every draw wins while stock lasts.
func SureThing(prize string, stock int) Object {
	return Object{"mode": "weighted", "prizes": []Object{{"name": prize, "stock": stock, "weight": 1}}}
}

// Wins lists the event's first thousand wins.
func (e Event) Wins() []protocol.Win {
	e.t.Helper()
	return Field[[]protocol.Win](e.Do("GET /wins", nil), "wins")
}

// GiveEveryone gives tickets to all who have joined.
func (e Event) GiveEveryone(tickets int) {
	e.t.Helper()
	e.Do("POST /tickets", Object{"everyone": true, "count": tickets}).OK()
}

// Guest is a guest's client for their event.
type Guest struct {
	Client
	protocol.Guest
	Token string
}

// Join joins an open event.
func (e Event) Join(name string) Guest {
	e.t.Helper()
	return e.Admitted(e.As("").Do("POST /guests", Object{"name": name}))
}

// Admitted requires that a join succeeded, and returns its guest.
func (e Event) Admitted(r Response) Guest {
	e.t.Helper()
	admission := Read[protocol.Admission](r)
	return Guest{e.As(admission.Token), admission.Guest, admission.Token}
}

// Draw asks for the guest's n-th draw over HTTP.
func (g Guest) Draw(n int) Response {
	g.t.Helper()
	return g.Do("POST /draws", Object{"n": n})
}

// State reads the guest's state over HTTP.
func (g Guest) State() protocol.State {
	g.t.Helper()
	return Read[protocol.State](g.Do("GET /me", nil))
}
