package report

import (
	_ "embed"
	"io"
	"math"
	"text/template"
)

// The chart's layout, in pixels.
const (
	columns     = 2
	panelWidth  = 440
	panelHeight = 160
	barPitch    = 23
	longestBar  = 190
	margin      = 24
)

//go:embed chart.svg.tmpl
var chartSource string

var chartTemplate = template.Must(template.New("chart").Parse(chartSource))

type panel struct {
	X, Y  int
	Title string
	Bars  []bar
}

type bar struct {
	Y            int
	Name, Figure string
	Length       float64
}

// chart draws a panel of bars for each row that asks for one. Every bar starts at zero.
func (r Results) chart(w io.Writer) error {
	var panels []panel
	for _, row := range r.Rows {
		if row.Chart == "" {
			continue
		}
		p := panel{X: margin + len(panels)%columns*panelWidth, Y: margin + len(panels)/columns*panelHeight, Title: row.Chart}
		most := max(row.Value, math.SmallestNonzeroFloat64)
		for _, b := range row.Baselines {
			most = max(most, b.Value)
		}
		add := func(name string, value float64) {
			length := max(math.Round(longestBar*value/most), 1)
			p.Bars = append(p.Bars, bar{Y: (len(p.Bars) + 1) * barPitch, Name: name, Figure: quantity(value, row.Unit), Length: length})
		}
		add("Shakehall", row.Value)
		for _, b := range row.Baselines {
			add(b.Name, b.Value)
		}
		panels = append(panels, p)
	}
	return chartTemplate.Execute(w, map[string]any{
		"Width": margin + columns*panelWidth, "Height": margin + (len(panels)+columns-1)/columns*panelHeight, "Panels": panels,
	})
}
