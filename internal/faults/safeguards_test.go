//go:build unix

package faults

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// safeguard is a part of the source without which a fault must break a promise.
type safeguard struct {
	name string
	// test is the arguments of go test.
	test []string
	// failure matches what the test must then report.
	failure string
	removal []edit
}

func inSuite(fault string) []string { return []string{".", "-run", "^TestFault$/" + fault} }

type edit struct{ file, old, new string }

var (
	withoutChain = []edit{
		{"internal/journal/read.go", "if previous != cursor {", "if previous != cursor && false {"},
		// Salvaging keeps this check, since it is how a node finds out that an empty Redis has nothing more.
		{"internal/journal/read.go", "if len(entries) == 0 && head != cursor {", "if len(entries) == 0 && head != cursor && mode == salvaging {"},
	}
	withoutKnownEntry = edit{"internal/redisstore/lua/marker.lua", "if behind then", "if false then"}
)

var safeguards = []safeguard{
	{"chain", inSuite("standalone/journal_evicted"), "have not resumed|does not list", withoutChain},
	{"chain_and_known_entry", inSuite("sentinel/lagging_replica"), "the granted ticket", append([]edit{withoutKnownEntry}, withoutChain...)},
	// In a real failover the chain often notices first, and the suite then passes without this one.
	{"known_entry", []string{"../../server", "-run", "^TestARedisThatStepsBackEndsNoWaitTwice$"}, "should not contain", []edit{withoutKnownEntry}},
	{"draw_replay", inSuite("standalone/cut_replies"), "rebuilds, though Redis lost nothing", []edit{
		{"lottery/lua/gate.lua", "if n >= 1 and n <= drawn then return 'repeat' end", ""},
		{"lottery/lua/gate.lua", "if n ~= drawn + 1 then return 'bad_draw_number' end", ""},
	}},
	// SQL refuses the second win in these two, and its guest's draw then fails for good.
	{"scope_in_gate", inSuite("standalone/cut_replies"), "the first draws|have not resumed|rebuilds, though", []edit{
		{"lottery/lua/gate.lua", "if has_used(i, scope) then", "if false then"},
	}},
	{"scopes_in_rebuild", inSuite("standalone/redis_restart"), "have not resumed|draw was not answered", []edit{
		{"lottery/load.go", "return loadScopes(ctx, store, round, into)", "return nil"},
	}},
	{"shake_replay", inSuite("standalone/stall_replies"), "without a wait to end", []edit{
		{"matcher/lua/node.lua", "call.fresh = not last or", "call.fresh = true or"},
	}},
	{"commit_replay", inSuite("standalone/cut_replies"), "lists two matches", []edit{{"matcher/lua/commit.lua", "if step.repeated then", "if false then"}}},
	{"stale_pass", inSuite("standalone/freeze_in_pass"), "P1: guest", []edit{
		{"matcher/lua/pass.lua", "current[1] ~= token or number > numbers.integer(current[2]) + 1", "false"},
		{"matcher/lua/commit.lua", "if step.repeated then", "if false then"},
	}},
}

// remove returns the files that change, by their absolute paths.
func (s safeguard) remove(t *testing.T) map[string]string {
	t.Helper()
	changed := map[string]string{}
	for _, e := range s.removal {
		path, err := filepath.Abs(filepath.Join("..", "..", e.file))
		require.NoError(t, err)
		if changed[path] == "" {
			source, err := os.ReadFile(path)
			require.NoError(t, err)
			changed[path] = string(source)
		}
		require.Equal(t, 1, strings.Count(changed[path], e.old), "%s: %s", e.file, e.old)
		changed[path] = strings.Replace(changed[path], e.old, e.new, 1)
	}
	return changed
}

// The removals run only with the tag "long", and would rot unseen.
func TestTheSafeguardsAreWhereTheRemovalsLook(t *testing.T) {
	for _, s := range safeguards {
		require.NotEmpty(t, s.remove(t), s.name)
	}
}
