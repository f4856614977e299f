package matcher

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func init() { _ = flag.Set("rapid.seed", "1") } // -rapid.seed=0 explores.

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, seed)) }

func crowd(size int, dress func(i int, w *waiter)) []*waiter {
	waiters := make([]*waiter, size)
	for i := range waiters {
		waiters[i] = &waiter{id: fmt.Sprintf("<%d>", i), serial: int64(i)}
		dress(i, waiters[i])
	}
	return waiters
}

// introduce has a share of all possible pairs meet beforehand.
func introduce(waiters []*waiter, share float64, random *rand.Rand) {
	for i, a := range waiters {
		for _, b := range waiters[:i] {
			if random.Float64() < share {
				a.recent += history(appendMeeting(nil, b.serial, 0, 0))
				b.earlier = slices.Sorted(slices.Values(append(b.earlier, a.serial)))
			}
		}
	}
}

// haversineM shares no code with the spatial index.
func haversineM(a, b *Place) float64 {
	const radian = math.Pi / 180
	h := math.Pow(math.Sin((a.Lat-b.Lat)*radian/2), 2) +
		math.Cos(a.Lat*radian)*math.Cos(b.Lat*radian)*math.Pow(math.Sin((a.Lon-b.Lon)*radian/2), 2)
	return 2 * earthRadiusM * math.Asin(math.Sqrt(min(1, h)))
}

// awkwardPlaces are the poles, the 180th meridian, and edges and a corner of S2's cube.
var awkwardPlaces = []Place{{90, 0}, {-90, 0}, {0, 180}, {60, -180}, {0, 45}, {45, 0}, {35.26438968, 45}, {0, 0}}

func scatter(random *rand.Rand, around Place, spreadM float64) *Place {
	degrees := spreadM / 111_000
	lat := max(-90, min(90, around.Lat+degrees*(2*random.Float64()-1)))
	lon := around.Lon + min(180, degrees/math.Cos(lat*math.Pi/180))*(2*random.Float64()-1)
	return &Place{lat, math.Remainder(lon, 360)}
}

func TestPairingProperties(t *testing.T) {
	for _, radiusM := range []float64{0, 5, 300, 50_000, 15_000_000} {
		t.Run(fmt.Sprint("radius ", radiusM), rapid.MakeCheck(func(t *rapid.T) {
			random := seeded(rapid.Uint64().Draw(t, "seed"))
			groups, acquainted := rapid.IntRange(1, 5).Draw(t, "groups"), rapid.SampledFrom([]float64{0, 0.2, 0.9}).Draw(t, "acquainted")
			around, spread := rapid.SampledFrom(awkwardPlaces).Draw(t, "around"), rapid.SampledFrom([]float64{0, 0.5, 3}).Draw(t, "spread")
			waiters := crowd(rapid.IntRange(0, 40).Draw(t, "size"), func(_ int, w *waiter) {
				w.group, w.window, w.place = fmt.Sprint(random.IntN(groups)), random.Int64N(3), scatter(random, around, spread*radiusM)
			})
			introduce(waiters, acquainted, random)
			// slack leaves the last millimetre of the radius to rounding.
			compatible := func(a, b *waiter, slack float64) bool {
				return a != b && !a.hasMet(b) && (radiusM == 0 || haversineM(a.place, b.place) <= radiusM+slack)
			}

			couples, leftovers := pair(slices.Clone(waiters), radiusM, random)
			everyone := slices.Clone(leftovers)
			for _, c := range couples {
				require.True(t, compatible(c.a, c.b, 0.001), "%s and %s may not pair", c.a.id, c.b.id)
				everyone = append(everyone, c.a, c.b)
				for _, left := range leftovers {
					passedOver := left.window < min(c.a.window, c.b.window) && (compatible(left, c.a, -0.001) || compatible(left, c.b, -0.001))
					require.False(t, passedOver, "%s waited longer than %s and %s", left.id, c.a.id, c.b.id)
				}
			}
			require.ElementsMatch(t, ids(waiters), ids(everyone))
			for _, a := range leftovers {
				for _, b := range leftovers {
					require.False(t, compatible(a, b, -0.001), "the leftovers %s and %s could have paired", a.id, b.id)
				}
			}
		}))
	}
}

func ids(waiters []*waiter) (ids []string) {
	for _, w := range waiters {
		ids = append(ids, w.id)
	}
	return ids
}

