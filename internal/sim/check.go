package sim

import (
	"fmt"
	"maps"
	"slices"

	"github.com/shakehall/shakehall/internal/protocol"
)

// check compares the guests' diaries with one another and with the server's
// lists. Guests who are not among them, such as real ones, are left out.
func check(diaries []*diary, rounds []protocol.Round, wins []protocol.Win) []string {
	byID := map[string]*diary{}
	for _, d := range diaries {
		byID[d.id] = d
	}
	listed := map[string][]protocol.Win{}
	for _, win := range wins {
		listed[win.Guest.ID] = append(listed[win.Guest.ID], win)
	}

	violations := checkStock(rounds, wins)
	for _, guest := range slices.Sorted(maps.Keys(listed)) {
		if count := len(listed[guest]); count > 1 {
			violations = append(violations, fmt.Sprintf("P2: guest %s: the server lists %d wins", guest, count))
		}
	}
	for _, d := range diaries {
		d.checkMatches(byID)
		d.checkWins(listed[d.id])
		if d.dismissed {
			d.violatef("no answer", "the server refused the guest's token")
		}
		violations = append(violations, d.violations...)
	}
	return violations
}

func checkStock(rounds []protocol.Round, wins []protocol.Win) (violations []string) {
	type prize struct{ round, name string }
	left := map[prize]int64{}
	for _, round := range rounds {
		for _, p := range round.Prizes {
			left[prize{round.ID, p.Name}] = p.Stock
		}
	}
	for _, win := range wins {
		if p := (prize{win.Round, win.Prize}); win.Status != protocol.Void {
			if left[p]--; left[p] == -1 {
				violations = append(violations, fmt.Sprintf("P2: %q of round %s was given beyond its stock", p.name, p.round))
			}
		}
	}
	return violations
}

func (d *diary) checkMatches(others map[string]*diary) {
	met := map[string]bool{}
	for _, m := range d.matches {
		switch partner := others[m.partner]; {
		case m.partner == d.id:
			d.violatef("P1", "was matched with themselves")
		case met[m.partner]:
			d.violatef("P1", "was matched with %s twice", m.partner)
		case partner != nil && !partner.interrupted && !slices.Contains(partner.matches, meeting{m.id, d.id}):
			d.violatef("P1", "match %s with %s is not mutual", m.id, m.partner)
		}
		met[m.partner] = true
	}
}

func (d *diary) checkWins(listed []protocol.Win) {
	shown := 0
	for _, result := range d.results {
		if result.Outcome != protocol.OutcomeWin {
			continue
		}
		shown++
		if !slices.ContainsFunc(listed, func(w protocol.Win) bool {
			return w.Round == result.Round && w.Prize == result.Prize && w.ClaimCode == result.ClaimCode
		}) {
			d.violatef("P3", "was shown a win of %q that the server does not list", result.Prize)
		}
	}
	if shown > 1 {
		d.violatef("P2", "was shown %d wins", shown)
	}

	// A stage win comes from no draw of the guest's.
	_, answered := d.results[d.unanswered]
	if len(listed) > 0 && shown == 0 && listed[0].RevealAt.IsZero() && (d.unanswered == 0 || answered) {
		d.violatef("P4", "was never shown the win of %q that the server lists", listed[0].Prize)
	}
}
