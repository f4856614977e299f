package server

import (
	"cmp"
	"context"

	"github.com/shakehall/shakehall/internal/hub"
	"github.com/shakehall/shakehall/internal/journal"
	"github.com/shakehall/shakehall/internal/node"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/race"
	"github.com/shakehall/shakehall/internal/refusal"
	"github.com/shakehall/shakehall/internal/supervise"
	"github.com/shakehall/shakehall/internal/throttle"
	"github.com/shakehall/shakehall/internal/token"
	"github.com/shakehall/shakehall/matcher"
)

// session is a guest's socket after its hello. Only the socket's reader calls its methods.
type session struct {
	event  *node.Instance
	socket *hub.Socket
	// allowance is shared with the guest's other sockets.
	allowance *throttle.Allowance
	// lastDraw is closed when the socket's latest draw has been answered.
	lastDraw chan struct{}
	// phone is nil until the socket takes part in a race.
	phone *race.Phone
}

// openSession checks a guest's token, and returns when conn has been sent their state.
func openSession(n *node.Node, bearer string, conn hub.Conn) (*session, error) {
	ctx, cancel := context.WithTimeout(context.Background(), journal.StoreTimeout)
	defer cancel()
	event, err := n.EventOfToken(ctx, bearer)
	if err != nil {
		return nil, err
	}
	claims, err := event.Auth.Claims(bearer)
	if err != nil || claims.Role != token.Guest {
		return nil, refusal.ErrUnauthorized
	}
	allowance, err := event.Throttle.Connect(claims.Guest)
	if err != nil {
		return nil, err
	}
	socket, err := event.Hub.Connect(ctx, claims.Guest, claims.Generation, conn)
	if err != nil {
		allowance.Disconnect()
		return nil, err
	}
	return &session{event: event, socket: socket, allowance: allowance}, nil
}

func (s *session) close() {
	s.socket.Disconnect()
	s.allowance.Disconnect()
}

// helloAgain has the state sent once more.
func (s *session) helloAgain(bearer string) error {
	if claims, _ := s.event.Auth.Claims(bearer); claims.Guest != s.socket.Guest.ID {
		return protocol.Errorf(protocol.BadMessage, "this socket belongs to another guest")
	}
	s.socket.MarkStale()
	return nil
}

func (s *session) shake(request protocol.Request) error {
	if err := s.event.Races.AllowShake(); err != nil {
		return err
	}
	var place *matcher.Place
	if request.Lat != nil {
		place = &matcher.Place{Lat: *request.Lat, Lon: *request.Lon}
	}
	return s.event.Shakes.Shake(s.socket, place)
}

// draw answers in a goroutine, so the guest can go on shaking while SQL is slow. Each
// draw waits for the socket's previous one, because their numbers must arrive in order.
func (s *session) draw(request protocol.Request, supervisor supervise.Supervisor) {
	pending, active := s.socket.BeginDraw(*request.N)
	if !active {
		return
	}
	previous, answered := s.lastDraw, make(chan struct{})
	s.lastDraw = answered
	go func() {
		defer close(answered)
		ctx, cancel := context.WithTimeout(context.Background(), quick)
		defer cancel()
		if previous != nil {
			<-previous
		}
		err := supervisor.Call("draw", func() error {
			result, err := s.event.Drawer.Draw(ctx, pending.Player, *request.N)
			if err == nil {
				pending.Answer(result)
			}
			return err
		})
		if err != nil {
			pending.Refuse(request.Refuse(cmp.Or(refusal.Of(err), refusal.ErrUnavailable)))
		}
	}()
}
