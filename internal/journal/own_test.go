package journal_test

import (
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/journal"
	"github.com/shakehall/shakehall/internal/redisstore"
	"github.com/shakehall/shakehall/internal/testkit"
)

var ownScript = redisstore.NewScript("test", testkit.Lua(`
	return { require('journal').append('badge', require('args').text()) }`), journal.Lua)

func writeOwn(t *testing.T, loaded redisstore.LoadedKeyspace, body string) []journal.Entry {
	t.Helper()
	ids, err := loaded.Run(t.Context(), redisstore.Call{Script: ownScript, Args: redisstore.Args{body}}).StringSlice()
	require.NoError(t, err)
	return []journal.Entry{{Epoch: loaded.Epoch, ID: ids[0], Previous: ids[1], Kind: "badge", Body: body}}
}

func syncOwn(t *testing.T, j *journal.Journal, own []journal.Entry) {
	t.Helper()
	if !j.StartSync(own).Wait(t.Context()) { // Another node may be rebuilding.
		_, err := j.Sync(t.Context())
		require.NoError(t, err)
	}
}

func TestOwnEntriesAreCommittedWithoutBeingReadBack(t *testing.T) {
	onBothEngines(t, func(t *testing.T, s *testkit.Stack) {
		// A periodic check can come first, and then commits what Redis holds.
		testkit.Eventually(t, func(c *assert.CollectT) {
			own := writeOwn(t, s.Loaded(), match(1))
			own[0].Body = match(2)
			syncOwn(t, s.Journal, own)
			assert.Contains(c, badges(t, s), 2)
		})
	})
}

func TestOwnEntriesKeepTheirPlaceAmongThoseOfOthers(t *testing.T) {
	onBothEngines(t, func(t *testing.T, s *testkit.Stack) {
		loaded, nodes := s.Loaded(), []*journal.Journal{s.Journal, s.AnotherNode()}
		random := rand.New(rand.NewPCG(1, 2))
		var want []int
		var syncing sync.WaitGroup
		for i := range 200 {
			own := writeOwn(t, loaded, match(i))
			if want = append(want, i); random.IntN(8) == 0 {
				continue // As for a match, nobody waits.
			}
			node := nodes[random.IntN(2)]
			pending := node.StartSync(own)
			syncing.Go(func() {
				assert.True(t, pending.Wait(t.Context()))
				assert.Greater(t, node.Event().Matches, int64(i), "Wait returned before the entry had committed")
			})
			if random.IntN(2) == 0 {
				syncing.Wait()
			}
		}
		syncing.Wait()
		require.Equal(t, loaded.Epoch, s.Loaded().Epoch)
		require.Equal(t, want, badges(t, s))
	})
}

func TestAnOwnEntryDoesNotCommitAfterARebuildOrAGap(t *testing.T) {
	onBothEngines(t, func(t *testing.T, s *testkit.Stack) {
		other, old := s.AnotherNode(), s.Loaded()
		lost := []journal.Entry{{Epoch: old.Epoch, ID: "5-0", Previous: s.Row().Cursor, Kind: "badge", Body: match(1)}}
		s.Flush()
		syncOwn(t, other, lost) // It may not have heard of the rebuild.
		syncOwn(t, s.Journal, lost)

		lost[0].Epoch, lost[0].Previous = s.Row().Epoch, "4-0"
		syncOwn(t, s.Journal, lost)
		require.Empty(t, badges(t, s))
	})
}

func TestAnOwnEntryThatCannotBeReadIsRebuiltAway(t *testing.T) {
	onBothEngines(t, func(t *testing.T, s *testkit.Stack) {
		old := s.Loaded()
		syncOwn(t, s.Journal, writeOwn(t, old, "nonsense"))
		require.Equal(t, old.Epoch+1, s.Row().Epoch)
	})
}
