package badclients

import (
	"regexp"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

type object = testkit.Object

const (
	mib = 1 << 20
	// spareGoroutines allows for pools that grow on demand. Every test has more
	// bad clients than this, so one leak for each would show.
	spareGoroutines = 3
	// ordinaryGrowth is for caches, buffers and the rows of honest play.
	ordinaryGrowth = 16 * mib
)

// venue is a real server, with an event in which every draw wins.
type venue struct {
	t *testing.T
	testkit.Server
	event   testkit.Event
	private testkit.Client
	// The server's goroutines and memory before any bad client came.
	goroutines, memory float64
}

func newVenue(t *testing.T, flags ...string) *venue {
	t.Helper()
	t.Parallel()
	private := "127.0.0.1:" + testkit.FreePort(t)
	v := &venue{t: t, private: testkit.NewClient(t, "http://"+private, "").Under("")}
	// The embedded engine's goroutines and memory would count as the server's.
	v.Server = testkit.Serve(t, t.TempDir(), append([]string{"--redis", testkit.Redis(t), "--metrics-listen", private}, flags...)...)
	v.event = v.Host.NewEvent(nil)
	v.event.OpenRound(testkit.SureThing("Mug", 1000))
	v.memory, v.goroutines = v.liveMemory(), v.metric("go_goroutines")
	return v
}

// play has two honest guests join, match and draw.
func play(t *testing.T, e testkit.Event) {
	t.Helper()
	a, b := e.Join("Ada").Connect(), e.Join("Bo").Connect()
	a.Shake()
	b.Shake()
	require.Equal(t, a.Match().ID, b.Match().ID)
	for _, s := range []*testkit.Socket{a, b} {
		s.Send(object{"type": "draw", "n": 1})
		require.Equal(t, protocol.OutcomeWin, testkit.Next[protocol.Result](s, protocol.TypeResult).Outcome)
		require.NoError(t, s.Close())
	}
}

// playAmid has each of some bad clients offend again and again, for as long as
// honest guests take to play. It then checks the memory, with the offence going on.
func (v *venue) playAmid(clients int, offend func(client int) error) {
	v.t.Helper()
	var over atomic.Bool
	var offending sync.WaitGroup
	defer offending.Wait()
	defer over.Store(true)
	for client := range clients {
		offending.Go(func() {
			for again := true; again; {
				again = assert.NoError(v.t, offend(client)) && !over.Load()
			}
		})
	}
	play(v.t, v.event)
	v.requireGrowthBelow(ordinaryGrowth)
}

// metric reads one series, such as `name{label="value"}`.
func (v *venue) metric(series string) float64 {
	v.t.Helper()
	line := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(series) + ` (\S+)$`).FindSubmatch(v.private.Do("GET /metrics", nil).OK().Body)
	require.NotNil(v.t, line, "there is no metric %s", series)
	value, err := strconv.ParseFloat(string(line[1]), 64)
	require.NoError(v.t, err)
	return value
}

func (v *venue) dropped(reason string) int {
	v.t.Helper()
	return int(v.metric(`shakehall_dropped_clients_total{reason="` + reason + `"}`))
}

// liveMemory is the heap and the stacks just after a collection.
func (v *venue) liveMemory() float64 {
	v.t.Helper()
	v.private.Do("GET /debug/pprof/heap?gc=1", nil).OK()
	return v.metric("go_memstats_heap_alloc_bytes") + v.metric("go_memstats_stack_inuse_bytes")
}

func (v *venue) requireGrowthBelow(limit int) {
	v.t.Helper()
	growth := v.liveMemory() - v.memory
	v.t.Logf("memory grew by %.1f MiB", growth/mib)
	require.Less(v.t, growth, float64(limit))
}

// requireRecovery waits until nothing is left of the bad clients.
func (v *venue) requireRecovery() {
	v.t.Helper()
	testkit.Eventually(v.t, func(c *assert.CollectT) {
		require.Zero(c, v.metric("shakehall_sockets"))
		require.LessOrEqual(c, v.metric("go_goroutines"), v.goroutines+spareGoroutines)
		require.Less(c, v.liveMemory(), v.memory+ordinaryGrowth)
	})
}
