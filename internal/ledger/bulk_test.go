package ledger_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/testkit"
)

// many is just enough rows for a slice to end among them.
const many = 122

func nothing() error { return nil }

// crowded is an event with many guests of each of two kinds, and rows in most tables.
type crowded struct {
	*fixture
	key int64
	// absent are on the roster. The first has tickets, and the second is banned.
	absent, bots []ledger.Guest
}

func listed(prefix string) []ledger.Guest {
	guests := make([]ledger.Guest, many)
	for i := range guests {
		id := fmt.Sprint(prefix, i)
		guests[i] = ledger.Guest{ID: id, ExternalID: id, Code: id, Name: "Name of " + id, Approved: true}
	}
	return guests
}

func newCrowded(t *testing.T, l *ledger.Ledger) *crowded {
	t.Helper()
	ctx, f := t.Context(), newFixture(t, l)
	c := &crowded{f, f.Row().Key, listed("absent"), listed("bot")}
	results := make([]ledger.RaceResult, many)
	require.NoError(t, f.Write(ctx, func(tx *ledger.Tx) error {
		for i := range many {
			c.bots[i].Simulated = true
			tx.AssignSerial(&c.absent[i])
			tx.AssignSerial(&c.bots[i])
			tx.MarkJoined(&c.bots[i], 1)
			results[i] = ledger.RaceResult{Place: i + 1, GuestSerial: c.bots[i].Serial, Team: "Sales"}
		}
		err := errors.Join(tx.AddGuests(ctx, slices.Concat(c.absent, c.bots)...), tx.AddRace(ctx, "r", protocol.NewRaceSpec()),
			tx.SaveContact(ctx, "bot0", protocol.Contact{WeChat: "bot"}), tx.SaveContact(ctx, "absent2", protocol.Contact{WeChat: "real"}),
			tx.AddImage(ctx, ledger.Image{ID: "i", MediaType: "image/png", Content: []byte("png")}))
		race, raceErr := tx.Race(ctx, "r")
		return errors.Join(err, raceErr, tx.SaveRaceResults(ctx, race, []ledger.RaceLeader{}, results))
	}))
	require.NoError(t, f.commit(t, ledger.MatchBatch{match(c.bots[0], c.bots[1], 1)}, win(f.openRound(t, 1), c.bots[0], 1)))
	require.NoError(t, f.act(t, ledger.Action{Grants: map[string]int64{"absent0": 3}}))
	require.NoError(t, f.act(t, ledger.Action{Ban: &ledger.Ban{Guest: "absent1", Banned: true}}))
	c.absent[1].Banned = true
	return c
}

func dump(t *testing.T, l *ledger.Ledger, key int64) map[string][]string {
	t.Helper()
	rows, err := l.Dump(t.Context(), key)
	require.NoError(t, err)
	return rows
}

var everyone = ledger.Page{Limit: 10 * many}

// replace removes the absent, renames the bots, and adds the fresh.
func (c *crowded) replace(ctx context.Context, fresh []ledger.Guest) error {
	renamed := slices.Clone(c.bots)
	for i := range renamed {
		renamed[i].Name = "Renamed"
	}
	return c.Write(ctx, func(tx *ledger.Tx) error {
		return tx.Import(ctx, func(from ledger.GuestFinder) (ledger.RosterChange, error) {
			_, err := from.Roster(ctx, everyone) // The work must not wait for itself.
			return ledger.RosterChange{Removed: c.absent, Changed: renamed, Fresh: fresh}, err
		})
	})
}

