package demo_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/demo"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func TestTheDemoStartsOverInsteadOfGrowing(t *testing.T) {
	host := testkit.Serve(t, t.TempDir()).Host
	pace := demo.Pace{Arrival: 200 * time.Millisecond, Visit: time.Minute, Round: 4 * time.Second, Rounds: 2}
	show, err := demo.Prepare(t.Context(), host.URL, testkit.HostToken, pace, testkit.Logger(t))
	require.NoError(t, err)
	e := host.EventNamed(demo.Event)
	rounds := func() []protocol.Round { return testkit.Field[[]protocol.Round](e.Do("GET /rounds", nil), "rounds") }
	guests := func() []protocol.GuestRecord {
		return testkit.Field[[]protocol.GuestRecord](e.Do("GET /guests", nil), "guests")
	}
	firstRound := rounds()[0]
	testkit.Background(t, show.Run)

	testkit.Eventually(t, func(c *assert.CollectT) { assert.NotEmpty(c, e.Wins()) })
	earlyGuest := guests()[0]
	testkit.Eventually(t, func(c *assert.CollectT) {
		now := rounds()
		assert.NotEqual(c, firstRound.ID, now[0].ID)
		assert.Equal(c, protocol.Open, now[0].Status)
		assert.NotContains(c, guests(), earlyGuest)
	})
	require.Len(t, rounds(), pace.Rounds)
	testkit.Eventually(t, func(c *assert.CollectT) { assert.NotEmpty(c, e.Wins(), "play goes on") })
}

func TestSomeoneElsesEventNamedDemoIsLeftAlone(t *testing.T) {
	host := testkit.Serve(t, t.TempDir()).Host
	guest := host.NewEvent(testkit.Object{"id": demo.Event, "title": "Product demo day"}).Join("Ada")
	_, err := demo.Prepare(t.Context(), host.URL, testkit.HostToken, demo.Leisurely, testkit.Logger(t))
	require.ErrorContains(t, err, "would be wiped")
	require.Equal(t, "Ada", guest.State().Guest.Name)
}
