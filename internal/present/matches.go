package present

import (
	"crypto/hmac"
	"crypto/sha1" //nolint:gosec // A UUID of version 5 needs it.
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/matcher"
)

// The two lengths have no common factor, so 11 x 48 matches in a row all get
// different badges. Stored matches hold numbers: neither list may change.
var (
	badgeColors = []string{
		"#e53935", "#1e88e5", "#43a047", "#fdd835", "#8e24aa", "#fb8c00", "#00acc1", "#f06292", "#6d4c41", "#c0ca33", "#283593",
	}
	badgeSymbols = strings.Fields("🐼 🦊 🐯 🐸 🐵 🐧 🦉 🐙 🐢 🦋 🐝 🐳 🐘 🦄 🐰 🦀 🍎 🍌 🍉 🍇 🍍 🥕 🌽 🍄 " +
		"🍕 🍩 🎂 🍦 🌵 🌻 🌈 🌙 🔥 ⛄ 🚀 🚲 ⛵ 🚂 🎸 🎺 🎈 🎩 👑 💎 🔑 🔔 ⚽ 🎲")
)

func badgeOf(number int) protocol.Badge {
	return protocol.Badge{Color: badgeColors[number%len(badgeColors)], Symbol: badgeSymbols[number%len(badgeSymbols)]}
}

// matchID can be derived from the two guests, because they meet only once. It is
// uuid.NewSHA1 of their ids in the nil namespace, without that function's four allocations.
func matchID(a, b string) uuid.UUID {
	name := append(append(append(make([]byte, 0, 96), uuid.Nil[:]...), min(a, b)...), max(a, b)...)
	sum := sha1.Sum(name) //nolint:gosec // The id is no secret.
	id := uuid.UUID(sum[:16])
	id[6], id[8] = id[6]&0x0f|0x50, id[8]&0x3f|0x80 // Version 5, and the variant.
	return id
}

// MatchID is the id by which the API knows a match.
func MatchID(m ledger.Match) string { return matchID(m.A, m.B).String() }

// MeetCodes makes the codes of an event's matches. They follow from its secret, so they are
// stored nowhere. It is for one goroutine at a time.
type MeetCodes struct {
	mac    hash.Hash
	buffer []byte
}

// NewMeetCodes takes the event's secret.
func NewMeetCodes(secret string) *MeetCodes {
	return &MeetCodes{mac: hmac.New(sha256.New, []byte(secret))}
}

// Of is the four digits on a guest's phone for their match with a partner. The partner's
// are never the same.
func (c *MeetCodes) Of(guest, partner string) string {
	const codes = 10_000
	c.buffer = append(append(append(c.buffer[:0], "meet:"...), min(guest, partner)...), max(guest, partner)...)
	c.mac.Reset()
	c.mac.Write(c.buffer)
	sum := c.mac.Sum(c.buffer[:0])
	code := binary.BigEndian.Uint64(sum) % codes
	if guest > partner {
		code = (code + 1 + binary.BigEndian.Uint64(sum[8:])%(codes-1)) % codes
	}
	return strconv.FormatUint(codes+code, 10)[1:]
}

// Meeting is a match as one of its guests sees it.
func Meeting(settings *protocol.Settings, codes *MeetCodes, guest string, m matcher.Meeting) protocol.Meeting {
	id := matchID(guest, m.Partner.ID)
	meeting := protocol.Meeting{
		ID: id.String(), Partner: m.Partner, Badge: badgeOf(m.Badge), DistanceM: m.DistanceM, MeetCode: codes.Of(guest, m.Partner.ID),
	}
	if settings.HidePartnerNames {
		meeting.Partner = protocol.Guest{ID: m.Partner.ID}
	}
	if n := len(settings.Questions); n > 0 {
		meeting.Question = settings.Questions[int(binary.BigEndian.Uint16(id[:]))%n]
	}
	return meeting
}

// StoredMeeting is Meeting for a match in the ledger. people must hold the partner.
func StoredMeeting(event *ledger.Event, guest string, m ledger.Match, people map[string]ledger.Guest) protocol.Meeting {
	meeting := Meeting(&event.Settings.V, NewMeetCodes(event.Secret), guest,
		matcher.Meeting{Partner: people[m.Partner(guest)].Profile(), Badge: m.Badge, DistanceM: m.DistanceM})
	meeting.ConfirmedAt = m.ConfirmedAt.Time()
	return meeting
}

// Pair is a match as the host or a screen sees it.
func Pair[G protocol.Guest | protocol.Winner](m ledger.Match, guest func(id string) G) protocol.Pair[G] {
	return protocol.Pair[G]{
		ID: MatchID(m), Guests: [2]G{guest(m.A), guest(m.B)}, Badge: badgeOf(m.Badge), At: m.At.Time(), ConfirmedAt: m.ConfirmedAt.Time(),
	}
}
