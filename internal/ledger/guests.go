package ledger

import (
	"context"
	"maps"

	"github.com/shakehall/shakehall/internal/protocol"
)

// Guest is a person who has joined, or who is on the roster.
type Guest struct {
	ID         string `db:"id"`
	Serial     int64  `db:"serial"`
	ExternalID string `db:"external_id"`
	// Code is the personal code of someone on the roster.
	Code  string `db:"code"`
	Name  string `db:"name"`
	Group string `db:"group_name"`
	Table string `db:"table_name"`
	// Generation is part of every token. Raising it ends the guest's tokens.
	Generation int64 `db:"generation"`
	// Revocation says why that was last done.
	Revocation protocol.Reason `db:"revocation"`
	// JoinRequest is a digest of the request that made the guest, if it had a key.
	JoinRequest string `db:"join_request"`
	// LastConfirmed is the serial of the guest's match that was confirmed last.
	LastConfirmed int64 `db:"last_confirmed"`
	// TicketsForAllAtJoin is Event.TicketsForAll when the guest joined: those were not for them.
	TicketsForAllAtJoin int64 `db:"gifts_before"`
	// JoinSerial is a serial taken when the guest first joined, and 0 until then.
	JoinSerial int64 `db:"arrival"`
	// JoinedAt is 0 too if the version that admitted the guest did not store it.
	JoinedAt Millis `db:"joined_at"`
	// Claim names the request that took this person's place, if one has.
	Claim     string `db:"claim"`
	Banned    bool   `db:"banned"`
	Simulated bool   `db:"simulated"`
	// Approved means that the host has let the name onto the screen.
	Approved bool `db:"approved"`
}

// IsErased reports whether the guest's personal data is gone. All others have a name.
func (g Guest) IsErased() bool { return g.Name == "" }

// Revoke ends the guest's tokens. Their join can then no longer be repeated for a new one.
func (g *Guest) Revoke(why protocol.Reason) {
	g.Generation, g.Revocation, g.JoinRequest = g.Generation+1, why, ""
}

// Profile is what other guests may know of the guest.
func (g Guest) Profile() protocol.Guest {
	return protocol.Guest{ID: g.ID, Name: g.Name, Group: g.Group, Table: g.Table}
}

// Player is the part of a guest's row that shakes, draws and races need. A node keeps one
// for each connected guest.
type Player struct {
	protocol.Guest
	Serial, TicketsForAllAtJoin int64
	Simulated, Approved         bool
}

// Player returns that part of the row.
func (g Guest) Player() Player {
	return Player{g.Profile(), g.Serial, g.TicketsForAllAtJoin, g.Simulated, g.Approved}
}

// Tickets is what the guest can spend, given their balance and the event's tickets for all.
func (p Player) Tickets(balance, ticketsForAll int64) int64 {
	return max(0, balance+ticketsForAll-p.TicketsForAllAtJoin)
}

const (
	guestFields = "g.id, g.serial, COALESCE(g.external_id, '') AS external_id, COALESCE(g.code, '') AS code, " +
		"g.name, g.group_name, g.table_name, g.generation, g.gifts_before, g.arrival, g.claim, g.banned, g.simulated, " +
		"g.revocation, g.join_request, g.last_confirmed, g.approved, g.joined_at"
	selectGuests = "SELECT " + guestFields + " FROM guests g WHERE g.event_key = ?"
)

// Guest finds one guest.
func (q queries) Guest(ctx context.Context, id string) (Guest, error) {
	return one[Guest](ctx, q, selectGuests+" AND id = ?", id)
}

// GuestsByID finds guests by their ids.
func (q queries) GuestsByID(ctx context.Context, ids []string) (map[string]Guest, error) {
	guests, err := allIn[Guest](ctx, q, selectGuests+" AND id IN", ids)
	return index(guests, func(g Guest) string { return g.ID }), err
}

// GuestsByExternalID finds guests by their staff numbers or an app's user ids. That
// includes erased guests who had the id, so that nobody becomes a new guest by erasure.
func (q queries) GuestsByExternalID(ctx context.Context, ids []string) (map[string]Guest, error) {
	if len(ids) == 0 {
		return map[string]Guest{}, nil
	}
	erased, err := q.erasedGuests(ctx, ids)
	if err != nil {
		return nil, err
	}
	rows, err := allIn[Guest](ctx, q, selectGuests+" AND external_id IN", ids)
	guests := index(rows, func(g Guest) string { return g.ExternalID })
	maps.Copy(guests, erased)
	return guests, err
}

// GuestsByCode finds guests by their personal codes.
func (q queries) GuestsByCode(ctx context.Context, codes []string) (map[string]Guest, error) {
	guests, err := allIn[Guest](ctx, q, selectGuests+" AND code IN", codes)
	return index(guests, func(g Guest) string { return g.Code }), err
}

