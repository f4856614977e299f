package node

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/testkit"
)

func TestPairingGoesOnAfterAClosedEventIsReset(t *testing.T) {
	t.Parallel()
	// Each has the node's passes find the event closed before the node sees it open again.
	resets := map[string]func(*testing.T, sleepy, *Instance){
		"after its keys were freed": func(t *testing.T, s sleepy, e *Instance) {
			require.NoError(t, s.CleanUp(t.Context(), time.Now().Add(time.Minute)))
			freed, err := e.Journal.Sync(t.Context())
			require.NoError(t, err)
			require.NotZero(t, freed.FreedAt)
			time.Sleep(1500 * time.Millisecond) // A window closes.
			require.NoError(t, e.Journal.Reset(t.Context()))
		},
		"on a node that then stops": func(t *testing.T, s sleepy, _ *Instance) {
			time.Sleep(time.Second) // The journal's checks slow down.
			other := s.another()
			there, err := other.Event(t.Context(), "gala")
			require.NoError(t, err)
			require.NoError(t, there.Journal.Reset(t.Context()))
			require.NoError(t, other.Stop())
			time.Sleep(1500 * time.Millisecond) // A window closes.
			require.NoError(t, s.loadRunningEvents(t.Context()))
		},
	}
	for name, reset := range resets {
		t.Run(name, func(t *testing.T) {
			first := newSleepy(t)
			first.create("gala", shortWindows)
			require.NoError(t, first.Stop())
			s := first.another()
			s.Catalog = first.Catalog
			e, err := s.Event(t.Context(), "gala")
			require.NoError(t, err)
			s.act(e, ledger.Action{Status: protocol.Closed})

			reset(t, s, e)
			testkit.Eventually(t, func(c *assert.CollectT) { assert.Equal(c, protocol.Open, e.Journal.Event().Status) })
			ada, conn := s.connect(e, s.join(e, "Ada"))
			bo, _ := s.connect(e, s.join(e, "Bo"))
			require.NoError(t, e.Shakes.Shake(ada, nil))
			require.NoError(t, e.Shakes.Shake(bo, nil))
			require.Equal(t, "Bo", next[protocol.Match](t, conn).Partner.Name)
		})
	}
}
