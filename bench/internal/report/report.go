// Package report writes the results of a benchmark as a table, as JSON and as a chart.
package report

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/shakehall/shakehall/bench/internal/measure"
)

// Results is all that a benchmark found.
type Results struct {
	Machine Machine                    `json:"machine"`
	Config  measure.Config             `json:"config"`
	Rows    []measure.Row              `json:"rows"`
	Trials  map[string]measure.Figures `json:"trials"`
}

// Save writes the three forms into a folder.
func (r Results) Save(dir string) error {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	for name, write := range map[string]func(io.Writer) error{"results.md": r.Markdown, "results.json": r.json, "results.svg": r.chart} {
		var content bytes.Buffer
		if err := write(&content); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, name), content.Bytes(), 0o644); err != nil { //nolint:gosec // Made to be published.
			return err
		}
	}
	return nil
}

func (r Results) json(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

var english = message.NewPrinter(language.English)

// number keeps three significant digits, and all before the point.
func number(value float64) string {
	if math.Abs(value) >= 99.95 {
		return english.Sprintf("%.0f", value)
	}
	return strconv.FormatFloat(value, 'g', 3, 64)
}

func quantity(value float64, unit string) string {
	if unit == "/s" || unit == "%" {
		return number(value) + unit
	}
	return number(value) + " " + unit
}
