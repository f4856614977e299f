//go:build unix

package faults

import (
	"net/http"
	"os"
	"slices"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/sim"
	"github.com/shakehall/shakehall/internal/testkit"
)

func cutReplies(p *party) {
	loseReplies(p, func() bool { return false })
}

// stallReplies outlasts the client's patience and a window, so that it sends the
// call again when the world has moved on.
func stallReplies(p *party) {
	loseReplies(p, func() bool {
		time.Sleep(2 * window)
		return true
	})
}

// loseReplies has each script that writes run, and its reply go astray.
func loseReplies(p *party, beforeReply func() bool) {
	var traps []<-chan struct{}
	// A node that loses three replies in a row sends its shakes again when they have been matched.
	scripts := slices.Repeat([]string{"shake", "shake", "gate"}, len(p.nodes)+1)
	for _, script := range append(scripts, "attend", "read", "action", "take", "commit", "release") {
		traps = append(traps, p.traps.add(trap{script: script, beforeReply: beforeReply}))
	}
	side := p.anyNode().Host.NewEvent(nil)
	guest := side.Join("Granted")
	side.Do("POST /tickets", testkit.Object{"guest": guest.ID, "count": 2}).OK()
	assert.EqualValues(p, 2, guest.State().Tickets)
	p.awaitTraps(traps...)
	p.awaitTraps(p.traps.add(trap{script: "begin", beforeReply: beforeReply}))
	side.Do("DELETE ?confirm="+side.ID, nil).OK()
}

func severLink(p *party) {
	victim, lostSockets := p.anyNode(), p.crowd.Progress().Reconnects
	// Just after a shake has arrived, there are waits for the others to match.
	p.awaitTraps(p.traps.add(trap{script: "shake", beforeReply: func() bool { return true }}))
	victim.link.severed.Store(true)
	healed := time.After(5 * time.Second)
	victim.Host.Under("").Do("GET /readyz", nil).Refused(http.StatusServiceUnavailable)
	<-healed
	victim.link.severed.Store(false)
	assert.Equal(p, lostSockets, p.crowd.Progress().Reconnects, "its guests stay connected")
}

func restartRedisEmpty(p *party) {
	p.losing()
	p.redis.masters[0].Signal(os.Kill)
	p.redis.masters[0].Launch()
}

func flushAll(p *party) {
	p.losing()
	p.onMasters("FLUSHALL")
}

func flushInRebuild(p *party) {
	p.losing()
	// The second chunk of a load is the first whose predecessor can go missing.
	first := p.traps.add(trap{script: "load", beforeCall: func(*link) bool { return true }})
	second := p.traps.add(trap{script: "load", beforeCall: func(*link) bool {
		flushAll(p)
		return true
	}})
	p.onMasters("DEL", "shake:event:{"+p.crowd.Event()+"}")
	p.awaitTraps(first, second)
}

// evictJournal drops entries and leaves the marker and the head, which nothing
// but the chain can notice.
func evictJournal(p *party) {
	// Not every call makes an entry, and another node may have read it already.
	for tries, before := 0, p.rebuilds(); tries < 50 && p.rebuilds() == before; tries++ {
		p.awaitTraps(p.traps.add(trap{script: "gate", beforeReply: func() bool {
			p.losing()
			p.onMasters("DEL", "shake:journal:{"+p.crowd.Event()+"}")
			return true
		}}))
	}
}

func flushScripts(p *party) { p.onMasters("SCRIPT", "FLUSH") }

func fillRedis(p *party) {
	side, before := p.anyNode().Host.NewEvent(nil), p.crowd.Progress().Retries
	side.OpenRound(testkit.SureThing("Pen", 1))
	guest := side.Join("Patient")
	side.GiveEveryone(1)

	p.await("draws in flight", func(now sim.Progress) bool { return now.Drawing > 0 })
	p.onMasters("CONFIG", "SET", "maxmemory", "1")
	assert.Equal(p, protocol.Unavailable, guest.Draw(1).Refused(http.StatusServiceUnavailable).Code)
	full := time.After(2 * window)
	p.await("answers of unavailable", func(now sim.Progress) bool { return now.Retries > before })
	<-full
	p.onMasters("CONFIG", "SET", "maxmemory", "0")
	assert.Equal(p, "Pen", testkit.Read[protocol.Result](guest.Draw(1)).Prize)
	side.Do("DELETE ?confirm="+side.ID, nil).OK()
}

func crashDatabase(p *party) {
	p.postgres.Crash()
	healed := time.After(10 * time.Second)
	p.anyNode().Host.Under("").Do("GET /readyz", nil).Refused(http.StatusServiceUnavailable)

	time.Sleep(3 * window) // By now all but the onlookers are waiting for a draw.
	before := p.crowd.Progress()
	p.await("matches without SQL", func(now sim.Progress) bool { return now.Matches > before.Matches+onlookers })
	<-healed
	during := p.crowd.Progress()
	assert.Equal(p, before.Draws, during.Draws, "results shown without SQL")
	assert.Equal(p, before.Reconnects, during.Reconnects, "sockets lost")
	require.Positive(p, during.Drawing)
	p.postgres.Launch()
}

func (p *party) onMasters(command ...any) {
	for _, master := range p.redis.masters {
		assert.NoError(p, master.Admin.Do(p.Context(), command...).Err())
	}
}