// bulkWork is each kind, with the rows that it leaves in the tables that it changes.
var bulkWork = map[string]struct {
	closed bool
	run    func(context.Context, *crowded) error
	rows   map[string]int
	names  map[string]int
}{
	"import": {
		run:   func(ctx context.Context, c *crowded) error { return c.replace(ctx, listed("fresh")) },
		rows:  map[string]int{"guests": 3 * many, "erased_ids": 1, "tallies": 3, "old_guests": 0},
		names: map[string]int{"Renamed": many, "Name of": many},
	},
	"reset": {
		run: func(ctx context.Context, c *crowded) error {
			return c.Write(ctx, func(tx *ledger.Tx) error { return tx.Reset(ctx) })
		},
		rows:  map[string]int{"guests": many, "contacts": 1, "rounds": 1, "races": 1, "race_results": 0, "tallies": 0, "matches": 0, "wins": 0},
		names: map[string]int{"Name of": many},
	},
	"erase": {
		closed: true,
		run:    func(ctx context.Context, c *crowded) error { return c.Erase(ctx, time.Now()) },
		rows:   map[string]int{"guests": 2 * many, "contacts": 0, "erasures": 1, "wins": 1},
		names:  map[string]int{"": 2 * many},
	},
	"delete": {
		run:   func(ctx context.Context, c *crowded) error { return c.Delete(ctx, nothing) },
		names: map[string]int{},
	},
}

// names counts the listed guests by the beginning of their names.
func names(ctx context.Context, store *ledger.EventStore) (map[string]int, error) {
	guests, err := store.Guests(ctx, everyone)
	counts := map[string]int{}
	for _, guest := range guests {
		counts[guest.Name[:min(len(guest.Name), len("Name of"))]]++
	}
	return counts, err
}

func testBulkWork(t *testing.T, url string) {
	l := open(t, ledger.Config{URL: url})
	l.SliceAtEveryStep(func() {})
	bystander := newCrowded(t, l)
	untouched := dump(t, l, bystander.key)

	// The last of the fresh has the code of the first.
	require.ErrorIs(t, bystander.replace(t.Context(), append(listed("fresh"), ledger.Guest{ID: "twin", Code: "fresh0"})), ledger.ErrRefused)
	require.Equal(t, untouched, dump(t, l, bystander.key), "an import that fails at its end leaves nothing")

	for name, work := range bulkWork {
		c := newCrowded(t, l)
		if work.closed {
			require.NoError(t, c.act(t, ledger.Action{Status: protocol.Closed}))
		}
		require.NoError(t, work.run(t.Context(), c), name)
		left := dump(t, l, c.key)
		require.NotContains(t, left, "bulk_work", name)
		for table, rows := range work.rows {
			require.Len(t, left[table], rows, "%s after %s", table, name)
		}
		found, err := names(t.Context(), c.EventStore.EventStore)
		require.NoError(t, err)
		require.Equal(t, work.names, found, name)
		switch name {
		case "delete":
			require.Empty(t, left)
		case "erase":
			require.NotContains(t, fmt.Sprint(left), "Sales")
		default:
			require.EqualValues(t, found["Renamed"]+found["Name of"], c.Row().Listed, name)
		}
	}
	require.Equal(t, untouched, dump(t, l, bystander.key))
}

// A copy of the file between two slices is what a crash would leave there.
func TestBulkWorkIsWholeAfterACrashBetweenAnySlices(t *testing.T) {
	t.Parallel()
	testkit.Slow(t, "it opens many databases")
	// Any of these finds the work, and finishes it.
	recoveries := []func(context.Context, *ledger.Ledger, int64) error{
		func(ctx context.Context, l *ledger.Ledger, key int64) error {
			_, err := l.EventStore(key).CountRoster(ctx)
			return err
		},
		func(ctx context.Context, l *ledger.Ledger, _ int64) error { return l.FinishBulkWork(ctx) },
		func(ctx context.Context, l *ledger.Ledger, key int64) error {
			if err := l.EventStore(key).Write(ctx, func(*ledger.Tx) error { return nil }); !errors.Is(err, ledger.ErrEventDeleted) {
				return err
			}
			return l.FinishBulkWork(ctx)
		},
	}
	for name, work := range bulkWork {
		t.Run(name, func(t *testing.T) {
			ctx, folder := t.Context(), t.TempDir()
			file := filepath.Join(folder, "live.db")
			l := open(t, ledger.Config{URL: "sqlite:" + file})
			c, other := newCrowded(t, l), newFixture(t, l)
			if work.closed {
				require.NoError(t, c.act(t, ledger.Action{Status: protocol.Closed}))
			}
			before := dump(t, l, c.key)

			var copies []string
			var readers sync.WaitGroup
			l.SliceAtEveryStep(func() {
				readers.Go(func() {
					found, err := names(ctx, l.EventStore(c.key))
					assert.NoError(t, err)
					assert.Equal(t, work.names, found, "a reader waits for the end")
				})
				other.AddGuests(1) // Another event does not.
				copies = append(copies, filepath.Join(folder, fmt.Sprint(len(copies), ".db")))
				assert.NoError(t, ledger.Backup(ctx, file, copies[len(copies)-1], nothing))
			})
			err := work.run(ctx, c)
			readers.Wait()
			require.NoError(t, err)
			require.GreaterOrEqual(t, len(copies), 3)

			after, undone := dump(t, l, c.key), 0
			for i, path := range copies {
				restarted := open(t, ledger.Config{URL: "sqlite:" + path})
				require.NoError(t, recoveries[i%len(recoveries)](ctx, restarted, c.key))
				if found := dump(t, restarted, c.key); name == "import" && maps.EqualFunc(found, before, slices.Equal) {
					undone++
				} else {
					require.Equal(t, after, found, "after slice %d", i)
				}
			}
			if name == "import" {
				require.Equal(t, []int{6, 8}, []int{undone, len(copies)}, "it takes effect after two slices for each kind of guest")
			}
		})
	}
}

