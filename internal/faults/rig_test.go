//go:build unix

package faults

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/shakehall/shakehall/internal/testkit"
)

var seed = flag.Uint64("seed", 1, "chooses the order of faults, their victims and their moments")

// With the race detector, three nodes and their guests fill two cores.
var raceInNodes = flag.Bool("race-nodes", false, "with -race, build the nodes with the race detector too")

func TestMain(m *testing.M) {
	flag.Parse()
	testkit.RaceInBinary = *raceInNodes
	testkit.Main(m)
}

// rig is three nodes with their stores.
type rig struct {
	// t owns the processes, which outlive the subtest that restarts one.
	t        *testing.T
	redis    topology
	postgres *testkit.Postgres
	nodes    []*node
	traps    traps
	random   *rand.Rand
}

type node struct {
	testkit.Server
	flags []string
	// link is nil unless Redis is standalone.
	link *link
	// earlier is what its earlier processes printed.
	earlier string
}

func newRig(t *testing.T, newTopology func(*testing.T) topology) *rig {
	t.Helper()
	r := &rig{t: t, redis: newTopology(t), postgres: testkit.StartPostgres(t), random: rand.New(rand.NewPCG(*seed, 0))}
	database := r.postgres.NewDatabase(t)
	for range 3 {
		n, redisURL := &node{}, r.redis.url
		if master := r.redis.masters[0].Address; strings.HasPrefix(redisURL, "redis:") {
			n.link = newLink(t, master, &r.traps)
			redisURL = strings.Replace(redisURL, master, n.link.address, 1)
		}
		n.flags = []string{"--listen", "127.0.0.1:" + testkit.FreePort(t), "--db", database, "--redis", redisURL, "--drain", "200ms"}
		r.launch(n)
		r.nodes = append(r.nodes, n)
	}
	t.Cleanup(func() {
		for _, secret := range []string{dataPassword, sentinelPassword, testkit.HostToken} {
			assert.NotContains(t, r.output(), secret)
		}
	})
	return r
}

func (r *rig) launch(n *node) {
	if n.Process != nil {
		n.earlier += n.Output()
	}
	n.Server = testkit.Serve(r.t, r.t.TempDir(), n.flags...)
}

func (r *rig) urls() (urls []string) {
	for _, n := range r.nodes {
		urls = append(urls, n.Host.URL)
	}
	return urls
}

func (r *rig) anyNode() *node { return r.nodes[r.random.IntN(len(r.nodes))] }

func (r *rig) nodeOn(l *link) *node {
	return r.nodes[slices.IndexFunc(r.nodes, func(n *node) bool { return n.link == l })]
}

func (r *rig) output() string {
	var all strings.Builder
	for _, n := range r.nodes {
		all.WriteString(n.earlier + n.Output())
	}
	return all.String()
}

func (r *rig) rebuilds() int { return strings.Count(r.output(), "rebuilt the event from the ledger") }
