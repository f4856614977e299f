// Package measure holds the trials, and the table that is made of their figures.
// Every trial starts its own servers, and fails unless its outcome is right.
package measure

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"time"

	"github.com/shakehall/shakehall/bench/internal/rig"
)

// Figures are what a trial found, by name: a value for each run, or for each window of a soak.
type Figures map[string][]float64

func (f Figures) add(name string, value float64) { f[name] = append(f[name], value) }

// trial is one subject in one setting.
type trial struct {
	name string
	run  func(context.Context, *lab) error
	// once is for a trial that is too long to repeat.
	once bool
}

// lab is what one run of a trial works with.
type lab struct {
	*rig.Rig
	Config
	// database is a server to use in place of SQLite, and secure has the nodes serve HTTPS.
	database rig.Database
	secure   bool

	trial   string
	run     int
	binary  string
	figures Figures
	// shakeOver is the time over which a window's shakes are spread. Zero is one burst.
	shakeOver time.Duration
	// newNode has a pass run by another node than those before it.
	newNode bool
}

// Run takes the chosen measures. It returns the table, and every figure of every trial.
func Run(ctx context.Context, config Config, progress io.Writer) (rows []Row, all map[string]Figures, err error) {
	workshop, err := rig.New()
	if err != nil {
		return nil, nil, err
	}
	defer func() { err = errors.Join(err, workshop.Close()) }()
	binary, err := build(ctx, workshop.Dir)
	if err != nil {
		return nil, nil, err
	}
	if config.Profile != "" {
		if err := os.MkdirAll(config.Profile, 0o750); err != nil {
			return nil, nil, err
		}
	}

	rows, all = config.table(), map[string]Figures{}
	trials := trialsOf(rows)
	// Trials take turns, so that a slow minute of the machine falls on all alike.
	for run := 1; run <= config.Runs; run++ {
		for _, t := range trials {
			if run == 1 {
				all[t.name] = Figures{}
			} else if t.once {
				continue
			}
			started := time.Now()
			if err := t.runIn(ctx, &lab{Config: config, trial: t.name, run: run, binary: binary, figures: all[t.name]}); err != nil {
				return nil, nil, fmt.Errorf("%s, run %d: %w", t.name, run, err)
			}
			fmt.Fprintf(progress, "run %d: %s took %.1f s\n", run, t.name, time.Since(started).Seconds())
		}
	}
	for i := range rows {
		rows[i].fill(all)
	}
	return rows, all, nil
}

func trialsOf(rows []Row) (trials []trial) {
	for _, row := range rows {
		needed := []trial{row.trial}
		for _, b := range row.Baselines {
			needed = append(needed, b.trial)
		}
		for _, t := range needed {
			if !slices.ContainsFunc(trials, func(known trial) bool { return known.name == t.name }) {
				trials = append(trials, t)
			}
		}
	}
	return trials
}

func (t trial) runIn(ctx context.Context, l *lab) (err error) {
	if l.Rig, err = rig.New(); err != nil {
		return err
	}
	debug.FreeOSMemory() // No trial pays for the garbage of another.
	err = t.run(ctx, l)
	return errors.Join(err, l.Close())
}

// build compiles the product in its own module, so with its own versions of the libraries.
func build(ctx context.Context, into string) (string, error) {
	module, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}", "github.com/shakehall/shakehall").Output()
	if err != nil {
		return "", fmt.Errorf("find the product; run this in the folder bench: %w", err)
	}
	binary := filepath.Join(into, "shakehall")
	command := exec.CommandContext(ctx, "go", "build", "-o", binary, "./cmd/shakehall") //nolint:gosec // A temporary folder.
	command.Dir = string(bytes.TrimSpace(module))
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build the product: %w\n%s", err, output)
	}
	return binary, nil
}
