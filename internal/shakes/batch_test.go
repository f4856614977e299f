package shakes

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestShakesGatherWhileMoreComeAndNeverPastTheirWindow(t *testing.T) {
	for name, c := range map[string]struct {
		perMS     int
		untilEdge time.Duration
		stepsMS   []int
	}{
		"a lone shake":         {0, time.Second, []int{2}},
		"a trickle":            {1, time.Second, []int{2, 38}},
		"a steady stream":      {4, time.Second, []int{2, 16, 16, 6}},
		"a burst":              {50, time.Second, []int{2, 2, 2}},
		"near the edge":        {4, 20 * time.Millisecond, []int{2, 8}},
		"just before the edge": {4, 3 * time.Millisecond, nil},
	} {
		var stepsMS []int
		now, queued := time.Unix(0, 0), 1
		g := newGathering(now, c.untilEdge)
		for step := g.nextStep(now, queued); step > 0; step = g.nextStep(now, queued) {
			ms := int(step.Milliseconds())
			now, queued, stepsMS = now.Add(step), queued+c.perMS*ms, append(stepsMS, ms)
		}
		require.Equal(t, c.stepsMS, stepsMS, name)
	}
}

func TestAStepThatANoticeCutShortDoesNotEndAGathering(t *testing.T) {
	start := time.Unix(0, 0)
	g := newGathering(start, time.Second)
	g.nextStep(start, 1)
	require.Equal(t, minStep, g.nextStep(start.Add(time.Microsecond), 1))
}
