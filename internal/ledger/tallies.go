package ledger

import (
	"context"
	"maps"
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

const selectStandings = "SELECT " + guestFields + `, COALESCE(t.tickets, 0) AS tickets, COALESCE(t.draws, 0) AS draws,
	COALESCE(t.matches, 0) AS matches, COALESCE(t.last_match, 0) AS last_match
	FROM guests g LEFT JOIN tallies t ON t.event_key = g.event_key AND t.guest = g.id WHERE g.event_key = ?`

// Standings finds guests and their totals by id.
func (b *Book) Standings(ctx context.Context, ids []string) (map[string]Standing, error) {
	standings, err := allIn[Standing](ctx, b.queries, selectStandings+" AND g.id IN", ids)
	return index(standings, func(s Standing) string { return s.ID }), err
}

// EachStanding visits the guests who have matched, drawn or been granted tickets.
func (b *Book) EachStanding(ctx context.Context, visit func(Standing) error) error {
	return each(ctx, b.queries, visit, selectStandings+" AND t.guest IS NOT NULL")
}

type tallyRow struct {
	Guest string `db:"guest"`
	Tally
}

// tallies are rows that a transaction has read in order to change them.
type tallies map[string]*Tally

func (tx *Tx) readTallies(ctx context.Context, guests []string) (tallies, error) {
	read := make(tallies, len(guests))
	for _, guest := range guests {
		read[guest] = &Tally{}
	}
	rows, err := allIn[tallyRow](ctx, tx.queries,
		"SELECT guest, tickets, draws, matches, last_match FROM tallies WHERE event_key = ? AND guest IN",
		slices.Sorted(maps.Keys(read)))
	for _, row := range rows {
		*read[row.Guest] = row.Tally
	}
	return read, err
}

func (tx *Tx) saveTallies(ctx context.Context, changed tallies) error {
	const totals = "tickets, draws, matches, last_match"
	return insert(ctx, tx, "tallies", "guest, "+totals, tx.dialect.replacing("guest", totals), slices.Sorted(maps.Keys(changed)),
		func(guest string) []any {
			t := changed[guest]
			return []any{guest, t.Balance, t.Draws, t.Matches, t.LastMatch}
		})
}
