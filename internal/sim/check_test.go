package sim

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/protocol"
)

// honestRun is a guest who met one other, drew, and missed.
func honestRun() (*diary, *records) {
	d := &diary{
		id: "a", matches: []shownMatch{{meeting{"m", "b"}, time.Unix(100, 0)}},
		results:   map[int64]protocol.Result{1: {N: 1, Outcome: protocol.OutcomeMiss}},
		lastState: &protocol.State{Matches: 1, Draws: 1},
	}
	return d, &records{
		matches: []protocol.Pair[protocol.Guest]{{ID: "m", Guests: [2]protocol.Guest{{ID: "b"}, {ID: "a"}}}},
		audit:   &audit{Log: []loggedDraw{{"a", 1, protocol.OutcomeMiss, ""}}},
	}
}

func TestDiariesAreHeldAgainstTheRecords(t *testing.T) {
	lostAt := func(second int64) func(time.Time) bool {
		return func(shown time.Time) bool { return shown.Unix() == second }
	}
	another := shownMatch{meeting{"n", "c"}, time.Unix(200, 0)}
	for name, c := range map[string]struct {
		change    func(*diary, *records)
		violation string
	}{
		"all agree":           {func(*diary, *records) {}, "^$"},
		"a match is unlisted": {func(d *diary, _ *records) { d.matches = append(d.matches, another) }, "^P6: .* does not list$"},
		"a match is lost with Redis": {func(d *diary, r *records) {
			d.matches, d.lackedTicket, r.mayForget = append(d.matches, another), true, lostAt(200)
		}, "^$"},
		"a match is lost at another time": {func(d *diary, r *records) {
			d.matches, r.mayForget = append(d.matches, another), lostAt(100)
		}, "^P6: "},
		"a match is listed twice": {func(_ *diary, r *records) { r.matches = append(r.matches, r.matches[0]) }, "^P1: .* lists two matches"},
		"a match is only in a state": {func(d *diary, _ *records) {
			d.matches, d.inStates = nil, []meeting{{"m", "b"}}
		}, "^P1: .* not mutual"},
		"a lost socket hides a match": {func(d *diary, _ *records) {
			d.matches, d.inStates, d.socketsLost = nil, []meeting{{"m", "b"}}, 1
		}, "^$"},
		"a hidden match is in no state": {func(d *diary, _ *records) { d.matches, d.socketsLost = nil, 1 }, "^P5: .* did not learn"},
		"a ticket vanishes":             {func(d *diary, _ *records) { d.lackedTicket = true }, "^P4: .* lost a ticket"},
		"a ticket appears":              {func(d *diary, _ *records) { d.lastState.Tickets = 1 }, "^P4: .* has 1 tickets"},
		"a miss is not in the log":      {func(_ *diary, r *records) { r.audit.Log = nil }, "^P3: .* miss for draw 1"},
		"a draw was never shown": {func(_ *diary, r *records) {
			r.audit.Log = append(r.audit.Log, loggedDraw{"a", 2, protocol.OutcomeMiss, ""})
		}, "^P4: .* the audit file has 2$"},
		"the audit fails":     {func(_ *diary, r *records) { r.audit.flaw = errors.New("bad seed") }, "^P7: .* bad seed$"},
		"the state is behind": {func(d *diary, _ *records) { d.lastState.Draws = 0 }, "^P5: .* their state says 1 and 0$"},
		"there is no state":   {func(d *diary, _ *records) { d.lastState = nil }, "^no answer: "},
	} {
		t.Run(name, func(t *testing.T) {
			d, r := honestRun()
			c.change(d, r)
			require.Regexp(t, c.violation, strings.Join(r.check([]*diary{d}), "\n"))
		})
	}
}
