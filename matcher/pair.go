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
	// earlier is the partners that the record no longer holds, as sorted serials.
	earlier []int64
	// serial and group are from the record's profile.
	serial int64
	group  string
	// window is the one in which the wait began.
	window int64
	place  *Place

	// rank is the guest's turn to choose, and paired whether they have a partner.
	rank   int
	paired bool
}

func (w *waiter) hasMet(other *waiter) bool {
	_, earlier := slices.BinarySearch(w.earlier, other.serial)
	return earlier || w.recent.includes(other.serial)
}

type couple struct{ a, b *waiter }

// pairing is the couples made so far.
type pairing []couple

func (p *pairing) join(a, b *waiter) {
	a.paired, b.paired = true, true
	*p = append(*p, couple{a, b})
}

// pair is Pair on the guests as a pass has read them. It reorders waiters.
func pair(waiters []*waiter, radiusM float64, random *rand.Rand) (couples []couple, leftovers []*waiter) {
	random.Shuffle(len(waiters), func(i, j int) { waiters[i], waiters[j] = waiters[j], waiters[i] })
	for i, w := range waiters {
		w.rank, w.paired = i, false
	}
	slices.SortFunc(waiters, byTurn)

	p := make(pairing, 0, len(waiters)/2)
	if radiusM > 0 {
		p.pairNearby(waiters, radiusM)
	} else {
		p.pairByGroup(waiters, math.MaxInt64)
	}
	return p, slices.DeleteFunc(waiters, func(w *waiter) bool { return w.paired })
}

func byTurn(a, b *waiter) int {
	return cmp.Or(cmp.Compare(a.window, b.window), cmp.Compare(a.rank, b.rank))
}

// pairByGroup pairs guests who are all within reach of one another, and sorted by
// turn. Those from windows up to lastChooser choose; the rest can be chosen.
//
// Each chooser takes from the largest other group. Shrinking that one first
// leaves the fewest guests with only their own group to pair with.
func (p *pairing) pairByGroup(waiters []*waiter, lastChooser int64) {
	if len(waiters) < 2 {
		return
	}
	groups, byName := groupsOf(waiters)

	// With an odd number someone is left over. That guest is chosen first, so that
	// it is not one who has waited longer than the others.
	var leftover *waiter
	if len(waiters)%2 == 1 {
		leftover = chooseLeftover(waiters, byName)
		own := byName[leftover.group]
		groups.take(own, slices.Index(own.queue, leftover))
	}

	for _, w := range waiters {
		if w.window > lastChooser {
			break
		}
		if w.paired || w == leftover {
			continue
		}
		own := byName[w.group]
		groups.take(own, 0) // Everyone before w has had their turn.
		if partner := groups.partnerFor(w, own); partner != nil {
			p.join(w, partner)
		} else if leftover != nil && !leftover.paired && !w.hasMet(leftover) {
			p.join(w, leftover)
		}
	}
}

// chooseLeftover picks a guest of the latest window, from as large a group as it has.
func chooseLeftover(waiters []*waiter, groups map[string]*group) *waiter {
	leftover := waiters[len(waiters)-1]
	for _, w := range waiters {
		if w.window == leftover.window && len(groups[w.group].queue) > len(groups[leftover.group].queue) {
			leftover = w
		}
	}
	return leftover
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

// partnerFor takes the first guest whom w has not met from the largest other
// group that has one, or else from w's own. A group is passed over only if w has met
// someone in it, so the length of w's history bounds the search.
func (h *groupHeap) partnerFor(w *waiter, own *group) *waiter {
	unmet := func(other *waiter) bool { return !w.hasMet(other) }
	from, position := own, -1
	var passed []*group
	for h.Len() > 0 && len((*h)[0].queue) > 0 {
		if top := (*h)[0]; top != own {
			if position = slices.IndexFunc(top.queue, unmet); position >= 0 {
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
		if position = slices.IndexFunc(own.queue, unmet); position < 0 {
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
