package ledger

import (
	"context"
	"slices"
)

// Tally is a guest's running totals.
type Tally struct {
	// Balance is tickets earned and granted, less those spent. It leaves out
	// gifts to everyone, so it can be negative.
	Balance int64 `db:"tickets"`
	Draws   int64 `db:"draws"`
	Matches int   `db:"matches"`
	// LastMatch is the serial of the guest's latest match.
	LastMatch int64 `db:"last_match"`
}

// Standing is a guest with their totals.
type Standing struct {
	Guest
	Tally
}

// LastDraw names the guest's latest draw, if they have made any.
func (s Standing) LastDraw() DrawName { return DrawName{s.Serial, s.Draws} }

const selectStandings = "SELECT " + guestFields + `, COALESCE(t.tickets, 0) AS tickets, COALESCE(t.draws, 0) AS draws,
	COALESCE(t.matches, 0) AS matches, COALESCE(t.last_match, 0) AS last_match
	FROM guests g LEFT JOIN tallies t ON t.event_key = g.event_key AND t.guest_serial = g.serial WHERE g.event_key = ?`

// Standings finds guests and their totals by id.
func (b *Book) Standings(ctx context.Context, ids []string) (map[string]Standing, error) {
	standings, err := allIn[Standing](ctx, b.queries, selectStandings+" AND g.id IN", ids)
	return index(standings, func(s Standing) string { return s.ID }), err
}

// EachTally visits the guests who have matched, drawn or been granted tickets. The order
// has SQLite read both tables from end to end, and not at random.
func (b *Book) EachTally(ctx context.Context, visit func(guest string, t Tally)) error {
	type row struct {
		ID string `db:"id"`
		Tally
	}
	return each(ctx, b.queries, func(r row) { visit(r.ID, r.Tally) }, "SELECT g.id, "+totals+
		" FROM guests g JOIN tallies t ON t.event_key = g.event_key AND t.guest_serial = g.serial WHERE g.event_key = ? ORDER BY g.serial")
}

const totals = "tickets, draws, matches, last_match"

// maxRemembered bounds what a book keeps of its last commits to some 15 MB.
const maxRemembered = 250_000

// tallies are rows, by their guest's serial, as they stand at a position. Only the
// journal changes them while an event runs, so they hold for as long as the position does.
type tallies struct {
	at   Position
	rows map[int64]*Tally
}

// talliesAt saves a node that commits alone from reading back what it wrote.
// It takes the rows away, so that those of a commit that fails are never used.
func (b *Book) talliesAt(position Position) map[int64]*Tally {
	if kept := b.remembered.Swap(nil); kept != nil && kept.at == position && len(kept.rows) < maxRemembered {
		return kept.rows
	}
	return map[int64]*Tally{}
}

// changeTallies makes the guests' rows ready in tx.tallies, which are saved with
// the event's.
func (tx *Tx) changeTallies(ctx context.Context, guests []int64) error {
	var unread []int64
	for _, guest := range guests {
		if tx.tallies[guest] == nil {
			tx.tallies[guest], unread = &Tally{}, append(unread, guest)
		}
	}
	tx.changed = append(tx.changed, guests...)
	slices.Sort(unread)
	type row struct {
		Guest int64 `db:"guest_serial"`
		Tally
	}
	rows, err := allIn[row](ctx, tx.queries, "SELECT guest_serial, "+totals+" FROM tallies WHERE event_key = ? AND guest_serial IN", unread)
	for _, row := range rows {
		*tx.tallies[row.Guest] = row.Tally
	}
	return err
}

func (tx *Tx) saveTallies(ctx context.Context) error {
	slices.Sort(tx.changed) // Rows in the order of their key are written much faster.
	return insert(ctx, tx, "tallies", "guest_serial, "+totals, tx.dialect.replacing("guest_serial", totals), slices.Compact(tx.changed),
		func(guest int64) []any {
			t := tx.tallies[guest]
			return []any{guest, t.Balance, t.Draws, int64(t.Matches), t.LastMatch}
		})
}
