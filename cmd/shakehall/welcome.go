package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/url"
	"strings"

	"github.com/pkg/browser"
	"github.com/skip2/go-qrcode"

	"github.com/shakehall/shakehall/internal/play"
	"github.com/shakehall/shakehall/internal/protocol"
)

// ensureDefaultEvent makes the event "default" if there is none, with an open
// round in which the first draws all win something.
func ensureDefaultEvent(ctx context.Context, service *play.Service) (protocol.Event, error) {
	spec := protocol.NewEventSpec(protocol.DefaultEvent)
	spec.Title = "Shakehall"
	room, err := service.CreateEvent(ctx, spec)
	if err == nil {
		err = openSampleRound(ctx, room)
	} else if refusal := play.Refusal(err); refusal != nil && refusal.Code == protocol.Conflict {
		room, err = service.Room(ctx, spec.ID)
	}
	if err != nil {
		return protocol.Event{}, err
	}
	return room.Event(ctx)
}

func openSampleRound(ctx context.Context, room *play.Room) error {
	spec := protocol.NewRoundSpec()
	spec.Title, spec.Consolation = "Sample round", "Thanks for playing!"
	spec.Prizes = []protocol.Prize{
		{Name: "Grand prize", Stock: 1, Weight: new(int64(1))},
		{Name: "Gift card", Stock: 10, Weight: new(int64(9))},
		{Name: "Sticker", Stock: 100, Weight: new(int64(90))},
	}
	round, err := room.AddRound(ctx, spec)
	if err != nil {
		return err
	}
	return room.OpenRound(ctx, round.ID)
}

// welcome is what the server prints when it is ready.
type welcome struct {
	addresses
	event     protocol.Event
	hostToken string
	// tokenWasGiven keeps tokens out of the output, which may be a log.
	tokenWasGiven bool
	// demo is the demo's link without its origin, if there is a demo.
	demo string
}

func (w welcome) consoleLink() string {
	return w.local + "/host#" + url.Values{"token": {w.hostToken}}.Encode()
}

func (w welcome) print(out io.Writer) {
	var text strings.Builder
	fmt.Fprintf(&text, "Shakehall is listening on %s\n\n", w.listening)
	if code, err := qrcode.New(w.event.Links.Join, qrcode.Low); err == nil {
		text.WriteString(code.ToSmallString(false))
	}
	screen, console := w.event.Links.Screen, w.consoleLink()
	if w.tokenWasGiven {
		screen, _, _ = strings.Cut(screen, "#")
		screen, console = screen+" (open it from the host's console)", w.local+"/host"
	}
	fmt.Fprintf(&text, "\n  Join    %s\n  Screen  %s\n  Host    %s\n\n", w.event.Links.Join, screen, console)
	if strings.HasPrefix(w.event.Links.Join, "http:") {
		text.WriteString("The join link is plain HTTP, so phones will report no motion and guests will tap.\n" +
			"For shaking, use --domain, --tls-cert, or an HTTPS proxy with --public-url.\n\n")
	}
	if w.demo != "" {
		fmt.Fprintf(&text, "  Demo    %s\n\n", w.local+w.demo)
	}
	fmt.Fprint(out, text.String())
}

func (w welcome) openConsole(log *slog.Logger) {
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
	if err := browser.OpenURL(w.consoleLink()); err != nil {
		log.Debug("no browser opened", "error", err)
	}
}
