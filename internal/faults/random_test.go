//go:build unix && long

package faults

import (
	"flag"
	"slices"
	"testing"
)

var rounds = flag.Int("rounds", 2, "how often each fault strikes in a random run")

// TestRandomFaults has one party on each topology live through all the faults
// that can be staged there, in an order that -seed chooses.
func TestRandomFaults(t *testing.T) {
	for _, top := range topologies {
		t.Run(top.name, func(t *testing.T) {
			plan := slices.DeleteFunc(slices.Repeat(faults, *rounds), func(f fault) bool { return !f.anywhere && f.on != top.name })
			p := newRig(t, top.start).throwParty(t)
			p.random.Shuffle(len(plan), func(i, j int) { plan[i], plan[j] = plan[j], plan[i] })
			p.liveThrough(plan)
		})
	}
}
