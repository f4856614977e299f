package journal

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
)

// An entry has one of three kinds. Matches and draws come by the hundred, as
// lines of tab-separated fields, which Lua can put together cheaply:
//
//	matches  guest, guest, badge, distance, tickets, time
//	draws    round, time, guest, n, group, prize (empty for a miss)
//	action   a ledger.Action as JSON

// AppendMatch appends a match as a line of an entry of the kind "matches".
func AppendMatch(entry []byte, m ledger.Match) []byte {
	entry = append(append(append(entry, m.A...), '\t'), m.B...)
	for _, n := range [...]int64{int64(m.Badge), int64(m.DistanceM), int64(m.Tickets), int64(m.At)} {
		entry = strconv.AppendInt(append(entry, '\t'), n, 10)
	}
	return entry
}

// appendEntry decodes an entry. Neighbours of the same kind become one change,
// which the ledger writes with a few large statements.
func appendEntry(changes []ledger.Change, kind, body string) ([]ledger.Change, error) {
	var change ledger.Change
	if n := len(changes); n > 0 {
		if last := changes[n-1]; kind == "matches" && last.Matches != nil || kind == "draws" && last.Draws != nil {
			changes, change = changes[:n-1], last
		}
	}
	var err error
	switch kind {
	case "matches":
		change.Matches, err = appendLines(change.Matches, body, parseMatch)
	case "draws":
		change.Draws, err = appendLines(change.Draws, body, parseDraw)
	case "action":
		err = json.Unmarshal([]byte(body), &change.Action)
	default:
		err = fmt.Errorf("unknown kind %q", kind)
	}
	return append(changes, change), err
}

const fieldsPerLine = 6

func appendLines[T any](items []T, body string, parse func(fields []string) (T, error)) ([]T, error) {
	items = slices.Grow(items, strings.Count(body, "\n")+1)
	fields := make([]string, 0, fieldsPerLine)
	for line := range strings.SplitSeq(body, "\n") {
		fields = slices.AppendSeq(fields[:0], strings.SplitSeq(line, "\t"))
		if len(fields) != fieldsPerLine {
			return nil, fmt.Errorf("a line has %d fields", len(fields))
		}
		item, err := parse(fields)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}

func parseMatch(fields []string) (ledger.Match, error) {
	badge, badBadge := strconv.Atoi(fields[2])
	distance, badDistance := strconv.Atoi(fields[3])
	tickets, badTickets := strconv.Atoi(fields[4])
	at, badTime := strconv.ParseInt(fields[5], 10, 64)
	return ledger.Match{A: fields[0], B: fields[1], Badge: badge, DistanceM: distance, Tickets: tickets, At: ledger.Millis(at)},
		errors.Join(badBadge, badDistance, badTickets, badTime)
}

func parseDraw(fields []string) (ledger.Draw, error) {
	at, badTime := strconv.ParseInt(fields[1], 10, 64)
	n, badN := strconv.ParseInt(fields[3], 10, 64)
	draw := ledger.Draw{
		Round: fields[0], At: ledger.Millis(at), Guest: fields[2], N: n, Group: fields[4],
		Prize: fields[5], Outcome: protocol.OutcomeWin,
	}
	if draw.Prize == "" {
		draw.Outcome = protocol.OutcomeMiss
	}
	return draw, errors.Join(badTime, badN)
}
