package matcher

import (
	"context"
	"slices"

	"github.com/shakehall/shakehall/internal/hot"
	"github.com/shakehall/shakehall/internal/journal"
	"github.com/shakehall/shakehall/internal/ledger"
)

var (
	commitScript  = script("pass", "commit")
	releaseScript = script("pass", "release")
)

// finish pairs the waiters and commits the outcome.
func (p *pass) finish(ctx context.Context, waiters []*waiter) error {
	var leftovers []*waiter
	eligible := slices.DeleteFunc(waiters, func(w *waiter) bool {
		out := !p.open || w.since == 0
		if out {
			leftovers = append(leftovers, w)
		}
		return out
	})
	couples, unpaired := pair(eligible, p.settings.RadiusM, p.random)

	// Badges run on from a random one, so that those in the room at once differ.
	for badge := p.random.IntN(1 << 16); len(couples) > 0; {
		n := fitInOneCall(couples)
		if err := p.commit(ctx, couples[:n], badge); err != nil {
			return err
		}
		couples, badge = couples[n:], badge+n
	}
	for chunk := range slices.Chunk(append(leftovers, unpaired...), hot.Chunk) {
		if err := p.release(ctx, chunk, p.leaseEnd()); err != nil {
			return err
		}
	}
	return p.release(ctx, nil, 0)
}

func fitInOneCall(couples []couple) (n int) {
	for bytes := 0; n < min(len(couples), hot.Chunk/2) && bytes < hot.ChunkBytes; n++ {
		bytes += len(couples[n].a.history) + len(couples[n].b.history)
	}
	return n
}

// commit matches those couples whose guests are both still held. A guest whose
// partner has left stays held, and takes part in the next pass.
func (p *pass) commit(ctx context.Context, couples []couple, firstBadge int) error {
	for len(couples) > 0 {
		gone, err := p.live.Run(ctx, hot.Call{Script: commitScript, Args: p.commitArgs(couples, firstBadge)}).StringSlice()
		if err != nil || len(gone) == 0 {
			return err
		}
		couples = slices.DeleteFunc(slices.Clone(couples), func(c couple) bool {
			return slices.Contains(gone, c.a.id) || slices.Contains(gone, c.b.id)
		})
	}
	return nil
}

// buffers spare a pass half of its garbage.
type buffers struct {
	entry, notice              []byte
	guests, histories, tallies []string
}

// commitArgs are good until its next call, which writes over the same buffers.
func (p *pass) commitArgs(couples []couple, firstBadge int) hot.Args {
	match := ledger.Match{At: ledger.At(p.now())}
	if p.settings.MatchTickets {
		match.Tickets = 1
	}
	entry, notice := p.entry[:0], p.notice[:0]
	guests, histories, tallies := p.guests[:0], p.histories[:0], p.tallies[:0]
	var scratch [64]byte
	for i, c := range couples {
		match.A, match.B, match.Badge = c.a.id, c.b.id, firstBadge+i
		if p.settings.RadiusM > 0 {
			match.DistanceM = roundDistance(distanceM(c.a, c.b))
		}
		entry = append(journal.AppendMatch(entry, match), '\n')
		for _, w := range []*waiter{c.a, c.b} {
			matches := w.history.count() + 1
			notice = appendMatchLine(notice, w, matches, match)
			guests = append(guests, w.id)
			histories = append(histories, string(w.history)+string(appendMeeting(scratch[:0], w.id, match)))
			tallies = append(tallies, formatTally(matches, match.At))
		}
	}
	p.buffers = buffers{entry, notice, guests, histories, tallies}
	args := hot.Args{p.token, p.leaseEnd(), p.live.Channel(), noticeHeader(p.live), notice, entry[:len(entry)-1], match.Tickets}
	return args.List(guests).List(histories).List(tallies)
}

func (p *pass) release(ctx context.Context, leftovers []*waiter, leaseEnd int64) error {
	now := p.now().UnixMilli()
	open := window(p.settings, now)
	notices := hot.Column(leftovers, func(w *waiter) string {
		// A guest without a wait has left. Should they be back, that is a new wait.
		if w.since == 0 || p.open && now-w.since < int64(p.settings.MaxWaitS)*1000 {
			return ""
		}
		return string(appendNoMatchLine(nil, w))
	})
	args := hot.Args{p.token, leaseEnd, p.live.Channel(), noticeHeader(p.live), open, int(hallTTL.Seconds())}
	args = args.List(hot.Column(leftovers, func(w *waiter) string { return w.id })).List(notices)
	return p.live.Run(ctx, hot.Call{Script: releaseScript, Keys: []hot.Key{hot.Hall(open)}, Args: args}).Err()
}
