package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/sim"
)

type simCommand struct {
	URL       []string `default:"http://localhost:8080" help:"The server. Repeat it to spread the guests over several nodes."`
	HostToken string   `help:"The host's token (default: the one in --data)." placeholder:"TOKEN"`
	dataFlag
	Guests   int           `default:"200" help:"Simulated guests, each with a socket."`
	Duration time.Duration `default:"30s" help:"How long they keep starting new waits."`
	Event    string        `help:"Play this event as it stands, instead of one made for the run." placeholder:"ID"`
	JSON     bool          `help:"Print the report as one JSON object."`
}

// Validate is called by the flag parser.
func (c *simCommand) Validate() error {
	for i := range c.URL {
		if err := cmp.Or(protocol.RequiredText("--url", &c.URL[i], protocol.MaxText), protocol.CleanPublicURL("--url", &c.URL[i])); err != nil {
			return plainly(err)
		}
	}
	return plainly(cmp.Or(
		protocol.InRange("the number of --url", len(c.URL), 1, 1000),
		protocol.InRange("--guests", c.Guests, 1, 1_000_000),
		protocol.InRange("--duration, in ms,", c.Duration.Milliseconds(), 1, 7*24*time.Hour.Milliseconds()),
	))
}

func (c *simCommand) Run(ctx context.Context, term terminal) (err error) {
	if c.HostToken == "" {
		if c.HostToken, err = c.readHostToken(); err != nil {
			return fmt.Errorf("give the server's --host-token, or its --data folder (%w)", err)
		}
	}
	show, done := c.progress(term.err)
	report, err := sim.Run(ctx, sim.Config{
		URLs: c.URL, HostToken: c.HostToken, Event: c.Event, Guests: c.Guests, Duration: c.Duration, Progress: show,
	})
	done()
	switch {
	case err != nil:
	case c.JSON:
		err = json.NewEncoder(term.out).Encode(report)
	default:
		err = report.Print(term.out)
	}

	switch {
	case err != nil:
		return err
	case len(report.Violations) > 0:
		return errors.New("the server broke a promise")
	case !report.Passed:
		return errors.New("nobody was matched")
	}
	return nil
}

// progress draws a bar on a terminal, and otherwise writes a line now and then.
func (c *simCommand) progress(w io.Writer) (show func(sim.Progress), done func()) {
	describe := func(p sim.Progress) string {
		return fmt.Sprintf("%d/%d guests, %d matches, %d draws", p.Connected, c.Guests, p.Matches, p.Draws)
	}
	if file, ok := w.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		var last time.Time
		return func(p sim.Progress) {
			if time.Since(last) >= 5*time.Second && !c.JSON {
				last = time.Now()
				fmt.Fprintf(w, "%s: %s\n", p.Played.Round(time.Second), describe(p))
			}
		}, func() {}
	}
	bar := progressbar.NewOptions64(int64(c.Duration)+1,
		progressbar.OptionSetWriter(w), progressbar.OptionSetPredictTime(false), progressbar.OptionSetWidth(24), progressbar.OptionClearOnFinish())
	return func(p sim.Progress) {
		bar.Describe(describe(p))
		_ = bar.Set64(int64(min(p.Played, c.Duration)))
	}, func() { _ = bar.Finish() }
}
