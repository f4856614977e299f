package server

import (
	"time"

	"github.com/shakehall/shakehall/internal/metrics"
)

const (
	// One timer checks all sockets this often between two pings. A timer and two deadlines
	// for each socket would cost memory, and time with every message.
	checksPerHeartbeat = 20
	// maxSilentChecks is two heartbeats and a half.
	maxSilentChecks = checksPerHeartbeat * 5 / 2
	writeTimeout    = 10 * time.Second
)

// liveness counts the checks since things last happened on a socket. It reads no clock,
// so a node that was frozen does not take all its guests for dead.
type liveness struct {
	// signedIn sockets are pinged and must not fall silent. The others have a time limit.
	signedIn bool
	// writing is true from the first message in the queue until all are written.
	writing                           bool
	sincePing, sinceHeard, sinceWrite int32
}

// check is called once in every period. It says whether the socket is due a ping, and
// gives a reason if it must be dropped.
func (l *liveness) check(period time.Duration) (ping bool, drop metrics.DropReason) {
	if l.writing {
		if time.Duration(l.sinceWrite)*period >= writeTimeout {
			return false, metrics.SlowReader
		}
		l.sinceWrite++
	}
	if !l.signedIn {
		return false, ""
	}
	if l.sinceHeard >= maxSilentChecks {
		return false, metrics.Silent
	}
	l.sinceHeard, l.sincePing = l.sinceHeard+1, (l.sincePing+1)%checksPerHeartbeat
	return l.sincePing == 0, ""
}

// startPings keeps proxies from cutting a quiet socket, and has a phone show that it is
// still there.
func (s *socket) startPings() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.liveness.signedIn = true
}

// noteHeard is called for each message and pong.
func (s *socket) noteHeard() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.liveness.sinceHeard = 0
}

func (s *socket) checkLiveness(period time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch ping, reason := s.liveness.check(period); {
	case reason != "":
		if !s.closing {
			s.server.metrics.CountDropped(reason)
		}
		s.closing = true
		go s.drop() // Closing a TLS connection can block.
	case ping:
		s.enqueue(pingFrame{})
	}
}

// scheduleCheck must be called with the lock held. No timer runs while there are no sockets.
func (all *sockets) scheduleCheck() {
	if len(all.open) > 0 && !all.checkDue {
		all.checkDue = true
		time.AfterFunc(all.checkEvery, all.checkLiveness)
	}
}

func (all *sockets) checkLiveness() {
	all.mu.Lock()
	defer all.mu.Unlock()
	for s := range all.open {
		s.checkLiveness(all.checkEvery)
	}
	all.checkDue = false
	all.scheduleCheck()
}
