package server

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/metrics"
)

// With the usual heartbeat there is one check a second.
func TestWhenASocketIsPingedAndDropped(t *testing.T) {
	for name, test := range map[string]struct {
		liveness
		// before is what happens on the socket before each check.
		before  func(*liveness)
		pings   []int
		dropped int
		reason  metrics.DropReason
	}{
		"before its hello":  {before: func(*liveness) {}},
		"living":            {liveness: liveness{signedIn: true}, before: func(l *liveness) { l.sinceHeard = 0 }, pings: []int{20, 40, 60}},
		"silent":            {liveness: liveness{signedIn: true}, before: func(*liveness) {}, pings: []int{20, 40}, dropped: 51, reason: metrics.Silent},
		"a write is stuck":  {liveness: liveness{writing: true}, before: func(*liveness) {}, dropped: 11, reason: metrics.SlowReader},
		"writes keep going": {liveness: liveness{writing: true}, before: func(l *liveness) { l.sinceWrite = 0 }},
	} {
		t.Run(name, func(t *testing.T) {
			var pings []int
			var dropped int
			var reason metrics.DropReason
			for second := 1; second <= 70 && reason == ""; second++ {
				test.before(&test.liveness)
				var ping bool
				if ping, reason = test.check(time.Second); ping {
					pings = append(pings, second)
				}
				if reason != "" {
					dropped = second
				}
			}
			require.Equal(t, test.pings, pings)
			require.Equal(t, test.dropped, dropped)
			require.Equal(t, test.reason, reason)
		})
	}
}
