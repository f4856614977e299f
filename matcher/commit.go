package matcher

import (
	"context"
	"slices"
	"strings"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/lists"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/redisstore"
)

var (
	commitScript  = script("commit")
	releaseScript = script("release")
)

const (
	// commitAtOnce couples take Redis about 2 ms. With half as many, a pass costs a tenth more.
	commitAtOnce = 256
	// maxDeferred is how many couples of one group wait for the next slice, in which
	// they may find partners from another.
	maxDeferred = minSlice / 4
)

// finish matches the last of the waiters, and releases all who are left.
func (p *pass) finish(ctx context.Context, waiters []*waiter) error {
	unmatched, err := p.match(ctx, waiters)
	if err != nil {
		return err
	}
	for chunk := range slices.Chunk(append(p.leftovers, unmatched...), redisstore.Chunk) {
		if err := p.release(ctx, chunk); err != nil {
			return err
		}
	}
	return p.release(ctx, nil)
}

// match pairs the waiters and commits the pairs. It returns those who can still be matched.
func (p *pass) match(ctx context.Context, waiters []*waiter) ([]*waiter, error) {
	oldest := oldestWait(p.settings, p.now().UnixMilli())
	eligible := slices.DeleteFunc(waiters, func(w *waiter) bool {
		out := !p.open || w.since < oldest
		if out {
			p.leftovers = append(p.leftovers, w)
		}
		return out
	})
	couples, unmatched := pair(eligible, p.settings.RadiusM, p.random)
	if p.hasMore() {
		couples, unmatched = deferUnmixed(couples, unmatched)
	}
	for chunk := range slices.Chunk(couples, commitAtOnce) {
		unpaired, err := p.commit(ctx, chunk, p.badge)
		if err != nil {
			return nil, err
		}
		p.leftovers, p.badge = append(p.leftovers, unpaired...), p.badge+len(chunk)
	}
	return unmatched, nil
}

// deferUnmixed parts up to maxDeferred couples whose guests are of one group, and adds
// them to the unmatched. A slice has a few too many of one group just by chance.
func deferUnmixed(couples []couple, unmatched []*waiter) ([]couple, []*waiter) {
	room := maxDeferred
	couples = slices.DeleteFunc(couples, func(c couple) bool {
		deferred := room > 0 && c.a.group == c.b.group
		if deferred {
			unmatched, room = append(unmatched, c.a, c.b), room-1
		}
		return deferred
	})
	return couples, unmatched
}

// commit matches those couples whose guests both still wait, and returns the
// guests of the others.
func (p *pass) commit(ctx context.Context, couples []couple, firstBadge int) (unpaired []*waiter, err error) {
	for len(couples) > 0 {
		refused, err := p.run(ctx, commitScript, nil, p.commitArgs(couples, firstBadge)).Text()
		if err != nil {
			return nil, err
		}
		if refused == "" {
			break
		}
		couples = slices.DeleteFunc(couples, func(c couple) bool {
			broken := strings.Contains(refused, c.a.id) || strings.Contains(refused, c.b.id)
			if broken {
				unpaired = append(unpaired, c.a, c.b)
			}
			return broken
		})
	}
	for _, c := range couples {
		delete(p.taken, c.a.serial)
		delete(p.taken, c.b.serial)
	}
	return unpaired, nil
}

// commitArgs reuses its buffers, so its result is valid only until the next call.
func (p *pass) commitArgs(couples []couple, firstBadge int) redisstore.Args {
	match := ledger.Match{At: ledger.At(p.now())}
	if p.settings.MatchTickets && p.settings.TicketFor != protocol.ForMeeting {
		match.Tickets = 1
	}
	p.entry, p.notice, p.guests = appendEntryHead(p.entry[:0], match.At, match.Tickets), p.notice[:0], p.guests[:0]
	var pages []string
	keep := func(name, page string) { pages = append(pages, name, page) }
	var meeting [64]byte
	for i, c := range couples {
		match.A, match.B, match.Badge = c.a.id, c.b.id, firstBadge+i
		match.SerialA, match.SerialB = c.a.serial, c.b.serial
		if p.settings.RadiusM > 0 {
			match.DistanceM = roundDistance(distanceM(c.a, c.b))
		}
		p.entry = appendEntryLine(p.entry, &match)
		for _, side := range [...]couple{c, {c.b, c.a}} {
			w, met := side.a, appendMeeting(meeting[:0], side.b.serial, match.Badge, match.DistanceM)
			p.guests, p.notice = append(p.guests, w.id), appendMatchLine(p.notice, w, &match)
			p.records.Add(func(text []byte) []byte { return appendMatched(text, w.id, w.record, int64(match.At), met, keep) })
		}
	}
	args := redisstore.Args{p.loaded.Channel(), noticeHeader(p.loaded), p.notice, p.entry, match.Tickets}
	return args.List(p.guests).List(p.records.Take()).List(pages)
}

// release puts leftovers back or ends their waits. With none, it ends the pass.
func (p *pass) release(ctx context.Context, leftovers []*waiter) error {
	now := p.now().UnixMilli()
	open := window(p.settings, now)
	var records, lines []string
	for _, w := range leftovers {
		var record, line []byte
		// A guest whose partner left at the last moment gets another pass.
		// A wait that began in the future comes from a clock that has been set back.
		if waited := now - w.since; !w.paired && (!p.open || max(waited, -waited) >= int64(p.settings.MaxWaitS)*1000) {
			record, line = appendRecord(nil, w.record, nil), appendNoMatchLine(nil, w)
		}
		records, lines = append(records, string(record)), append(lines, string(line))
	}
	args := redisstore.Args{p.loaded.Channel(), noticeHeader(p.loaded), open, int(hallTTL.Seconds())}
	args = args.List(lists.Map(leftovers, idOf)).List(records).List(lines)
	return p.run(ctx, releaseScript, []redisstore.Key{redisstore.Hall(open)}, args).Err()
}
