package matcher

import (
	"cmp"
	"container/heap"
	"math"
	"math/rand/v2"
	"slices"
)

// waiter is a guest in a pass.
type waiter struct {
	id string
	record
	// earlier is the pages of the guest's history that the record no longer holds.
	earlier history
	// number and group are from the record's card.
	number, group string
	// window is the one in which the wait began.
	window int64
	place  *Place

	// rank is the guest's turn to choose, and paired whether they have a partner.
	rank   int
	paired bool
}

func (w *waiter) hasMet(other *waiter) bool {
	return w.recent.includes(other.number) || w.earlier.includes(other.number)
}

type couple struct{ a, b *waiter }

// pairing is the couples made so far.
type pairing []couple

func (p *pairing) join(a, b *waiter) {
	a.paired, b.paired = true, true
	*p = append(*p, couple{a, b})
}

// pair decides who meets whom, from nothing but its arguments.
//
//   - Two guests who have met, or who are farther apart than a radius, never pair.
//   - Guests from earlier windows choose first.
//   - With a radius, nearer guests are preferred. Among guests equally near,
//     different groups are. The rest is chance.
//   - No two leftovers could have paired.
//
// It takes time in proportion to n log n, plus the length of the histories.
func pair(waiters []*waiter, radiusM float64, random *rand.Rand) (couples []couple, leftovers []*waiter) {
	random.Shuffle(len(waiters), func(i, j int) { waiters[i], waiters[j] = waiters[j], waiters[i] })
	for i, w := range waiters {
		w.rank, w.paired = i, false
	}
	slices.SortFunc(waiters, byTurn)

	p := make(pairing, 0, len(waiters)/2)
	if radiusM > 0 {
		p.nearby(waiters, radiusM)
	} else {
		p.mingle(waiters, math.MaxInt64)
	}
	return p, slices.DeleteFunc(waiters, func(w *waiter) bool { return w.paired })
}

func byTurn(a, b *waiter) int {
	return cmp.Or(cmp.Compare(a.window, b.window), cmp.Compare(a.rank, b.rank))
}

// mingle pairs guests who are all within reach of one another, and sorted by
// turn. Those from windows up to lastChooser choose; the rest can be chosen.
//
// Each chooser takes from the largest other group. Shrinking that one first
// leaves the fewest guests with only their own group to pair with.
func (p *pairing) mingle(waiters []*waiter, lastChooser int64) {
	if len(waiters) < 2 {
		return
	}
	groups, byName := groupsOf(waiters)

	// With an odd number someone is left over, and it must not be an early
	// guest because the last partner went to another.
	var spare *waiter
	if len(waiters)%2 == 1 {
		spare = mostSpare(waiters, byName)
		own := byName[spare.group]
		groups.take(own, slices.Index(own.queue, spare))
	}

	for _, w := range waiters {
		if w.window > lastChooser {
			break
		}
		if w.paired || w == spare {
			continue
		}
		own := byName[w.group]
		groups.take(own, 0) // Everyone before w has had their turn.
		if partner := groups.partnerFor(w, own); partner != nil {
			p.join(w, partner)
		} else if spare != nil && !spare.paired && !w.hasMet(spare) {
			p.join(w, spare)
		}
	}
}

// mostSpare picks a guest of the latest window, from as large a group as it has.
func mostSpare(waiters []*waiter, groups map[string]*group) *waiter {
	spare := waiters[len(waiters)-1]
	for _, w := range waiters {
		if w.window == spare.window && len(groups[w.group].queue) > len(groups[spare.group].queue) {
			spare = w
		}
	}
	return spare
}

// group is a group's guests who are free and have not had their turn, in order.
type group struct {
	queue []*waiter
	// index is the group's position in the heap.
	index int
}

// groupHeap has the largest group on top.
type groupHeap []*group

func groupsOf(waiters []*waiter) (groupHeap, map[string]*group) {
	var groups groupHeap
	byName := map[string]*group{}
	for _, w := range waiters {
		g := byName[w.group]
		if g == nil {
			g = &group{}
			byName[w.group] = g
			groups.Push(g)
		}
		g.queue = append(g.queue, w)
	}
	heap.Init(&groups)
	return groups, byName
}

// partnerFor takes the first stranger from the largest other group that has
// one, or else from the guest's own. Each group passed over costs the guest at
// least one meeting of their history, which is what bounds the search.
func (h *groupHeap) partnerFor(w *waiter, own *group) *waiter {
	stranger := func(other *waiter) bool { return !w.hasMet(other) }
	from, position := own, -1
	var passed []*group
	for h.Len() > 0 && len((*h)[0].queue) > 0 {
		if top := (*h)[0]; top != own {
			if position = slices.IndexFunc(top.queue, stranger); position >= 0 {
				from = top
				break
			}
		}
		passed = append(passed, (*h)[0])
		heap.Pop(h)
	}
	for _, g := range passed {
		heap.Push(h, g)
	}
	if position < 0 {
		if position = slices.IndexFunc(own.queue, stranger); position < 0 {
			return nil
		}
	}
	return h.take(from, position)
}

// take removes a guest from a group, at a cost that grows with their position.
func (h *groupHeap) take(g *group, position int) *waiter {
	w := g.queue[position]
	copy(g.queue[1:], g.queue[:position])
	g.queue = g.queue[1:]
	heap.Fix(h, g.index)
	return w
}

func (h *groupHeap) Len() int           { return len(*h) }
func (h *groupHeap) Less(i, j int) bool { return len((*h)[i].queue) > len((*h)[j].queue) }

func (h *groupHeap) Swap(i, j int) {
	groups := *h
	groups[i], groups[j] = groups[j], groups[i]
	groups[i].index, groups[j].index = i, j
}

func (h *groupHeap) Push(item any) {
	g := item.(*group)
	g.index = len(*h)
	*h = append(*h, g)
}

func (h *groupHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
