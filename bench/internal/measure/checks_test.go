package measure

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyMutualMatchesPassTheCheck(t *testing.T) {
	matchWith := func(partner string) inbox {
		return inbox{{Text: []byte(`{"type":"waiting"}`)}, {Text: []byte(`{"type":"match","partner":{"id":"` + partner + `"}}`)}}
	}
	guests := []string{"a", "b"}
	assert.NoError(t, checkMatches(guests, []inbox{matchWith("b"), matchWith("a")}))
	for name, inboxes := range map[string][]inbox{
		"one-sided":    {matchWith("b"), matchWith("c")},
		"with oneself": {matchWith("a"), matchWith("b")},
		"missing":      {matchWith("b"), matchWith("a")[:1]},
		"twice":        {matchWith("b"), append(matchWith("a"), matchWith("a")[1])},
	} {
		assert.Error(t, checkMatches(guests, inboxes), name)
	}
}

func TestMedian(t *testing.T) {
	assert.InDelta(t, 2, median([]float64{9, 1, 2}), 0)
	assert.InDelta(t, 3, median([]float64{9, 1, 2, 4}), 0)
}
