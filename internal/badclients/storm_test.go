package badclients

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/testkit"
)

var crowd = flag.Int("crowd", 1000, "guests who reconnect at once")

func TestACrowdReconnectsAtOnce(t *testing.T) {
	v := newVenue(t)
	tokens := v.joinCrowd(*crowd)
	sockets := make([]*websocket.Conn, len(tokens))
	hangUp := func(conn *websocket.Conn) {
		if conn != nil {
			_ = conn.Close()
		}
	}

	for _, wave := range []string{"connected", "reconnected"} {
		var storm sync.WaitGroup
		start := time.Now()
		for i, token := range tokens {
			storm.Go(func() {
				hangUp(sockets[i])
				var err error
				sockets[i], err = v.dialUntilSeated(token)
				assert.NoError(t, err)
			})
		}
		t.Cleanup(storm.Wait)
		play(t, v.event)
		storm.Wait()
		t.Logf("%d guests %s, and two others played, in %v", len(tokens), wave, time.Since(start).Round(time.Millisecond))
		testkit.Eventually(t, func(c *assert.CollectT) { assert.Equal(c, len(tokens), int(v.metric("shakehall_sockets"))) })
		v.requireGrowthBelow(ordinaryGrowth + len(tokens)*24<<10)
	}

	for _, conn := range sockets {
		hangUp(conn)
	}
	v.requireRecovery()
}

// dialUntilSeated tries again after "unavailable", as a phone does, but without
// a phone's random delay.
func (v *venue) dialUntilSeated(token string) (conn *websocket.Conn, err error) {
	for end := time.Now().Add(testkit.Patience); time.Now().Before(end); {
		conn, err = v.dial(token)
		if refusal, refused := errors.AsType[*protocol.Error](err); !refused || !refusal.Retry() {
			break
		}
	}
	return conn, err
}

func (v *venue) joinCrowd(count int) []string {
	v.t.Helper()
	tokens := make([]string, count)
	// The subtest's end closes its client's idle connections.
	v.t.Run("join", func(t *testing.T) {
		door := testkit.NewClient(t, v.Host.URL, "")
		var joining errgroup.Group
		joining.SetLimit(64)
		for i := range tokens {
			joining.Go(func() error {
				answer, err := door.Try("POST /events/"+v.event.ID+"/guests", object{"name": "Guest"})
				if err == nil && answer.Status != http.StatusCreated {
					err = fmt.Errorf("a join got %s", answer.Body)
				}
				var admission protocol.Admission
				err = cmp.Or(err, json.Unmarshal(answer.Body, &admission))
				tokens[i] = admission.Token
				return err
			})
		}
		require.NoError(t, joining.Wait())
	})
	return tokens
}
