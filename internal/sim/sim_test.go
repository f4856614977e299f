package sim_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/sim"
)

// liar is a server for two guests, "0" and "1". It matches them once, lets each
// win on their first draw, and tells whichever lie it is named after.
type liar struct {
	lie    string
	joined atomic.Int64

	mu   sync.Mutex
	wins []protocol.Win
}

func (l *liar) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var answer any
	switch path := r.URL.Path; {
	case path == "/ws":
		l.talk(w, r)
		return
	case strings.HasSuffix(path, "/guests"):
		id := fmt.Sprint(l.joined.Add(1) - 1)
		answer = protocol.Admission{Guest: protocol.Guest{ID: id}, Token: id}
	case strings.HasSuffix(path, "/rounds"):
		answer = map[string]any{"rounds": []protocol.Round{l.round()}, "next": nil}
	case strings.HasSuffix(path, "/matches"):
		answer = map[string]any{"matches": l.matches(), "next": nil}
	case strings.HasSuffix(path, "/wins"):
		l.mu.Lock()
		defer l.mu.Unlock()
		answer = map[string]any{"wins": protocol.List(l.wins), "next": nil}
	}
	_ = json.NewEncoder(w).Encode(answer)
}

func (l *liar) round() protocol.Round {
	stock := int64(10)
	if l.lie == "oversells" {
		stock = 1
	}
	return protocol.Round{ID: "r", RoundSpec: protocol.RoundSpec{Prizes: []protocol.Prize{{Name: "pen", Stock: stock}}}}
}

func (l *liar) matches() []protocol.Pair[protocol.Guest] {
	if l.lie == "matches nobody" {
		return nil
	}
	return []protocol.Pair[protocol.Guest]{{ID: "m", Guests: [2]protocol.Guest{{ID: "0"}, {ID: "1"}}}}
}

func (l *liar) state(guest string) protocol.State {
	l.mu.Lock()
	defer l.mu.Unlock()
	state := protocol.State{Type: "state", Round: new(l.round()), Event: protocol.PublicEvent{WindowS: 1}}
	if slices.ContainsFunc(l.wins, func(w protocol.Win) bool { return w.Guest.ID == guest }) {
		state.Matches, state.Draws = 1, 1
	}
	return state
}

func (l *liar) talk(w http.ResponseWriter, r *http.Request) {
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = conn.Close() }()
	guest, shakes, asked := "", 0, map[int64]int{}
	for {
		var request protocol.Request
		if conn.ReadJSON(&request) != nil {
			return
		}
		var answers []any
		switch request.Type {
		case "hello":
			guest, answers = request.Token, []any{l.state(request.Token)}
		case "ping":
			answers = []any{protocol.Signal{Type: "pong"}}
		case "shake":
			shakes++
			answers = append([]any{protocol.Waiting{Type: "waiting"}}, l.endings(guest, shakes)...)
		case "draw":
			asked[*request.N]++
			answers = l.results(guest, request, asked[*request.N])
		}
		for _, answer := range answers {
			_ = conn.WriteJSON(answer)
		}
	}
}

func (l *liar) endings(guest string, shakes int) []any {
	noMatch := protocol.Signal{Type: "no_match"}
	match := protocol.Match{Type: "match", Tickets: 9, Meeting: protocol.Meeting{ID: "m"}}
	match.Partner.ID = map[string]string{"0": "1", "1": "0"}[guest]
	switch {
	case l.lie == "never ends a wait":
		return nil
	case l.lie == "matches nobody", l.lie == "tells one side only" && guest == "1", shakes > 1 && l.lie != "matches a pair again":
		return []any{noMatch}
	case l.lie == "ends a wait twice":
		return []any{match, noMatch}
	case l.lie == "matches a guest with themselves":
		match.Partner.ID = guest
	}
	return []any{match}
}

func (l *liar) results(guest string, request protocol.Request, times int) []any {
	result := protocol.Result{Type: "result", N: *request.N, Round: "r", Outcome: "win", Prize: "pen", Tickets: 8}
	refusal := request.Refuse(protocol.Refusal(protocol.AlreadyWon))
	switch {
	case l.lie == "ignores draws":
		return nil
	case l.lie == "refuses a repeat" && times > 1, result.N > 1 && l.lie != "shows a second win":
		return []any{refusal}
	case l.lie == "changes its answer" && times > 1, l.lie == "calls a win a miss":
		result.Outcome, result.Prize = "miss", ""
	}

	l.mu.Lock()
	defer l.mu.Unlock()
	win := protocol.Win{Round: "r", Prize: "pen", Guest: protocol.Winner{Guest: protocol.Guest{ID: guest}}}
	if result.N == 1 && times == 1 && l.lie != "loses a win" {
		l.wins = append(l.wins, win)
		if l.lie == "lists a second win" {
			l.wins = append(l.wins, win)
		}
	}
	return []any{result}
}

func play(t *testing.T, lie string) sim.Report {
	t.Helper()
	server := httptest.NewServer(&liar{lie: lie})
	defer server.Close()
	report, err := sim.Run(t.Context(), sim.Config{
		URLs: []string{server.URL}, Event: "e", Guests: 2, Duration: 2500 * time.Millisecond, Patience: 3 * time.Second,
	})
	require.NoError(t, err)
	return report
}

func TestEveryCheckCanFail(t *testing.T) {
	lies := map[string]string{
		"never ends a wait":               "P1: .* a wait did not end",
		"ends a wait twice":               "P1: .* no_match without a wait",
		"tells one side only":             "P1: guest 1: match m with 0 is not mutual",
		"matches a guest with themselves": "P1: .* with themselves",
		"matches a pair again":            "P1: .* twice",
		"oversells":                       "P2: .* beyond its stock",
		"shows a second win":              `P2: .* was shown \d wins`,
		"lists a second win":              "P2: .* the server lists 2 wins",
		"loses a win":                     "P3: .* that the server does not list",
		"changes its answer":              "P4: .* and then with miss",
		"refuses a repeat":                "P4: .* its repeat was refused",
		"calls a win a miss":              "P4: .* never shown the win",
		"ignores draws":                   "no answer: .* draw was not answered",
	}
	// The runs mostly wait, so they all go at once, however few cores there are.
	var runs sync.WaitGroup
	defer runs.Wait()
	run := func(name string, test func(*testing.T)) { runs.Go(func() { t.Run(name, test) }) }

	for lie, violation := range lies {
		run(lie, func(t *testing.T) {
			report := play(t, lie)
			require.False(t, report.Passed)
			require.Regexp(t, violation, strings.Join(report.Violations, "\n"))
		})
	}
	run("tells the truth", func(t *testing.T) {
		report := play(t, "")
		require.Empty(t, report.Violations)
		require.True(t, report.Passed)
		require.Equal(t, []int64{1, 2, 2}, []int64{report.Matches, report.Draws, report.Wins})
	})
	run("matches nobody", func(t *testing.T) {
		report := play(t, "matches nobody")
		require.Empty(t, report.Violations)
		require.False(t, report.Passed)
	})
}
