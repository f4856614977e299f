//go:build unix

package faults

import (
	"fmt"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/sim"
	"github.com/shakehall/shakehall/internal/testkit"
)

const (
	guests    = 1000
	onlookers = 100
	window    = time.Second
	// Redis may forget its last second. Guests hear of a match a little after it
	// is made, and the rest is for a machine with all its cores busy.
	forgetting = 2 * time.Second
)

// party is a crowd at play on a rig.
type party struct {
	*rig
	*testing.T
	crowd *sim.Crowd
	stop  func()
	*losses
}

// losses are the times at which Redis lost its data.
type losses struct {
	mu    sync.Mutex
	times []time.Time
}

// staggeredRound has a prize run out every few seconds, so that there is a
// last unit to oversell whenever a fault strikes, and one prize that lasts.
func staggeredRound() *protocol.RoundSpec {
	spec := protocol.NewRoundSpec()
	spec.Misses, spec.MaxDraws = 3000, 0
	spec.Prizes = []protocol.Prize{{Name: "Lasting", Stock: guests, Weight: new(int64(3))}}
	for i := range int64(40) {
		spec.Prizes = append(spec.Prizes, protocol.Prize{Name: fmt.Sprint("Prize ", i), Stock: 1 + i/2, Weight: new(int64(1))})
	}
	return &spec
}

func (r *rig) throwParty(t *testing.T) *party {
	t.Helper()
	p := &party{rig: r, T: t, losses: &losses{}}
	p.crowd = sim.NewCrowd(sim.Config{
		URLs: r.urls(), HostToken: testkit.HostToken, Round: staggeredRound(),
		Settings: testkit.Object{"window_s": window.Seconds(), "max_wait_s": 2},
		Guests:   guests, Onlookers: onlookers, Patience: testkit.Patience, MayForget: p.mayForget,
	})
	require.NoError(t, p.crowd.Gather(t.Context()))
	p.stop = p.crowd.Play(t.Context())
	t.Cleanup(p.stop)
	p.await("the first draws", func(now sim.Progress) bool { return now.Draws >= guests/2 })
	return p
}

// liveThrough has a subtest for each fault, and then ends the party.
func (p *party) liveThrough(plan []fault) {
	for _, f := range plan {
		if !p.Run(f.name, func(t *testing.T) { (&party{p.rig, t, p.crowd, p.stop, p.losses}).suffer(f) }) {
			break // It may have left something broken.
		}
	}
	p.check()
	assert.NoError(p, p.crowd.Close(p.Context()))
}

// suffer strikes while draws are in flight, and returns when every guest has
// played a whole turn since.
func (p *party) suffer(f fault) {
	rebuilds, inFlight := p.rebuilds(), 1+p.random.Int64N(10)
	p.await("draws in flight", func(now sim.Progress) bool { return now.Drawing >= inFlight })
	f.strike(p)

	healed := time.Now()
	testkit.Eventually(p, func(c *assert.CollectT) { assert.Zero(c, p.crowd.Stalled(healed), "guests who have not resumed") })
	if f.losesData {
		assert.Greater(p, p.rebuilds(), rebuilds, "rebuilds")
	} else {
		// A rebuild would hide a script that ran twice, and cost everyone their wait.
		assert.Equal(p, rebuilds, p.rebuilds(), "rebuilds, though Redis lost nothing")
	}
}

func (p *party) check() {
	p.stop()
	p.checkStock()
	report, err := p.crowd.Check(p.Context())
	require.NoError(p, err)
	assert.Empty(p, report.Violations)
	assert.Positive(p, report.Wins)
	p.Logf("%.0f s: %d matches (%d shown and then lost with Redis), %d draws, %d wins, %d retries, %d reconnects",
		report.DurationS, report.Matches, report.Forgotten, report.Draws, report.Wins, report.Retries, report.Reconnects)
}

// checkStock requires Redis to offer just what the ledger has left.
func (p *party) checkStock() {
	p.Helper()
	event := p.anyNode().Host.EventNamed(p.crowd.Event())
	offered := map[string]int64{}
	for _, master := range p.redis.masters {
		for prize, units := range master.Admin.HGetAll(p.Context(), "shake:stock:{"+event.ID+"}").Val() {
			offered[prize], _ = strconv.ParseInt(units, 10, 64)
		}
	}
	left := testkit.Field[[]protocol.Round](event.Do("GET /rounds", nil), "rounds")[0].Left
	assert.Equal(p, left, offered, "the stock that can still be won")
	assert.Positive(p, left["Lasting"])
}

func (p *party) await(what string, reached func(sim.Progress) bool) {
	p.Helper()
	require.Eventually(p, func() bool { return reached(p.crowd.Progress()) }, testkit.Patience, time.Millisecond, what)
}

func (p *party) awaitTraps(traps ...<-chan struct{}) {
	p.Helper()
	for i, sprung := range traps {
		select {
		case <-sprung:
		case <-time.After(testkit.Patience):
			p.Fatalf("trap %d has caught nothing", i)
		}
	}
}

// losing notes that Redis loses its data now.
func (l *losses) losing() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.times = append(l.times, time.Now())
}

func (l *losses) mayForget(shown time.Time) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(l.times, func(lost time.Time) bool { return shown.Sub(lost).Abs() <= forgetting })
}
