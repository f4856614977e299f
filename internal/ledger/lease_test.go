package ledger_test

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/testkit"
)

// testFencing takes the lease away just before a write, and so before its holder can notice.
func testFencing(t *testing.T, url string) {
	l := open(t, ledger.Config{URL: url, Alone: true})
	store := testkit.NewEventStore(t, l)
	require.NoError(t, l.Exec(t.Context(), "DELETE FROM shakehall_leases"))
	require.ErrorIs(t, store.Write(t.Context(), func(tx *ledger.Tx) error {
		tx.Event.TicketsForAll++
		return nil
	}), ledger.ErrLeaseLost)
	require.Zero(t, store.Row().TicketsForAll)
}

func testMigrationFencing(t *testing.T, url string) {
	l := open(t, ledger.Config{URL: url})
	store := testkit.NewEventStore(t, l)
	run, unlock, err := l.LockMigrations(t.Context())
	require.NoError(t, err)
	defer unlock()
	const add = "UPDATE events SET gifts = gifts + 1;\n"
	require.ErrorIs(t, run(add+"DELETE FROM shakehall_leases WHERE kind = 'migration';\n"+add), ledger.ErrLeaseLost)
	require.EqualValues(t, 1, store.Row().TicketsForAll)
}

// testFullServer has a trigger raise the error that PostgreSQL gives on a full disk.
func testFullServer(t *testing.T, url string) {
	l := open(t, ledger.Config{URL: url})
	store := testkit.NewEventStore(t, l)
	require.NoError(t, l.Exec(t.Context(), `CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'`))
	require.NoError(t, l.Exec(t.Context(), "CREATE TRIGGER fail BEFORE UPDATE ON events EXECUTE FUNCTION fail()"))
	require.ErrorIs(t, store.Write(t.Context(), func(tx *ledger.Tx) error {
		tx.Event.TicketsForAll++
		return nil
	}), ledger.ErrDiskFull)

	require.NoError(t, l.RenewLease(t.Context(), 0))
	require.ErrorIs(t, l.Ready(t.Context()), ledger.ErrDiskFull, "a renewal needs no new space")
	require.NoError(t, l.RenewLease(t.Context(), time.Minute))
	require.NoError(t, l.Ready(t.Context()))
}

func testOneOfManyIsAlone(t *testing.T, url string) {
	var starting sync.WaitGroup
	var opened atomic.Int64
	for range 5 {
		starting.Go(func() {
			l, err := ledger.Open(t.Context(), ledger.Config{URL: url, Alone: true})
			if err != nil {
				assert.ErrorIs(t, err, ledger.ErrInUse)
				return
			}
			opened.Add(1)
			t.Cleanup(func() { assert.NoError(t, l.Close()) })
		})
	}
	starting.Wait()
	require.EqualValues(t, 1, opened.Load())
}

func TestSQLiteAsksAMacToEmptyTheDisksCache(t *testing.T) {
	l := open(t, ledger.Config{URL: testkit.SQLite(t)})
	require.Equal(t, []int{2, 1}, []int{l.Pragma(t.Context(), "synchronous"), l.Pragma(t.Context(), "fullfsync")})
}
