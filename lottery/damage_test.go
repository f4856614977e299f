package lottery

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/redisstore"
)

func TestADamagedStockOrCountIsAnErrorAndNeverAMissOrARefusal(t *testing.T) {
	onBothEngines(t, func(t *testing.T, g *game) {
		g.open(protocol.RoundSpec{Mode: protocol.Weighted, Prizes: []protocol.Prize{weighted("pen", 100, 1)}})
		guests := g.AddGuests(6)
		g.Act(ledger.Action{TicketsForAll: 1})

		for i, place := range []struct {
			key   redisstore.Key
			field string
		}{
			{redisstore.Tickets, guests[0].ID},
			{redisstore.Draws, guests[1].ID},
			{redisstore.Tries, guests[2].ID},
			{redisstore.Stock, "pen"},
			{redisstore.Event, "gifts"},
			{redisstore.Event, "max_draws"},
		} {
			require.NoError(t, g.Redis().HSet(t.Context(), g.Keyspace.Name(place.key), place.field, "some").Err())
			err := g.Journal.Do(t.Context(), func(loaded redisstore.LoadedKeyspace) error {
				_, err := Gate(t.Context(), loaded, g.round, []*Attempt{{guests[i].Player(), 1}}, time.Now())
				return err
			})
			require.ErrorIs(t, err, redisstore.ErrDamaged, place)
			g.flushes++

			g.expect(Drawn, 1, guests[i])
			require.Equal(t, map[string]int{"pen": i + 1}, g.outcomes())
		}
	})
}
