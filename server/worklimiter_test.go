package server

import (
	"context"
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/testkit"
)

func TestAStreamHoldsASlotOnlyWhileItWorks(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		client func(cancel func()) error
		want   error
	}{
		"the client reads":    {func(func()) error { return nil }, nil},
		"the client has gone": {func(func()) error { return io.ErrClosedPipe }, io.ErrClosedPipe},
		"the time runs out":   {func(cancel func()) error { cancel(); return nil }, errTooMuchWork},
	} {
		one := newWorkLimiter(1)
		isFree := func() bool {
			free := one.free.TryAcquire(1)
			if free {
				one.release()
			}
			return free
		}
		ctx, cancel := context.WithCancel(t.Context())
		client := writerFunc(func(p []byte) (int, error) {
			require.True(t, isFree(), name)
			return len(p), test.client(cancel)
		})
		err := one.stream(ctx, client, func(w io.Writer) (err error) {
			for i := 0; i < 2 && err == nil; i++ {
				require.False(t, isFree(), name)
				_, err = w.Write([]byte("part"))
			}
			return err
		})
		cancel()
		require.Equal(t, test.want, err, name)
		require.True(t, isFree(), name)
	}
}

func TestAuditsQueueAndLeaveQRCodesAlone(t *testing.T) {
	t.Parallel()
	n := setup{}.start(t)
	e := n.NewEvent(nil)
	round := "/rounds/" + e.OpenRound(testkit.SureThing("Pen", 1)).ID
	e.Do("POST "+round+"/close", nil).OK()

	for _, taken := range []workLimiter{n.server.audits.places, n.server.audits.work} {
		held := int64(0)
		for taken.free.TryAcquire(1) {
			held++
		}
		answered := make(chan int, 1)
		go func() {
			response, _ := e.Try("GET "+round+"/audit", nil)
			answered <- response.Status
		}()
		n.Do("POST /qr", object{"text": "hello"}).OK()
		e.Do("GET "+round, nil).OK()
		require.Empty(t, answered)
		taken.free.Release(held)
		require.Equal(t, http.StatusOK, <-answered)
	}
}
