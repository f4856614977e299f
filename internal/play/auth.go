package play

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"slices"
	"strings"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/token"
)

var errUnauthorized = protocol.Refusal(protocol.Unauthorized)

// Caller is who holds a token.
type Caller struct {
	Role token.Role
	// Room is nil for the host and for a caller without a token.
	Room *Room
	// Guest is set for the role token.Guest.
	Guest ledger.Guest
}

// Identify checks a token. The empty one identifies token.Anyone.
func (s *Service) Identify(ctx context.Context, bearer string) (Caller, error) {
	switch {
	case bearer == "":
		return Caller{}, nil
	case s.isHost(bearer):
		return Caller{Role: token.Host}, nil
	}
	room, claims, err := s.verify(ctx, bearer)
	if err != nil || claims.Role != token.Guest {
		return Caller{Role: claims.Role, Room: room}, err
	}
	guest, err := ask(ctx, room.guests, claims.Guest)
	if err == nil && (guest.Banned || guest.Generation != claims.Generation) {
		err = errUnauthorized
	}
	return Caller{Role: token.Guest, Room: room, Guest: guest}, err
}

// isHost compares hashes, so that its time tells nothing of the token's length.
func (s *Service) isHost(bearer string) bool {
	given, wanted := sha256.Sum256([]byte(bearer)), sha256.Sum256([]byte(s.config.HostToken))
	return subtle.ConstantTimeCompare(given[:], wanted[:]) == 1
}

// verify checks the signature of an event's token.
func (s *Service) verify(ctx context.Context, bearer string) (*Room, token.Claims, error) {
	room, err := s.Room(ctx, token.Event(bearer))
	if Refusal(err) != nil {
		err = errUnauthorized
	}
	if err != nil {
		return nil, token.Claims{}, err
	}
	claims, valid := token.Verify(bearer, room.journal.Event().Secret)
	if !valid {
		return nil, claims, errUnauthorized
	}
	return room, claims, nil
}

func (r *Room) readGuests(ctx context.Context, ids []string) ([]answer[ledger.Guest], error) {
	guests, err := r.book.GuestsByID(ctx, ids)
	return answersFor(ids, guests, func(g ledger.Guest) ledger.Guest { return g }), err
}

// answersFor refuses the guests who no longer exist.
func answersFor[T, U any](guests []string, found map[string]T, pick func(T) U) []answer[U] {
	answers := make([]answer[U], len(guests))
	for i, id := range guests {
		if item, exists := found[id]; exists {
			answers[i].value = pick(item)
		} else {
			answers[i].err = errUnauthorized
		}
	}
	return answers
}

// IsOwnOrigin reports whether the server's links, or an event's, lead to an origin.
func (s *Service) IsOwnOrigin(origin string) bool {
	if strings.EqualFold(origin, s.config.PublicURL) {
		return true
	}
	return slices.ContainsFunc(s.loadedRooms(), func(r *Room) bool { return strings.EqualFold(origin, r.settings().PublicURL) })
}
