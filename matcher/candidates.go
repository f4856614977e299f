package matcher

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/shakehall/shakehall/internal/lists"
)

// Candidate is a guest who is waiting to be paired.
type Candidate struct {
	// ID tells the guest from all others.
	ID string
	// Group is the guest's team or department, and may be empty.
	Group string
	// Window numbers the window in which the guest began to wait. Earlier is lower.
	Window int64
	// Place matters only with a radius. A guest without one is then left over.
	Place *Place
	// Met has the IDs of the guest's earlier partners. It is enough that one of two
	// guests lists the other.
	Met []string
}

// Pairing is who meets whom, by ID. Every candidate is in it once.
type Pairing struct {
	Pairs     [][2]string
	Leftovers []string
}

// Pair decides who meets whom, from nothing but its arguments. A radiusM of 0 means
// that distance does not matter.
//
//   - Two guests who have met, or who are farther apart than the radius, never pair.
//   - Guests from earlier windows choose first.
//   - With a radius, nearer guests are preferred. Among guests equally near,
//     different groups are. The rest is chance.
//   - No two leftovers could have paired.
//
// It takes time in proportion to n log n, plus the length of the histories. It fails if
// two candidates have one ID, or if the radius or a place is out of range.
func Pair(candidates []Candidate, radiusM float64, random *rand.Rand) (Pairing, error) {
	if !(radiusM >= 0 && radiusM <= math.MaxFloat64) {
		return Pairing{}, fmt.Errorf("matcher: the radius is %v, and must be 0 or more metres", radiusM)
	}
	waiters, err := waitersOf(candidates)
	if err != nil {
		return Pairing{}, err
	}
	couples, leftovers := pair(waiters, radiusM, random)
	return Pairing{
		Pairs:     lists.Map(couples, func(c couple) [2]string { return [2]string{c.a.id, c.b.id} }),
		Leftovers: lists.Map(leftovers, idOf),
	}, nil
}

func waitersOf(candidates []Candidate) ([]*waiter, error) {
	positions := make(map[string]int, len(candidates))
	for i, c := range candidates {
		if _, taken := positions[c.ID]; taken {
			return nil, fmt.Errorf("matcher: two candidates have the ID %q", c.ID)
		}
		if c.Place != nil && !c.Place.isOnEarth() {
			return nil, fmt.Errorf("matcher: the place of %q must have a latitude within ±90 and a longitude within ±180", c.ID)
		}
		positions[c.ID] = i
	}

	// A candidate's position serves as their serial.
	partners := make([][]int64, len(candidates))
	for i, c := range candidates {
		for _, id := range c.Met {
			if j, waiting := positions[id]; waiting {
				partners[i], partners[j] = append(partners[i], int64(j)), append(partners[j], int64(i))
			}
		}
	}
	waiters := make([]*waiter, len(candidates))
	for i, c := range candidates {
		slices.Sort(partners[i])
		waiters[i] = &waiter{id: c.ID, serial: int64(i), group: c.Group, window: c.Window, place: c.Place, earlier: partners[i]}
	}
	return waiters, nil
}
