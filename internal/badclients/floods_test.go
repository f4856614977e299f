package badclients

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/testkit"
)

func TestAFloodOfAnyKindIsCutOff(t *testing.T) {
	v := newVenue(t, "--message-rate", "4") // A low limit is reached on a slow machine too.
	const frames = 5000
	floods := []struct {
		name string
		wire []byte
	}{
		{"nonsense", bytes.Repeat(text("?"), frames)},
		{"large messages", bytes.Repeat(text(strings.Repeat("[", 4096)), frames/5)},
		{"pings", bytes.Repeat(frame(final|websocket.PingMessage, ""), frames)},
		{"pongs", bytes.Repeat(frame(final|websocket.PongMessage, ""), frames)},
		{"empty fragments", slices.Concat(frame(websocket.TextMessage, ""), bytes.Repeat(frame(continuation, ""), 200*frames))},
	}
	var tokens []string
	for range floods {
		tokens = append(tokens, v.event.Join("Eve").Token)
	}
	var named sync.Map // Not every time: a busy machine can lose a close frame.
	flood := func(i int, token, limit string) error {
		closed, err := v.provoke(token, floods[i].wire)
		if closed.Code == websocket.ClosePolicyViolation && strings.Contains(closed.Text, limit) {
			named.Store(floods[i].name+limit, true)
		}
		return err
	}
	limits := []string{"32 KiB before its hello", "40 KiB a second, in bursts of 400"}
	v.playAmid(2*len(floods), func(i int) error {
		if i < len(floods) {
			return flood(i, "", limits[0])
		}
		return flood(i-len(floods), tokens[i-len(floods)], limits[1])
	})

	for _, flood := range floods {
		for _, limit := range limits {
			_, told := named.Load(flood.name + limit)
			require.True(t, told, "a flood of %s was never told %q", flood.name, limit)
		}
	}
	require.GreaterOrEqual(t, v.dropped("flood"), 2*len(floods))
	v.requireRecovery()
}

func TestAFloodOfDrawsFromANeverReadingGuestWinsOnce(t *testing.T) {
	v := newVenue(t)
	eve := v.event.Join("Eve")
	v.event.Do("POST /tickets", object{"guest": eve.ID, "count": 1000}).OK()
	var draws []byte
	for n := range 5000 {
		draws = append(draws, text(fmt.Sprintf(`{"type":"draw","n":%d}`, 1+n%3))...)
	}
	var sockets []*testkit.Socket
	for range 10 {
		sockets = append(sockets, eve.Connect())
	}
	for _, s := range sockets {
		go func() { _, _ = s.NetConn().Write(draws) }() // The server may hang up first.
	}
	play(t, v.event)

	v.requireRecovery() // The guest has closed none of the sockets.
	testkit.Eventually(t, func(c *assert.CollectT) {
		assert.Len(c, v.event.Wins(), 3)
		assert.Contains(c, string(v.event.Do("GET /throttled", nil).Body), eve.ID)
	})
}

func TestAGuestHasAHundredSocketsAtMost(t *testing.T) {
	v := newVenue(t)
	eve := v.event.Join("Eve")
	var sockets []*testkit.Socket
	for range 100 {
		sockets = append(sockets, eve.Connect())
	}
	v.playAmid(8, func(int) error {
		if _, err := v.dial(eve.Token); err == nil || err.Error() != "rate_limited: a guest may have 100 sockets at once" {
			return errors.Join(errors.New("one more socket was not told the limit"), err)
		}
		return nil
	})

	sockets[0].Quiet()
	for _, s := range sockets {
		require.NoError(t, s.Close())
	}
	v.requireRecovery()
	eve.Connect()
}

func TestSilentSocketsLockNobodyOutAndAreClosed(t *testing.T) {
	const room, silent = 200, 600
	v := newVenue(t, "--max-strangers", fmt.Sprint(room))
	for range silent {
		v.Host.Dial()
	}
	play(t, v.event)
	v.requireGrowthBelow(ordinaryGrowth)

	v.requireRecovery()
	require.Positive(t, v.dropped("no_room"))
	require.Positive(t, v.dropped("no_hello"))
}

func TestAFloodOfQRCodesWaitsItsTurn(t *testing.T) {
	v := newVenue(t)
	body := fmt.Sprintf(`{"text":%q}`, strings.Repeat("x", 400))
	var conns []net.Conn
	for range 24 {
		conns = append(conns, v.stall(strings.Repeat(head("POST /api/v1/qr", len(body))+body, 500)))
	}
	// Goroutines show who competes for the processors, on a machine of any speed.
	const asking, drawing = ".drawQR(", "go-qrcode.Encode("
	var stacks string
	testkit.Eventually(t, func(c *assert.CollectT) {
		stacks = string(v.private.Do("GET /debug/pprof/goroutine?debug=2", nil).Body)
		assert.Greater(c, strings.Count(stacks, asking), len(conns)/2)
		assert.Positive(c, strings.Count(stacks, drawing))
	})
	require.LessOrEqual(t, strings.Count(stacks, drawing), 4)
	play(t, v.event)
	v.requireGrowthBelow(ordinaryGrowth)

	for _, conn := range conns {
		require.NoError(t, conn.Close())
	}
	v.requireRecovery()
}
