package server

import (
	"context"
	"io"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/semaphore"
)

func TestAStreamHasATurnOnlyWhileItWorks(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		client func(cancel func()) error
		want   error
	}{
		"the client reads":    {func(func()) error { return nil }, nil},
		"the client has gone": {func(func()) error { return io.ErrClosedPipe }, io.ErrClosedPipe},
		"the time runs out":   {func(cancel func()) error { cancel(); return nil }, errNoTurn},
	} {
		one := turns{semaphore.NewWeighted(1)}
		isFree := func() bool {
			free := one.free.TryAcquire(1)
			if free {
				one.yield()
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
