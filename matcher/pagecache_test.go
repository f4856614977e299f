package matcher

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/redisstore"
)

func TestAPageIsReadOnceInAnEpoch(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		guest, pages := &waiter{id: "ada", serial: 1}, p.Keyspace.Name(redisstore.Pages)
		write := func(page int, firstPartner int64) {
			var text []byte
			for i := range int64(perPage) {
				text = appendMeeting(text, firstPartner-i, 7, 0)
			}
			require.NoError(t, p.Redis().HSet(t.Context(), pages, pageName(guest.id, page), text).Err())
		}
		var cache pageCache
		metOf := func(matches int, loaded redisstore.LoadedKeyspace) (met []int64) {
			guest.matches = matches
			require.NoError(t, cache.fill(t.Context(), loaded, []*waiter{guest}))
			for _, serial := range []int64{7, 100, 200, 300, 400} {
				if guest.hasMet(&waiter{serial: serial}) {
					met = append(met, serial)
				}
			}
			return met
		}

		loaded := p.Loaded()
		write(0, 200)
		require.Equal(t, []int64{200}, metOf(perPage, loaded))
		write(0, 300)
		write(1, 100)
		require.Equal(t, []int64{100, 200}, metOf(2*perPage, loaded), "only the new page is read")
		loaded.Epoch++
		require.Equal(t, []int64{100, 300}, metOf(2*perPage, loaded), "a reset may have changed any page")

		write(0, 400)
		cache.clear()
		require.Equal(t, []int64{100, 400}, metOf(2*perPage, loaded))
	})
}

func TestThePageCacheStaysWithinItsLimit(t *testing.T) {
	random, serials := rand.New(rand.NewPCG(1, 2)), make([]int64, perPage*maxCachedPages/100)
	cache := pageCache{partners: map[int64][]int64{}}
	for range 1000 {
		cache.put(random.Int64N(500), serials[:perPage*random.IntN(maxCachedPages/100)])
		held := 0
		for _, partners := range cache.partners {
			held += len(partners) / perPage
		}
		require.Equal(t, held, cache.pages)
		require.LessOrEqual(t, held, maxCachedPages)
	}
	require.Greater(t, cache.pages, maxCachedPages*9/10, "it drops no more than it must")
}
