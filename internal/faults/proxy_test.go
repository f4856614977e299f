//go:build unix

package faults

import (
	"bytes"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

// trap springs once, on the next call of a script through any link.
type trap struct {
	script string
	// beforeCall runs before Redis gets the call, and beforeReply when Redis has
	// answered. Either may be nil, or return false to cut the connection.
	beforeCall  func(*link) bool
	beforeReply func() bool
	sprung      chan struct{}
}

// traps are those that are set, shared by all links.
type traps struct {
	mu  sync.Mutex
	set []*trap
}

func (ts *traps) add(t trap) (sprung <-chan struct{}) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	t.sprung = make(chan struct{})
	ts.set = append(ts.set, &t)
	return t.sprung
}

// catch relies on a script's label being near the start of its call.
func (ts *traps) catch(call []byte) *trap {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	for i, t := range ts.set {
		if bytes.Contains(call, []byte("\r\nscript:"+t.script+"\r\n")) {
			ts.set = slices.Delete(ts.set, i, i+1)
			return t
		}
	}
	return nil
}

// link is a TCP proxy between one node and Redis.
type link struct {
	address, target string
	traps           *traps
	// severed makes it swallow all bytes, as a broken network does.
	severed atomic.Bool
}

func newLink(t *testing.T, target string, traps *traps) *link {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	l := &link{address: listener.Addr().String(), target: target, traps: traps}
	go func() {
		for {
			node, err := listener.Accept()
			if err != nil {
				return
			}
			go l.carry(node)
		}
	}()
	return l
}

func (l *link) carry(node net.Conn) {
	defer func() { _ = node.Close() }()
	redis, err := net.Dial("tcp", l.target)
	if err != nil {
		return
	}
	defer func() { _ = redis.Close() }()

	var awaitingReply atomic.Pointer[trap]
	go func() {
		defer func() { _ = node.Close() }()
		l.copy(node, redis, func(reply []byte) bool {
			t := awaitingReply.Swap(nil)
			switch {
			case t == nil:
				return true
			case bytes.HasPrefix(reply, []byte("-")): // The script has not run, so try the next call.
				l.traps.mu.Lock()
				defer l.traps.mu.Unlock()
				l.traps.set = append(l.traps.set, t)
				return true
			}
			defer close(t.sprung)
			return t.beforeReply()
		})
	}()
	l.copy(redis, node, func(call []byte) bool {
		t := l.traps.catch(call)
		switch {
		case t == nil:
		case t.beforeCall != nil:
			defer close(t.sprung)
			return t.beforeCall(l)
		default:
			awaitingReply.Store(t)
		}
		return true
	})
}

func (l *link) copy(to, from net.Conn, passes func([]byte) bool) {
	buffer, swallowed := make([]byte, 64<<10), false
	for {
		n, err := from.Read(buffer)
		switch {
		case err != nil:
			return
		case l.severed.Load():
			swallowed = true
		case swallowed, !passes(buffer[:n]): // TCP would never deliver a stream with a hole.
			return
		default:
			if _, err := to.Write(buffer[:n]); err != nil {
				return
			}
		}
	}
}
