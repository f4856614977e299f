package race

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/redisstore"
)

const (
	// lateTotals is how long after the end a phone's last total may arrive.
	lateTotals = 500 * time.Millisecond
	// reconnectTime is the least time for which a node takes totals. If it has started about
	// the end of a race, phones may be the only ones who still know them.
	reconnectTime = 8 * time.Second
)

// board is what one node knows of a running race. It calls no store.
type board struct {
	race     ledger.LatestRace
	duration time.Duration
	// start is the race's start on this node's monotonic clock. The shared clock is read only
	// once, so the race keeps its length and ends even if that clock is set back.
	start    time.Time
	openTill time.Time
	ranking  atomic.Pointer[ranking]

	mu      sync.Mutex
	players map[int64]*player
	// sealed means that this node takes no more totals.
	sealed bool
}

// total is a score, and how many milliseconds after the start it was reached.
type total struct{ score, reached int64 }

func (t total) beats(other total) bool {
	return t.score > other.score || t.score == other.score && t.reached < other.reached
}

type player struct {
	total
	serial int64
	// group, approved and known are from the guest's row, which may not have been read yet.
	group           string
	approved, known bool
	// here means that the guest has sent this node a total.
	here bool
}

func (p *player) describe(guest ledger.Player) {
	p.group, p.approved, p.known = guest.Group, guest.Approved || guest.Simulated, true
}

// newBoard takes the time on the clock that all nodes share, and on this node's own.
func newBoard(race ledger.LatestRace, shared, now time.Time) *board {
	b := &board{race: race, duration: time.Duration(race.DurationS) * time.Second, players: map[int64]*player{}}
	b.start = now.Add(min(race.StartsAt.Time().Sub(shared), countdown))
	b.openTill = now.Add(max(b.start.Sub(now)+b.duration+lateTotals, reconnectTime))
	b.ranking.Store(&ranking{})
	return b
}

// clock converts this node's time to that in which the race's start is given.
func (b *board) clock(now time.Time) time.Time {
	return b.race.StartsAt.Time().Add(now.Sub(b.start)).Truncate(time.Millisecond)
}

func (b *board) isTimeUp(now time.Time) bool { return now.Sub(b.start) >= b.duration }

// count takes a guest's total, of which it counts no more than the time so far allows.
func (b *board) count(guest ledger.Player, count int64, now time.Time) {
	elapsed := now.Sub(b.start)
	score := min(count, min(elapsed, b.duration).Milliseconds()*protocol.RaceRate/1000)
	b.mu.Lock()
	defer b.mu.Unlock()
	if score > 0 && !b.sealed && now.Before(b.openTill) {
		p := b.raise(guest.Serial, total{score, elapsed.Milliseconds()})
		p.describe(guest)
		p.here = true
	}
}

// raise must be called with the lock held.
func (b *board) raise(serial int64, t total) *player {
	p := b.players[serial]
	if p == nil {
		p = &player{serial: serial}
		b.players[serial] = p
	}
	if t.beats(p.total) {
		p.total = t
	}
	return p
}

// place has the guest's latest score, and their ranks as of the last exchange.
func (b *board) place(serial int64) (place protocol.RacePlace, players int) {
	r := b.ranking.Load()
	if i, ranked := r.bySerial[serial]; ranked {
		place.Rank, place.TeamRank = i+1, r.teamOf(r.players[i]).place
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if p := b.players[serial]; p != nil {
		place.Count = p.score
	}
	return place, len(r.players)
}

// report writes the totals of this node's guests. A report is its number, 1 if it is sealed or
// else 0, and each guest's serial, score and time. A sealed board's totals are its last.
func (b *board) report(number int64, seal bool) (text []byte, sealed bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	var flag int64
	if b.sealed = b.sealed || seal; b.sealed {
		flag = 1
	}
	text = redisstore.AppendInts(make([]byte, 0, 16*(1+len(b.players))), ' ', number, flag)
	for _, p := range b.players {
		if p.here {
			text = redisstore.AppendInts(text, ' ', p.serial, p.score, p.reached)
		}
	}
	return text[1:], b.sealed
}

// merge takes in another node's report, and returns whether it is sealed. It stops at damage,
// which that node's next report replaces.
func (b *board) merge(report string) (sealed bool) {
	fields := redisstore.NewReader(report)
	_, flag := fields.Int(' '), fields.Int(' ')
	b.mu.Lock()
	defer b.mu.Unlock()
	for fields.Rest() != "" {
		serial, t := fields.Int(' '), total{fields.Int(' '), fields.Int(' ')}
		if fields.Err() != nil || t.score < 1 || t.score > int64(b.race.DurationS)*protocol.RaceRate {
			return false
		}
		b.raise(serial, t)
	}
	return flag == 1
}

// snapshot copies the players.
func (b *board) snapshot() []player {
	b.mu.Lock()
	defer b.mu.Unlock()
	players := make([]player, 0, len(b.players))
	for _, p := range b.players {
		players = append(players, *p)
	}
	return players
}

// describe takes the rows of guests whose totals came from other nodes.
func (b *board) describe(guests map[int64]ledger.Guest) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for serial, guest := range guests {
		b.players[serial].describe(guest.Player())
	}
}
