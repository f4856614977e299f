package matcher

import (
	"strconv"
	"strings"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
)

// The text that is kept in Redis for a guest. Scripts pass it on whole, and
// names contain neither tabs nor newlines.
//
//	card     name TAB group TAB table
//	wait     since [SPACE lat SPACE lon]
//	tally    number of matches SPACE time of the last
//	history  one meeting for each match, oldest first
//	meeting  partner COMMA badge COMMA distance SEMICOLON

// Place is a position in degrees.
type Place struct{ Lat, Lon float64 }

// Meeting is one side of a match.
type Meeting struct {
	Partner   protocol.Guest
	Badge     int
	DistanceM int
}

func formatCard(g protocol.Guest) string { return g.Name + "\t" + g.Group + "\t" + g.Table }

func parseCard(id, card string) protocol.Guest {
	name, rest, _ := strings.Cut(card, "\t")
	group, table, _ := strings.Cut(rest, "\t")
	return protocol.Guest{ID: id, Name: name, Group: group, Table: table}
}

// formatPlace is the part of a wait that follows its time.
func formatPlace(p *Place) string {
	if p == nil {
		return ""
	}
	return " " + strconv.FormatFloat(p.Lat, 'f', -1, 64) + " " + strconv.FormatFloat(p.Lon, 'f', -1, 64)
}

func parseWait(wait string) (since int64, place *Place) {
	start, position, placed := strings.Cut(wait, " ")
	if placed {
		lat, lon, _ := strings.Cut(position, " ")
		place = &Place{}
		place.Lat, _ = strconv.ParseFloat(lat, 64)
		place.Lon, _ = strconv.ParseFloat(lon, 64)
	}
	return integer(start), place
}

func formatTally(matches int, last ledger.Millis) string {
	var text [40]byte
	return string(appendNumbers(text[:0], ' ', int64(matches), int64(last))[1:])
}

func parseTally(tally string) (matches int, last int64) {
	count, at, _ := strings.Cut(tally, " ")
	return int(integer(count)), integer(at)
}

func appendMeeting(history []byte, guest string, m ledger.Match) []byte {
	return append(appendNumbers(append(history, m.Partner(guest)...), ',', int64(m.Badge), int64(m.DistanceM)), ';')
}

// appendNumbers puts the separator before each number.
func appendNumbers(text []byte, separator byte, numbers ...int64) []byte {
	for _, n := range numbers {
		text = strconv.AppendInt(append(text, separator), n, 10)
	}
	return text
}

// parseMeeting leaves out the partner's card, which is kept apart.
func parseMeeting(meeting string) Meeting {
	partner, rest, _ := strings.Cut(strings.TrimSuffix(meeting, ";"), ",")
	badge, distance, _ := strings.Cut(rest, ",")
	return Meeting{Partner: protocol.Guest{ID: partner}, Badge: int(integer(badge)), DistanceM: int(integer(distance))}
}

// history is all of a guest's meetings.
type history string

func (h history) count() int { return strings.Count(string(h), ";") }

// includes relies on ids being UUIDs, which cannot occur inside one another.
func (h history) includes(guest string) bool { return strings.Contains(string(h), guest) }

// between returns the meetings after the first from, up to the to-th.
func (h history) between(from, to int) []Meeting {
	var meetings []Meeting
	for i, meeting := range strings.Split(string(h), ";")[:min(to, h.count())] {
		if i >= from {
			meetings = append(meetings, parseMeeting(meeting))
		}
	}
	return meetings
}
