package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/sim"
	"github.com/shakehall/shakehall/internal/testkit"
)

func TestSim(t *testing.T) {
	t.Parallel()
	testkit.OnBothEngines(t, func(t *testing.T, redisURL string) {
		host := testkit.Serve(t, t.TempDir(), "--redis", redisURL).Host
		simulate := func(flags ...string) (int, string, string) {
			return shakehall(t, append([]string{"sim", "--url", host.URL, "--host-token", testkit.HostToken}, flags...)...)
		}
		code, stdout, stderr := simulate("--guests", "100", "--duration", "1s", "--json")
		require.Zero(t, code, stdout+stderr)
		var report sim.Report
		require.NoError(t, json.Unmarshal([]byte(stdout), &report))
		require.GreaterOrEqual(t, report.Matches, int64(45))
		require.Positive(t, report.Draws)
		require.Contains(t, stdout, `"violations":[]`)
		require.Len(t, testkit.Field[[]any](host.Do("GET /events", nil), "events"), 1, "its event is removed")

		alone := host.NewEvent(object{"max_wait_s": 1})
		code, stdout, stderr = simulate("--guests", "1", "--duration", "1s", "--event", alone.ID)
		require.Equal(t, 1, code)
		require.Contains(t, stdout, "window close to match")
		require.Contains(t, stderr, "nobody was matched")

		code, _, stderr = simulate("--host-token", "wrong")
		require.Equal(t, 1, code)
		require.Contains(t, stderr, "unauthorized")
	})
}

func TestVerify(t *testing.T) {
	t.Parallel()
	e := testkit.Serve(t, t.TempDir()).Host.NewEvent(nil)
	ada := e.Join("Ada")
	e.GiveEveryone(1)
	round := e.OpenRound(object{"mode": "pool", "prizes": []object{{"name": "Pen", "stock": 1}}})
	ada.Draw(1).OK()
	logHash := testkit.Read[protocol.Round](e.Do("POST /rounds/"+round.ID+"/close", nil)).LogHash
	audit, file := e.Do("GET /rounds/"+round.ID+"/audit", nil).OK().Body, filepath.Join(t.TempDir(), "audit.json")
	require.NotContains(t, string(audit), "Ada")

	for _, test := range []struct {
		content []byte
		flags   []string
		code    int
		says    string
	}{
		{audit, nil, 0, "only against itself"},
		{audit, nil, 0, "A pool's draws cannot be recomputed"},
		{audit, []string{"--commitment", round.Commitment}, 0, "Without --log-hash"},
		{audit, []string{"--commitment", round.Commitment, "--log-hash", logHash}, 0, "those that the room was shown"},
		{audit, []string{"--log-hash", round.Commitment}, 1, "log_hash"},
		{bytes.Replace(audit, []byte(`"prize":"Pen"`), []byte(`"prize":"Car"`), 1), nil, 1, "log[0]"},
		{audit[:50], nil, 1, "not an audit file"},
	} {
		require.NoError(t, os.WriteFile(file, test.content, 0o600))
		code, stdout, stderr := shakehall(t, append([]string{"verify", file}, test.flags...)...)
		require.Equal(t, test.code, code, stderr)
		require.Contains(t, stdout+stderr, test.says)
	}
}

func TestAServerStartsFromABackupTakenWhileServing(t *testing.T) {
	t.Parallel()
	testkit.OnBothEngines(t, func(t *testing.T, redisURL string) {
		data, copied := filepath.Join(t.TempDir(), "年会 #1?"), filepath.Join(t.TempDir(), "it's 100%")
		server := testkit.Serve(t, data, "--redis", redisURL)
		e := server.Host.NewEvent(nil)
		ada, bo := e.Join("Ada"), e.Join("Bo")
		e.GiveEveryone(1)
		e.OpenRound(testkit.SureThing("Pen", 2))
		won := ada.Draw(1).OK().Body

		code, _, stderr := shakehall(t, "backup", "--data", data, copied)
		require.Zero(t, code, stderr)
		code, _, stderr = shakehall(t, "backup", "--data", data, copied)
		require.Equal(t, 1, code)
		require.Contains(t, stderr, "never overwritten")
		bo.Draw(1).OK()
		e.GiveEveryone(1)
		bo.State() // By now Bo's draw has left the journal, and cannot be replayed.
		server.Signal(os.Kill)

		// A real Redis is now ahead of the backup, and must give way to it.
		e = testkit.Serve(t, copied, "--redis", redisURL).Host.EventNamed(e.ID)
		require.Len(t, e.Wins(), 1)
		require.Equal(t, won, e.As(ada.Token).Do("POST /draws", object{"n": 1}).Body)
		e.As(bo.Token).Do("POST /draws", object{"n": 1}).OK()
		require.Len(t, e.Wins(), 2)
	})
}

func TestHealth(t *testing.T) {
	t.Parallel()
	server := testkit.Serve(t, t.TempDir())
	for want := range 2 {
		code, _, _ := shakehall(t, "health", "--listen", strings.TrimPrefix(server.Host.URL, "http://"))
		require.Equal(t, want, code)
		server.Signal(os.Kill)
	}
}

// codeBlocks joins the blocks in one language from a page of the manual.
func codeBlocks(t *testing.T, page, language string) (code string) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", "docs", page))
	require.NoError(t, err)
	for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
		code += block[1]
	}
	require.NotEmpty(t, code)
	return code
}

func TestTheAppPageRunsAndPrintsWhatItSays(t *testing.T) {
	t.Parallel()
	testkit.Program(t, "curl")
	testkit.Program(t, "jq")
	script := codeBlocks(t, "app.md", "sh")
	shell := exec.Command(testkit.Program(t, "bash"), "-euo", "pipefail", "-c", script)
	shell.Env = append(os.Environ(), "SERVER="+testkit.Serve(t, t.TempDir()).Host.URL, "HOST_TOKEN="+testkit.HostToken)
	output, err := shell.CombinedOutput()
	require.NoError(t, err, "%s", output)

	commitment, rest, _ := strings.Cut(string(output), "\n")
	require.Len(t, commitment, 64)
	var promised []string
	for _, comment := range regexp.MustCompile(`(?m)^# (.*\n)`).FindAllStringSubmatch(script, -1) {
		promised = append(promised, comment[1])
	}
	require.Equal(t, strings.Join(promised, ""), rest)
}