// Guests lists all guests in the order in which they were added.
func (s *EventStore) Guests(ctx context.Context, page Page) ([]Guest, error) {
	return all[Guest](ctx, s.queries, selectGuests+" AND serial > ? ORDER BY serial LIMIT ?", page.After, page.Limit)
}

// Roster lists the guests who have a personal code.
func (q queries) Roster(ctx context.Context, page Page) ([]Guest, error) {
	return all[Guest](ctx, q, selectGuests+" AND code IS NOT NULL AND serial > ? ORDER BY serial LIMIT ?", page.After, page.Limit)
}

// CountRoster counts the guests who have a personal code.
func (s *EventStore) CountRoster(ctx context.Context) (int64, error) {
	return one[int64](ctx, s.queries, "SELECT COUNT(*) FROM guests WHERE event_key = ? AND code IS NOT NULL")
}

// LargestGroups lists the groups of real guests, the largest first.
func (s *EventStore) LargestGroups(ctx context.Context, limit int) ([]protocol.GroupSize, error) {
	return all[protocol.GroupSize](ctx, s.queries, "SELECT group_name AS name, COUNT(*) AS guests FROM guests "+
		"WHERE event_key = ? AND group_name <> '' AND NOT simulated GROUP BY group_name ORDER BY 2 DESC, 1 LIMIT ?", limit)
}

// Arrivals lists the real guests who have joined, in the order in which they came.
func (s *EventStore) Arrivals(ctx context.Context, page Page) ([]GuestWithTotals, error) {
	return all[GuestWithTotals](ctx, s.queries,
		selectGuestsWithTotals+" AND g.arrival > ? AND NOT g.simulated ORDER BY g.arrival LIMIT ?", page.After, page.Limit)
}

// LatestArrivals lists the guests who have joined and are not banned, newest first.
func (s *EventStore) LatestArrivals(ctx context.Context, limit int) ([]Guest, error) {
	return all[Guest](ctx, s.queries, selectGuests+" AND arrival > 0 AND NOT banned ORDER BY arrival DESC LIMIT ?", limit)
}

// EachProfile visits each guest's serial, and what other guests may know of them.
// Without the order of the key, SQLite would walk another index and look up every row.
func (s *EventStore) EachProfile(ctx context.Context, visit func(serial int64, profile protocol.Guest)) error {
	return each(ctx, s.queries, func(g Guest) { visit(g.Serial, g.Profile()) },
		"SELECT id, serial, name, group_name, table_name FROM guests WHERE event_key = ? ORDER BY serial")
}

// BannedGuests returns the ids of the banned.
func (s *EventStore) BannedGuests(ctx context.Context) ([]string, error) {
	return all[string](ctx, s.queries, "SELECT id FROM guests WHERE event_key = ? AND banned ORDER BY serial")
}

// AssignSerial counts a new guest and gives them their serial. SaveGuests stores them.
func (tx *Tx) AssignSerial(guest *Guest) {
	guest.Serial = tx.nextSerial()
	tx.Event.Listed++
}

// MarkJoined marks a guest as having joined. SaveGuests stores that.
func (tx *Tx) MarkJoined(guest *Guest, at Millis) {
	if guest.JoinSerial == 0 {
		guest.JoinSerial, guest.JoinedAt, guest.TicketsForAllAtJoin = tx.nextSerial(), at, tx.Event.TicketsForAll
		tx.Event.Guests++
		tx.countJoin(guest, at)
	}
}

const changingColumns = "external_id, code, name, group_name, table_name, generation, gifts_before, arrival, claim, " +
	"revocation, join_request, approved, joined_at"

// SaveGuests stores distinct guests that were read, or given their serial, in this transaction.
func (tx *Tx) SaveGuests(ctx context.Context, guests ...Guest) error {
	return tx.insertGuests(ctx, guests, tx.dialect.replacing("id", changingColumns))
}

// AddGuests is a quicker SaveGuests, for guests that were all given their serial in this transaction.
func (tx *Tx) AddGuests(ctx context.Context, guests ...Guest) error {
	return tx.insertGuests(ctx, guests, "")
}

func (tx *Tx) insertGuests(ctx context.Context, guests []Guest, conflict string) error {
	return insert(ctx, tx, "guests", "id, serial, banned, simulated, "+changingColumns, conflict, guests, func(g Guest) []any {
		return []any{
			g.ID, g.Serial, g.Banned, g.Simulated, nullIfZero(g.ExternalID), nullIfZero(g.Code),
			g.Name, g.Group, g.Table, g.Generation, g.TicketsForAllAtJoin, g.JoinSerial, g.Claim,
			string(g.Revocation), g.JoinRequest, g.Approved, g.JoinedAt,
		}
	})
}

// GuestsNamed finds the guests with any of the names. It reads every guest of the event.
func (s *EventStore) GuestsNamed(ctx context.Context, names []string) ([]Guest, error) {
	return allIn[Guest](ctx, s.queries, "SELECT "+guestFields+" FROM guests g WHERE g.event_key = ? AND g.name IN", names)
}
