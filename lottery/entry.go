package lottery

import (
	"strings"

	"github.com/shakehall/shakehall/internal/journal"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/redisstore"
)

const (
	entryKind      = "draws"
	usualLineBytes = 64
)

// JournalKind describes the entries in which guests' own draws reach the ledger.
//
// An entry is lines of tab-separated fields. gate.lua writes the first two: one with the
// time and the round, and one with an outcome for each attempt. An outcome is empty if the
// attempt was refused, "+" and the prize for a win, "=" for a miss that is due to a used
// scope, and "-" for any other. Go prepares the rest, which is a line for each attempt:
//
//	guest, their serial, n, group
func JournalKind() journal.Kind {
	return journal.Kind{Name: entryKind, Decode: decodeEntries, Load: Load}
}

func appendEntryLine(entry []byte, a *Attempt) []byte {
	entry = redisstore.AppendInts(append(append(entry, '\n'), a.Guest.ID...), '\t', a.Guest.Serial, a.N)
	return append(append(entry, '\t'), a.Guest.Group...)
}

func decodeEntries(bodies []string) (ledger.Change, error) {
	lines := 0
	for _, body := range bodies {
		lines += strings.Count(body, "\n")
	}
	draws := make(ledger.DrawBatch, 0, lines)
	for _, body := range bodies {
		r := redisstore.NewReader(body)
		at, round, outcomes := ledger.Millis(r.Int('\t')), r.Text('\n'), r.Text('\n')
		for outcome := range strings.SplitSeq(outcomes, "\t") {
			draw := ledger.Draw{
				Guest: r.Text('\t'), GuestSerial: r.Int('\t'), N: r.Int('\t'), Group: r.Text('\n'),
				Round: round, At: at, Outcome: protocol.OutcomeMiss,
			}
			if prize, won := strings.CutPrefix(outcome, "+"); won {
				draw.Outcome, draw.Prize = protocol.OutcomeWin, prize
			}
			if outcome == "=" {
				draw.Reason = protocol.ScopeUsed
			}
			if outcome != "" {
				draws = append(draws, draw)
			}
		}
		if r.Err() != nil {
			return nil, r.Err()
		}
	}
	return draws, nil
}
