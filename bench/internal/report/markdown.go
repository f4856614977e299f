package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/shakehall/shakehall/bench/internal/measure"
)

// Markdown writes the table, with a line for each comparison, and the machine below it.
func (r Results) Markdown(w io.Writer) error {
	var text strings.Builder
	line := func(cells ...string) { fmt.Fprintf(&text, "| %s |\n", strings.Join(cells, " | ")) }
	line("Measure", "Shakehall", "Baseline", "Its figure", "Ratio", "Target", "Result")
	text.WriteString("|---|--:|---|--:|--:|---|---|\n")
	for _, row := range r.Rows {
		title, value := row.Title, quantity(row.Value, row.Unit)
		if len(row.Baselines) == 0 {
			line(title, value, "", "", "", bound(row.Target, " "+row.Unit), verdict(row.Target, row.Value))
		}
		for _, b := range row.Baselines {
			ratio, result := "", ""
			if b.Value > 0 {
				ratio, result = number(row.Value/b.Value), verdict(b.Target, row.Value/b.Value)
			}
			line(title, value, b.Name, quantity(b.Value, row.Unit), ratio, bound(b.Target, ""), result)
			title, value = "", ""
		}
	}
	fmt.Fprintf(&text, "\nA ratio is Shakehall's figure divided by the baseline's. Figures are medians of interleaved runs (%d of each trial), "+
		"but soak, hold and million run once.\n\n%s\n", r.Config.Runs, r.Machine)
	_, err := io.WriteString(w, text.String())
	return err
}

func bound(target measure.Target, unit string) string {
	switch {
	case target.AtLeast != 0:
		return "≥ " + number(target.AtLeast) + unit
	case target.AtMost != 0:
		return "≤ " + number(target.AtMost) + unit
	}
	return ""
}

func verdict(target measure.Target, value float64) string {
	switch {
	case target == measure.Target{}:
		return ""
	case target.IsMetBy(value):
		return "met"
	}
	return "**missed**"
}