func TestAWriteWaitsForAnImportAndUndoesOneThatWasCancelled(t *testing.T) {
	t.Parallel()
	url := testkit.SQLite(t)
	l, otherNode := open(t, ledger.Config{URL: url}), open(t, ledger.Config{URL: url})
	c := newCrowded(t, l)
	newFixture(t, l)
	before := dump(t, l, c.key)

	importing, cancel := context.WithCancel(t.Context())
	defer cancel()
	var writers sync.WaitGroup
	slicesLeft := 5
	l.SliceAtEveryStep(func() {
		require.NoError(t, otherNode.FinishBulkWork(t.Context()))
		require.Contains(t, dump(t, l, c.key), "old_guests", "housekeeping leaves work alone that is going on")
		writers.Go(func() {
			assert.NoError(t, otherNode.EventStore(c.key).Write(t.Context(), func(tx *ledger.Tx) error {
				guest, err := tx.Guest(t.Context(), "absent0")
				assert.Equal(t, c.absent[0], guest)
				return err
			}))
		})
		if slicesLeft--; slicesLeft == 0 {
			cancel()
		}
	})
	err := c.replace(importing, listed("fresh"))
	writers.Wait()
	require.ErrorIs(t, err, context.Canceled)
	require.Equal(t, before, dump(t, l, c.key))
}

func TestANodeThatReachesTheFileThroughALinkLeavesAnImportAlone(t *testing.T) {
	t.Parallel()
	file, link := filepath.Join(t.TempDir(), "live.db"), filepath.Join(t.TempDir(), "link.db")
	l := open(t, ledger.Config{URL: "sqlite:" + file})
	require.NoError(t, os.Symlink(file, link))
	otherNode, c := open(t, ledger.Config{URL: "sqlite:" + link}), newCrowded(t, l)
	newFixture(t, l)

	l.SliceAtEveryStep(func() { require.NoError(t, otherNode.FinishBulkWork(t.Context())) })
	require.NoError(t, c.replace(t.Context(), listed("fresh")))
	found, err := names(t.Context(), l.EventStore(c.key))
	require.NoError(t, err)
	require.Equal(t, bulkWork["import"].names, found)
}

func TestAnImportWhoseLockIsRemovedFailsWhole(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "live.db")
	l, otherNode := open(t, ledger.Config{URL: "sqlite:" + file}), open(t, ledger.Config{URL: "sqlite:" + file})
	c := newCrowded(t, l)
	newFixture(t, l)
	before := dump(t, l, c.key)

	slicesLeft := 5
	l.SliceAtEveryStep(func() {
		if slicesLeft--; slicesLeft == 0 {
			require.NoError(t, os.RemoveAll(file+".locks"))
			require.NoError(t, otherNode.FinishBulkWork(t.Context()))
		}
	})
	require.ErrorContains(t, c.replace(t.Context(), listed("fresh")), "was removed")
	require.Equal(t, before, dump(t, l, c.key))
}