func TestAsManyPairsAsPossibleAreMixed(t *testing.T) {
	mixes := func(t require.TestingT, sizes []int, radiusM float64, seed uint64) {
		var groups []string
		for group, size := range sizes {
			groups = append(groups, slices.Repeat([]string{fmt.Sprint(group)}, size)...)
		}
		waiters := crowd(len(groups), func(i int, w *waiter) { w.group, w.place = groups[i], &Place{31.2, 121.5} })
		couples, _ := pair(waiters, radiusM, seeded(seed))
		require.Len(t, couples, len(groups)/2)
		mixed := slices.DeleteFunc(couples, func(c couple) bool { return c.a.group == c.b.group })
		require.Len(t, mixed, min(len(groups)/2, len(groups)-slices.Max(sizes)))
	}
	mixes(t, []int{50, 50}, 0, 1)
	mixes(t, []int{100}, 0, 1)
	rapid.Check(t, func(t *rapid.T) {
		mixes(t, rapid.SliceOfN(rapid.IntRange(1, 30), 1, 6).Draw(t, "sizes"),
			rapid.SampledFrom([]float64{0, 500}).Draw(t, "radius"), rapid.Uint64().Draw(t, "seed"))
	})
}

func TestTheLatestGuestIsTheOneLeftOver(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := seeded(rapid.Uint64().Draw(t, "seed"))
		latest := int64(0)
		waiters := crowd(2*rapid.IntRange(0, 10).Draw(t, "pairs")+1, func(_ int, w *waiter) {
			w.group, w.window, w.place = fmt.Sprint(random.IntN(3)), random.Int64N(4), &Place{}
			latest = max(latest, w.window)
		})
		_, leftovers := pair(waiters, rapid.SampledFrom([]float64{0, 500}).Draw(t, "radius"), random)
		require.Len(t, leftovers, 1)
		require.Equal(t, latest, leftovers[0].window)
	})
}

func TestNearerGuestsPairFirst(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random, around := seeded(rapid.Uint64().Draw(t, "seed")), rapid.SampledFrom(awkwardPlaces).Draw(t, "around")
		waiters := crowd(30, func(_ int, w *waiter) { w.place = scatter(random, around, 3000) })
		couples, _ := pair(slices.Clone(waiters), 2000, random)

		// No two guests are both nearer to each other than to their partners.
		toPartner := map[*waiter]float64{}
		for _, c := range couples {
			toPartner[c.a], toPartner[c.b] = haversineM(c.a.place, c.b.place), haversineM(c.a.place, c.b.place)
		}
		for a, fromA := range toPartner {
			for b, fromB := range toPartner {
				if nearest := min(fromA, fromB); a != b && nearest > spotM {
					require.GreaterOrEqual(t, haversineM(a.place, b.place), nearest-0.001)
				}
			}
		}
	})
}

func TestPartnersVaryWithTheRandomSourceAlone(t *testing.T) {
	partnerOfFirst := func(seed uint64) string {
		couples, _ := pair(crowd(6, func(int, *waiter) {}), 0, seeded(seed))
		c := couples[slices.IndexFunc(couples, func(c couple) bool { return c.a.id == "<0>" || c.b.id == "<0>" })]
		return max(c.a.id, c.b.id)
	}
	counts := map[string]int{}
	for seed := range uint64(1000) {
		require.Equal(t, partnerOfFirst(seed), partnerOfFirst(seed)) //nolint:testifylint // Two runs must agree.
		counts[partnerOfFirst(seed)]++
	}
	require.Len(t, counts, 5)
	for _, count := range counts {
		require.InDelta(t, 200, count, 50)
	}
}

func TestRoundDistance(t *testing.T) {
	for metres, want := range map[float64]int{0: 100, 149: 100, 151: 200, 1234: 1200, 56_789: 57_000} {
		require.Equal(t, want, roundDistance(metres))
	}
}

func BenchmarkPair(b *testing.B) {
	random := seeded(1)
	for _, kind := range []struct {
		name    string
		radiusM float64
		dress   func(int, *waiter)
	}{
		{"one_group", 0, func(int, *waiter) {}},
		{"a_group_each", 0, func(i int, w *waiter) { w.group = fmt.Sprint(i) }},
		{"one_spot", 1000, func(_ int, w *waiter) { w.place = &Place{31.2, 121.5} }},
		{"a_city", 1000, func(_ int, w *waiter) { w.place = scatter(random, Place{31.2, 121.5}, 20_000) }},
	} {
		for _, size := range []int{10_000, 100_000} {
			waiters := crowd(size, kind.dress)
			b.Run(fmt.Sprintf("%s/%d", kind.name, size), func(b *testing.B) {
				for b.Loop() {
					pair(slices.Clone(waiters), kind.radiusM, random)
				}
			})
		}
	}
}
