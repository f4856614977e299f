package measure

import (
	"cmp"
	"slices"
)

// Row is one of Shakehall's figures, and what it is compared with.
type Row struct {
	Title string  `json:"title"`
	Unit  string  `json:"unit"`
	Value float64 `json:"value"`
	// Target is for the value itself.
	Target    Target     `json:"target,omitzero"`
	Baselines []Baseline `json:"baselines,omitempty"`
	// Chart is the row's short title in the chart, if it is there.
	Chart string `json:"-"`

	trial  trial
	figure string
}

// Baseline is the figure of something else, or of Shakehall in another setting.
type Baseline struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
	// Target is for the row's value divided by this one.
	Target Target `json:"target,omitzero"`

	trial trial
	// figure is the row's, unless it is set.
	figure string
	// own means that this is Shakehall too.
	own bool
}

// Target is one bound. The zero value is none.
type Target struct {
	AtLeast float64 `json:"at_least,omitzero"`
	AtMost  float64 `json:"at_most,omitzero"`
}

// IsMetBy reports whether a value is within the bound.
func (t Target) IsMetBy(value float64) bool {
	return value >= t.AtLeast && (t.AtMost == 0 || value <= t.AtMost)
}

func (r *Row) fill(all map[string]Figures) {
	r.Value = median(all[r.trial.name][r.figure])
	for i, b := range r.Baselines {
		r.Baselines[i].Value = median(all[b.trial.name][cmp.Or(b.figure, r.figure)])
	}
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
