//go:build unix

package faults

import (
	"slices"
	"testing"
)

// fault breaks something, and returns when that is over. Nothing in it helps a
// node to recover.
type fault struct {
	name   string
	strike func(*party)
	// on is the topology of its short run, and anywhere means that any other would do.
	on                  string
	anywhere, losesData bool
}

var faults = []fault{
	{name: "kill", strike: killNode, on: "cluster", anywhere: true},
	{name: "kill_in_pass", strike: killInPass, on: "standalone"},
	{name: "freeze_in_pass", strike: freezeInPass, on: "standalone"},
	{name: "cut_replies", strike: cutReplies, on: "standalone"},
	{name: "stall_replies", strike: stallReplies, on: "standalone"},
	{name: "redis_restart", strike: restartRedisEmpty, on: "standalone", losesData: true},
	{name: "flushall", strike: flushAll, on: "cluster", anywhere: true, losesData: true},
	{name: "flush_in_rebuild", strike: flushInRebuild, on: "standalone", losesData: true},
	{name: "journal_evicted", strike: evictJournal, on: "standalone", losesData: true},
	{name: "script_flush", strike: flushScripts, on: "cluster", anywhere: true},
	{name: "lagging_replica", strike: promoteLaggard, on: "sentinel", losesData: true},
	{name: "link_down", strike: severLink, on: "standalone"},
	{name: "maxmemory", strike: fillRedis, on: "cluster", anywhere: true},
	{name: "sql_down", strike: crashDatabase, on: "standalone", anywhere: true},
	{name: "rolling_restart", strike: restartInTurn, on: "sentinel", anywhere: true},
}

var topologies = []struct {
	name  string
	start func(*testing.T) topology
}{{"standalone", standalone}, {"sentinel", withSentinels}, {"cluster", cluster}}

// TestFault stages each fault once.
func TestFault(t *testing.T) {
	for _, top := range topologies {
		t.Run(top.name, func(t *testing.T) {
			r := newRig(t, top.start)
			t.Run("across_nodes", r.spreadOverMasters)
			r.throwParty(t).liveThrough(slices.DeleteFunc(slices.Clone(faults), func(f fault) bool { return f.on != top.name }))
		})
	}
}
