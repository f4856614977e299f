//go:build unix

package faults

import "testing"

// fault breaks something, and returns when that is over. Nothing in it helps a
// node to recover.
type fault struct {
	name   string
	strike func(*party)
	// needs is the one topology in which it can be staged, if there is only one.
	needs     string
	losesData bool
}

var faults = []fault{
	{name: "kill", strike: killNode},
	{name: "kill_in_pass", strike: killInPass, needs: "standalone"},
	{name: "freeze_in_pass", strike: freezeInPass, needs: "standalone"},
	{name: "cut_replies", strike: cutReplies, needs: "standalone"},
	{name: "stall_replies", strike: stallReplies, needs: "standalone"},
	{name: "redis_restart", strike: restartRedisEmpty, needs: "standalone", losesData: true},
	{name: "flushall", strike: flushAll, losesData: true},
	{name: "flush_in_rebuild", strike: flushInRebuild, needs: "standalone", losesData: true},
	{name: "script_flush", strike: flushScripts},
	{name: "lagging_replica", strike: promoteLaggard, needs: "sentinel", losesData: true},
	{name: "link_down", strike: severLink, needs: "standalone"},
	{name: "maxmemory", strike: fillRedis},
	{name: "sql_down", strike: crashDatabase},
	{name: "rolling_restart", strike: restartInTurn},
}

var topologies = []struct {
	name  string
	start func(*testing.T) topology
}{{"standalone", standalone}, {"sentinel", withSentinels}, {"cluster", cluster}}

// TestFault stages each fault once. The topologies share out those that can be
// staged anywhere.
func TestFault(t *testing.T) {
	for i, top := range topologies {
		t.Run(top.name, func(t *testing.T) {
			var plan []fault
			for j, f := range faults {
				if f.needs == top.name || f.needs == "" && j%len(topologies) == i {
					plan = append(plan, f)
				}
			}
			r := newRig(t, top.start)
			t.Run("across_nodes", r.spreadOverMasters)
			r.throwParty(t).liveThrough(plan)
		})
	}
}
