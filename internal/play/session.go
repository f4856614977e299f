package play

import (
	"context"
	"time"

	"github.com/shakehall/shakehall/internal/hub"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/token"
	"github.com/shakehall/shakehall/lottery"
	"github.com/shakehall/shakehall/matcher"
)

// Session is a guest's socket after its hello. Answers go to its hub.Client.
type Session struct {
	room  *Room
	seat  *hub.Seat
	guest string
	// allowance is shared with the guest's other sockets.
	*allowance
}

// Hello checks a guest's token, and returns when the client has its state.
func (s *Service) Hello(ctx context.Context, bearer string, client hub.Client) (*Session, error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	room, claims, err := s.verify(ctx, bearer)
	if err == nil && claims.Role != token.Guest {
		err = errUnauthorized
	}
	if err != nil {
		return nil, err
	}
	allowance, err := room.throttle.connect(claims.Guest)
	if err != nil {
		return nil, err
	}
	seat, err := room.hub.Join(ctx, claims.Guest, claims.Generation, client)
	if err != nil {
		room.throttle.disconnect(claims.Guest)
		return nil, err
	}
	return &Session{room: room, seat: seat, guest: claims.Guest, allowance: allowance}, nil
}

// Close must be called when the socket has closed.
func (s *Session) Close() {
	s.seat.Leave()
	s.room.throttle.disconnect(s.guest)
}

// Spend counts bytes against the guest's traffic. An error means a flood.
func (s *Session) Spend(bytes int) error {
	if s.traffic.AllowN(time.Now(), bytes) {
		return nil
	}
	s.room.throttle.count(s.guest)
	return protocol.Errorf(protocol.RateLimited, "a guest's sockets may send %d KiB a second, in bursts of %d",
		int(s.traffic.Limit())>>10, s.traffic.Burst()>>10)
}

// Allow counts a message against the guest's rate.
func (s *Session) Allow() error {
	if s.messages.Allow() {
		return nil
	}
	return s.room.throttle.refuse(s.guest)
}

// HelloAgain has the state sent once more.
func (s *Session) HelloAgain(bearer string) error {
	if claims, _ := token.Verify(bearer, s.room.journal.Event().Secret); claims.Guest != s.guest {
		return protocol.Errorf(protocol.BadMessage, "this socket belongs to another guest")
	}
	s.seat.Refresh()
	return nil
}

// Shake starts a wait.
func (s *Session) Shake(request protocol.Request) error {
	var place *matcher.Place
	// A position is not even passed on unless the event needs it.
	switch event := s.room.journal.Event(); {
	case event.Settings.V.RadiusM == 0:
	case request.Lat != nil:
		place = &matcher.Place{Lat: *request.Lat, Lon: *request.Lon}
	case event.Status == protocol.Open:
		return protocol.Refusal(protocol.LocationRequired)
	}
	s.seat.Shake(place)
	return nil
}

// Draw starts a draw, and does not wait for it.
func (s *Session) Draw(request protocol.Request) {
	guest, reply := s.seat.Draw(*request.N)
	if reply == nil {
		return
	}
	s.room.startDraw(&draw{Attempt: lottery.Attempt{Guest: guest, N: *request.N}, reply: func(result protocol.Result, refusal *protocol.Error) {
		if refusal != nil {
			reply(request.Refuse(refusal))
			return
		}
		reply(result)
	}})
}
