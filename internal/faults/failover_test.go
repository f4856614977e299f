//go:build unix

package faults

import (
	"net/http"
	"os"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/sim"
	"github.com/shakehall/shakehall/internal/testkit"
)

// promoteLaggard has Sentinel promote a replica that has missed seconds of play,
// and in three quiet events a grant, a void and the close of a round.
func promoteLaggard(p *party) {
	master, replica := p.redis.masters[0], p.redis.replica
	p.redis.awaitSentinels(p.T)
	granted, grantee := p.quietEvent(0)
	voided, winner := p.quietEvent(1)
	closed, latecomer := p.quietEvent(1)
	runnerUp := voided.Join("Runner-up")
	voided.GiveEveryone(1)
	winner.Draw(1).OK()
	p.awaitReplica()

	require.NoError(p, replica.Admin.ConfigSet(p.Context(), "masterauth", "wrong").Err())
	require.NoError(p, master.Admin.ClientKillByFilter(p.Context(), "TYPE", "replica").Err())
	behind, before := time.After(3*time.Second), p.crowd.Progress()
	granted.Do("POST /tickets", testkit.Object{"guest": grantee.ID, "count": 1}).OK()
	voided.Do("POST /wins/"+voided.Wins()[0].ID+"/void", testkit.Object{"reason": "Absent"}).OK()
	closed.Do("POST /rounds/"+latecomer.State().Round.ID+"/close", nil).OK()
	<-behind
	p.await("draws that the replica has missed", func(now sim.Progress) bool { return now.Draws > before.Draws+guests/2 && now.Drawing > 0 })

	p.losing()
	master.Signal(os.Kill)
	for _, sentinel := range p.redis.sentinels {
		sentinel.AwaitOutput(p, "+switch-master hall 127.0.0.1 "+master.Port+" 127.0.0.1 "+replica.Port)
	}
	// Nobody asks for these events, so their nodes have to notice by themselves.
	time.Sleep(2 * time.Second)
	assert.Equal(p, "1", replica.Admin.HGet(p.Context(), "shake:tickets:{"+granted.ID+"}", grantee.ID).Val(), "the granted ticket")
	assert.Equal(p, "1", replica.Admin.HGet(p.Context(), "shake:stock:{"+voided.ID+"}", "Pen").Val(), "the voided unit")
	assert.Empty(p, replica.Admin.HGet(p.Context(), "shake:event:{"+closed.ID+"}", "round").Val(), "the open round")

	assert.Equal(p, "Pen", testkit.Read[protocol.Result](grantee.Draw(1)).Prize)
	assert.Equal(p, protocol.AlreadyWon, winner.Draw(2).Refused(http.StatusConflict).Code)
	assert.Equal(p, "Pen", testkit.Read[protocol.Result](runnerUp.Draw(1)).Prize)
	assert.Equal(p, protocol.NoRound, latecomer.Draw(1).Refused(http.StatusConflict).Code)
	for _, event := range []testkit.Event{granted, voided, closed} {
		event.Do("DELETE ?confirm="+event.ID, nil).OK()
	}

	require.NoError(p, replica.Admin.ConfigSet(p.Context(), "masterauth", dataPassword).Err())
	p.redis.masters[0], p.redis.replica = replica, master
	master.Launch("--replicaof", "127.0.0.1", replica.Port)
}

// quietEvent has one guest, and one pen that the first draw wins.
func (p *party) quietEvent(tickets int) (testkit.Event, testkit.Guest) {
	event := p.anyNode().Host.NewEvent(nil)
	event.OpenRound(testkit.SureThing("Pen", 1))
	guest := event.Join("Guest")
	if tickets > 0 {
		event.GiveEveryone(tickets)
	}
	return event, guest
}

func (p *party) awaitReplica() {
	mark := time.Now().String()
	require.NoError(p, p.redis.masters[0].Admin.Set(p.Context(), "mark", mark, 0).Err())
	testkit.Eventually(p, func(c *assert.CollectT) { assert.Equal(c, mark, p.redis.replica.Admin.Get(p.Context(), "mark").Val()) })
}
