//go:build unix

package faults

import (
	"os"
	"syscall"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/shakehall/shakehall/internal/sim"
	"github.com/shakehall/shakehall/internal/testkit"
)

func killNode(p *party) {
	victim := p.anyNode()
	victim.Signal(os.Kill)
	p.replace(victim)
}

// killInPass kills the node that has taken a hall, before Redis sees its pairs.
func killInPass(p *party) {
	var victim *node
	p.awaitTraps(p.traps.add(trap{script: "commit", beforeCall: func(l *link) bool {
		victim = p.nodeOn(l)
		victim.Signal(os.Kill)
		return false
	}}))
	p.replace(victim)
}

// replace starts a dead node again only when its guests are playing on the others.
func (p *party) replace(dead *node) {
	died := time.Now()
	testkit.Eventually(p, func(c *assert.CollectT) { assert.Zero(c, p.crowd.Stalled(died), "guests who have not moved") })
	p.launch(dead)
}

// freezeInPass stops a node with its pairs on their way, and lets them arrive
// when other passes have matched those guests.
func freezeInPass(p *party) {
	p.awaitTraps(p.traps.add(trap{script: "commit", beforeCall: func(l *link) bool {
		victim := p.nodeOn(l)
		assert.NoError(p, victim.Send(syscall.SIGSTOP))
		before := p.crowd.Progress().Matches
		time.Sleep(3 * window)
		assert.Eventually(p, func() bool { return p.crowd.Progress().Matches > before }, testkit.Patience/2, time.Millisecond, "another node's pass")
		assert.NoError(p, victim.Send(syscall.SIGCONT))
		return true
	}}))
}

func restartInTurn(p *party) {
	before := p.crowd.Progress().Reconnects
	for _, n := range p.nodes {
		p.await("draws in flight", func(now sim.Progress) bool { return now.Drawing > 0 })
		assert.Zero(p, n.Signal(syscall.SIGTERM), "exit code")
		p.launch(n)
	}
	p.await("guests who had to move", func(now sim.Progress) bool { return now.Reconnects >= before+guests })
}
