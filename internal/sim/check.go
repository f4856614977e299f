package sim

import (
	"fmt"
	"maps"
	"slices"

	"github.com/shakehall/shakehall/internal/protocol"
)

// page is the part of the records that concerns one guest.
type page struct {
	matches []meeting
	wins    []protocol.Win
	draws   []loggedDraw
}

// check compares the guests' diaries with the records. Guests who are not among
// them, such as real ones, are checked only for a second win.
func (r records) check(diaries []*diary) []string {
	pages, violations := r.byGuest(), r.checkStock()
	for _, guest := range slices.Sorted(maps.Keys(pages)) {
		if count := len(pages[guest].wins); count > 1 {
			violations = append(violations, fmt.Sprintf("P2: guest %s: the server lists %d wins", guest, count))
		}
	}
	if r.audit != nil && r.audit.flaw != nil {
		violations = append(violations, fmt.Sprintf("P7: the audit file does not hold: %v", r.audit.flaw))
	}
	for _, d := range diaries {
		p := pages[d.id]
		r.checkShownMatches(d, p)
		d.checkListedMatches(p)
		d.checkWins(p.wins)
		if r.audit != nil {
			d.checkDraws(p)
		}
		r.checkLastState(d, p)
		violations = append(violations, d.violations...)
	}
	return violations
}

func (r records) byGuest() map[string]page {
	pages := map[string]page{}
	add := func(guest string, to func(*page)) {
		p := pages[guest]
		to(&p)
		pages[guest] = p
	}
	for _, m := range r.matches {
		for i, guest := range m.Guests {
			add(guest.ID, func(p *page) { p.matches = append(p.matches, meeting{m.ID, m.Guests[1-i].ID}) })
		}
	}
	for _, win := range r.wins {
		add(win.Guest.ID, func(p *page) { p.wins = append(p.wins, win) })
	}
	if r.audit != nil {
		for _, draw := range r.audit.Log {
			add(draw.Guest, func(p *page) { p.draws = append(p.draws, draw) })
		}
	}
	return pages
}

func (r records) checkStock() (violations []string) {
	type prize struct{ round, name string }
	left := map[prize]int64{}
	for _, round := range r.rounds {
		for _, p := range round.Prizes {
			left[prize{round.ID, p.Name}] = p.Stock
		}
	}
	for _, win := range r.wins {
		if p := (prize{win.Round, win.Prize}); win.Status != protocol.Void {
			if left[p]--; left[p] == -1 {
				violations = append(violations, fmt.Sprintf("P2: %q of round %s was given beyond its stock", p.name, p.round))
			}
		}
	}
	return violations
}

// checkShownMatches lets a match that Redis may have forgotten be missing, and
// be made again, and its ticket be gone.
func (r records) checkShownMatches(d *diary, p page) {
	met, excused := map[string]bool{}, false
	for _, m := range d.matches {
		mayBeLost := r.mayForget != nil && r.mayForget(m.at)
		switch listed := slices.Contains(p.matches, m.meeting); {
		case m.partner == d.id:
			d.violatef("P1", "was matched with themselves")
		case met[m.partner]:
			d.violatef("P1", "was matched with %s twice", m.partner)
		case !listed && mayBeLost:
			d.forgotten++
		case !listed:
			d.violatef("P6", "was shown a match with %s at %s that the server does not list", m.partner, m.at.Format("15:04:05.000"))
		}
		met[m.partner], excused = !mayBeLost, excused || mayBeLost
	}
	if d.lackedTicket && !excused {
		d.violatef("P4", "lost a ticket without a draw to show for it")
	}
}

// checkListedMatches allows each lost socket to hide one match, which the next
// state must then have shown.
func (d *diary) checkListedMatches(p page) {
	met, hidden := map[string]bool{}, 0
	for _, m := range p.matches {
		pushed := slices.ContainsFunc(d.matches, func(shown shownMatch) bool { return shown.meeting == m })
		if !pushed {
			hidden++
		}
		switch {
		case met[m.partner]:
			d.violatef("P1", "the server lists two matches with %s", m.partner)
		case !pushed && hidden > d.socketsLost:
			d.violatef("P1", "match %s with %s is not mutual: the guest was not sent it", m.id, m.partner)
		case !pushed && !slices.Contains(d.inStates, m):
			d.violatef("P5", "did not learn of the match with %s on reconnecting", m.partner)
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
	if len(listed) > 0 && shown == 0 && listed[0].RevealAt.IsZero() {
		d.violatef("P4", "was never shown the win of %q that the server lists", listed[0].Prize)
	}
}

// checkDraws requires the audit file to hold exactly the results that were shown.
func (d *diary) checkDraws(p page) {
	for _, n := range slices.Sorted(maps.Keys(d.results)) {
		if result := d.results[n]; !slices.Contains(p.draws, loggedDraw{d.id, n, result.Outcome, result.Prize}) {
			d.violatef("P3", "was shown a %s for draw %d that the audit file does not have", result.Outcome, n)
		}
	}
	if len(p.draws) > len(d.results) {
		d.violatef("P4", "was shown %d draws, and the audit file has %d", len(d.results), len(p.draws))
	}
}

func (r records) checkLastState(d *diary, p page) {
	switch last := d.lastState; {
	case last == nil:
		d.violatef("no answer", "could not get their state at the end")
	case last.Matches != len(p.matches) || last.Draws != int64(len(d.results)):
		d.violatef("P5", "has %d matches and %d draws, and their state says %d and %d", len(p.matches), len(d.results), last.Matches, last.Draws)
	case r.audit != nil && last.Tickets != int64(len(p.matches)-len(d.results)):
		d.violatef("P4", "has %d tickets after %d matches and %d draws", last.Tickets, len(p.matches), len(d.results))
	}
}
