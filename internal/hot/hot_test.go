package hot_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/hot"
	"github.com/shakehall/shakehall/internal/testkit"
)

func TestHallNames(t *testing.T) {
	_, store := testkit.OpenStores(t, testkit.SQLite(t), "")
	require.Equal(t, "shake:hall:42", store.Space("default", 1).Name(hot.Hall(42)))
	require.Equal(t, "shake:hall:42:{party}", store.Space("party", 1).Name(hot.Hall(42)))
}

func TestKeysExpire(t *testing.T) {
	testkit.OnBothEngines(t, func(t *testing.T, redisURL string) {
		_, store := testkit.OpenStores(t, testkit.SQLite(t), redisURL)
		client := store.Space("party", 1).Client()
		require.NoError(t, client.Set(t.Context(), "k", "v", 500*time.Millisecond).Err())
		testkit.Eventually(t, func(c *assert.CollectT) { assert.Zero(c, client.Exists(t.Context(), "k").Val()) })
	})
}

func TestAScriptNeedsItsOwnEventAndEpoch(t *testing.T) {
	testkit.OnBothEngines(t, func(t *testing.T, redisURL string) {
		_, store := testkit.OpenStores(t, testkit.SQLite(t), redisURL)
		space, call := store.Space("party", 7), hot.Call{Script: hot.NewScript("return 1")}
		require.ErrorIs(t, space.At(1).Run(t.Context(), call).Err(), hot.ErrNoMarker)

		mark := hot.Call{Script: hot.NewUnmarkedScript("return redis.call('HSET', key.event, 'marker', marker)")}
		require.NoError(t, space.At(1).Run(t.Context(), mark).Err())
		require.NoError(t, space.At(1).Run(t.Context(), call).Err())
		require.ErrorIs(t, space.At(2).Run(t.Context(), call).Err(), hot.ErrNoMarker)
		require.ErrorIs(t, store.Space("party", 8).At(1).Run(t.Context(), call).Err(), hot.ErrNoMarker, "another database's event")
	})
}

func TestErrorsHoldNoPassword(t *testing.T) {
	for _, url := range []string{"redis://:hunter2@127.0.0.1:" + testkit.FreePort(t), "redis://:hunter2%@127.0.0.1", "redis://:hunter2@127.0.0.1:x"} {
		_, err := hot.Open(t.Context(), url)
		require.Error(t, err)
		require.NotContains(t, err.Error(), "hunter2")
	}
}
