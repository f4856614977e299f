package server

import (
	"context"
	"io"
	"runtime"

	"golang.org/x/sync/semaphore"

	"github.com/shakehall/shakehall/internal/protocol"
)

// turns queues the costly work that anyone may ask for. However many ask, the
// guests' matches and draws then compete with only a few of them for the
// processors and the database's connections.
type turns struct{ free *semaphore.Weighted }

const (
	maxTurns = 4
	// maxAudits bounds the memory that downloads hold. The others wait with none,
	// and are served in order instead of all finishing late together.
	maxAudits = 16
)

var errNoTurn = protocol.Errorf(protocol.RateLimited, "too many of these files are being made at once")

func newTurns(count int) turns { return turns{semaphore.NewWeighted(int64(count))} }

func processorTurns() turns { return newTurns(min(max(runtime.GOMAXPROCS(0)/2, 1), maxTurns)) }

// take waits for a turn, which lasts until yield.
func (t turns) take(ctx context.Context) error {
	if t.free.Acquire(ctx, 1) != nil {
		return errNoTurn
	}
	return nil
}

func (t turns) yield() { t.free.Release(1) }

// stream runs produce in turns. It has none while it writes to w, so a client
// that does not read keeps nobody waiting.
func (t turns) stream(ctx context.Context, w io.Writer, produce func(io.Writer) error) error {
	broken := t.take(ctx) // A turn is held exactly while this is nil.
	if broken != nil {
		return broken
	}
	defer func() {
		if broken == nil {
			t.yield()
		}
	}()
	return produce(writerFunc(func(p []byte) (n int, _ error) {
		if broken == nil {
			t.yield()
			if n, broken = w.Write(p); broken == nil {
				broken = t.take(ctx)
			}
		}
		return n, broken
	}))
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }
