package report

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/bench/internal/measure"
)

func TestTheTableSaysWhatIsMissed(t *testing.T) {
	var table strings.Builder
	require.NoError(t, Results{Rows: []measure.Row{
		{Title: "Burst", Unit: "/s", Value: 30_000, Baselines: []measure.Baseline{
			{Name: "Floor", Value: 40_000, Target: measure.Target{AtLeast: 0.75}},
			{Name: "Recipe", Value: 15_000, Target: measure.Target{AtLeast: 2.5}},
			{Name: "Nothing"},
		}},
		{Title: "Script", Unit: "ms", Value: 10.44, Target: measure.Target{AtMost: 10}},
	}}.Markdown(&table))
	assert.Contains(t, table.String(), `
| Burst | 30,000/s | Floor | 40,000/s | 0.75 | ≥ 0.75 | met |
|  |  | Recipe | 15,000/s | 2 | ≥ 2.5 | **missed** |
|  |  | Nothing | 0/s |  |  |  |
| Script | 10.4 ms |  |  |  | ≤ 10 ms | **missed** |
`)
}
