package ledger_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/testkit"
)

// TestLedger is the one suite that all three databases must pass.
func TestLedger(t *testing.T) {
	testkit.OnAllDatabases(t, func(t *testing.T, newDatabase testkit.NewDatabase) {
		shared := open(t, ledger.Config{URL: newDatabase(t)})
		for name, test := range map[string]func(*testing.T, *fixture){
			"64 writers race for the last unit":            testLastUnit,
			"a guest wins once":                            testOneWin,
			"a guest wins once in a scope":                 testScopes,
			"each win takes a code of its own":             testVouchers,
			"a refused batch leaves nothing":               testRefusedBatch,
			"a commit needs the epoch and the cursor":      testCompareAndSet,
			"draws are numbered without gaps":              testDrawNumbers,
			"a void returns its unit once":                 testVoid,
			"small actions commit together or not at all":  testSmallActions,
			"matches make tickets and a history":           testMatches,
			"tallies stay right whoever commits":           testTotals,
			"each draw of a commit is counted":             testDrawTotals,
			"text comes back as written":                   testText,
			"rules may be larger than a packet":            testLargeRules,
			"a slow reader of a log blocks nobody":         testSlowReaders,
			"reset keeps the preparation":                  testReset,
			"erasure removes what identifies guests":       testErase,
			"a match is confirmed once":                    testMeetings,
			"a race keeps its results":                     testRaces,
			"an erased guest is known by their id":         testEraseGuest,
			"a deleted event's id starts empty":            testDelete,
			"groups and arrivals are listed":               testGroups,
			"an unlisted guest leaves no row in the lists": testUnlist,
			"the default event's deletion is noted":        testDefaultEvent,
			"stage wins are revealed by page":              testStage,
			"pictures come back byte for byte":             testImages,
		} {
			t.Run(name, func(t *testing.T) { test(t, newFixture(t, shared)) })
		}
		t.Run("a node that is alone keeps others out", func(t *testing.T) { testAlone(t, newDatabase(t)) })
		t.Run("of nodes that start together, one is alone", func(t *testing.T) { testOneOfManyIsAlone(t, newDatabase(t)) })
		t.Run("a node without its lease cannot write", func(t *testing.T) { testFencing(t, newDatabase(t)) })
		t.Run("statistics are kept, and made for older data", func(t *testing.T) { testActivity(t, newDatabase(t)) })
		t.Run("nodes may start together", func(t *testing.T) { testStartTogether(t, newDatabase(t)) })
		t.Run("bulk work takes effect whole", func(t *testing.T) { testBulkWork(t, newDatabase(t)) })
		if shared.Database() != "sqlite" {
			t.Run("a migration stops when its lease is lost", func(t *testing.T) { testMigrationFencing(t, newDatabase(t)) })
		}
		if shared.Database() == "postgres" {
			t.Run("a full disk outlasts a renewal", func(t *testing.T) { testFullServer(t, newDatabase(t)) })
			t.Run("a new event's lookups use their index", func(t *testing.T) { testNewEventIsPlannedFor(t, newDatabase(t)) })
		}
	})
}

func open(t *testing.T, config ledger.Config) *ledger.Ledger {
	t.Helper()
	l, err := ledger.Open(t.Context(), config)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, l.Close()) })
	return l
}

type fixture struct {
	*testkit.EventStore
	ledger *ledger.Ledger
}

func newFixture(t *testing.T, l *ledger.Ledger) *fixture {
	return &fixture{testkit.NewEventStore(t, l), l}
}

func (f *fixture) commit(t *testing.T, changes ...ledger.Change) error {
	t.Helper()
	for {
		event, err := f.Event(t.Context())
		if err == nil {
			_, err = f.Commit(t.Context(), event.Position, uuid.NewString(), changes)
		}
		if !errors.Is(err, ledger.ErrOutdated) {
			return err
		}
	}
}

func (f *fixture) act(t *testing.T, action ledger.Action) error {
	t.Helper()
	action.Revision, action.At = f.Row().Revision, ledger.At(time.Now())
	return f.commit(t, ledger.ActionBatch{action})
}

func (f *fixture) openRound(t *testing.T, stock int64) string {
	t.Helper()
	return f.openWith(t, protocol.Prize{Name: "Bike", Stock: stock, Ref: "sku-1"})
}

func (f *fixture) openWith(t *testing.T, prize protocol.Prize) string {
	t.Helper()
	round := f.AddRound(protocol.RoundSpec{Mode: protocol.Weighted, Prizes: []protocol.Prize{prize}})
	require.NoError(t, f.act(t, ledger.Action{CloseRound: f.Row().OpenRound != "", Open: &ledger.Opening{Round: round.ID, Spec: round.Spec.V}}))
	return round.ID
}

func (f *fixture) wins(t *testing.T) []ledger.Win {
	t.Helper()
	wins, err := f.Wins(t.Context(), ledger.Page{Limit: 100})
	require.NoError(t, err)
	return wins
}

func (f *fixture) left(t *testing.T, round string) int64 {
	t.Helper()
	stock, err := f.Stock(t.Context(), round)
	require.NoError(t, err)
	return stock["Bike"]
}

func win(round string, guest ledger.Guest, n int64) ledger.Change {
	return ledger.DrawBatch{{Round: round, Guest: guest.ID, GuestSerial: guest.Serial, N: n, Outcome: protocol.OutcomeWin, Prize: "Bike", At: 1}}
}

func match(a, b ledger.Guest, tickets int) ledger.Match {
	return ledger.Match{A: a.ID, SerialA: a.Serial, B: b.ID, SerialB: b.Serial, Tickets: tickets}
}

func testLastUnit(t *testing.T, f *fixture) {
	round, guests := f.openRound(t, 1), f.AddGuests(64)
	var given, refused atomic.Int64
	var writers sync.WaitGroup
	for _, guest := range guests {
		writers.Go(func() {
			switch err := f.commit(t, win(round, guest, 1)); {
			case err == nil:
				given.Add(1)
			case assert.ErrorIs(t, err, ledger.ErrRefused, "a lock conflict must not surface"):
				refused.Add(1)
				stock, err := f.Stock(t.Context(), round)
				assert.NoError(t, err)
				assert.Zero(t, stock["Bike"], "refused while stock remained")
			}
		})
	}
	writers.Wait()
	require.Equal(t, []int64{1, 63}, []int64{given.Load(), refused.Load()})
	require.Len(t, f.wins(t), 1)

	// With a unit for each of them, the same contention costs nobody theirs.
	round, guests = f.openRound(t, 64), f.AddGuests(64)
	for _, guest := range guests {
		writers.Go(func() { assert.NoError(t, f.commit(t, win(round, guest, 1))) })
	}
	writers.Wait()
	require.Zero(t, f.left(t, round))
}

func testOneWin(t *testing.T, f *fixture) {
	guest := f.AddGuests(1)[0]
	require.NoError(t, f.commit(t, win(f.openRound(t, 5), guest, 1)))
	second := f.openRound(t, 5)
	require.ErrorIs(t, f.commit(t, win(second, guest, 2)), ledger.ErrRefused)
	require.EqualValues(t, 5, f.left(t, second))
	require.Equal(t, "sku-1", f.wins(t)[0].Ref)
}

func testRefusedBatch(t *testing.T, f *fixture) {
	round, guests := f.openRound(t, 1), f.AddGuests(2)
	before := f.Row()
	require.ErrorIs(t, f.commit(t, win(round, guests[0], 1), win(round, guests[1], 1)), ledger.ErrRefused)
	require.Equal(t, before, f.Row())
	require.Empty(t, f.wins(t))
}

func testCompareAndSet(t *testing.T, f *fixture) {
	at := f.Row().Position
	for _, stale := range []ledger.Position{{Epoch: at.Epoch + 1, Cursor: at.Cursor}, {Epoch: at.Epoch, Cursor: "1-1"}} {
		_, err := f.Commit(t.Context(), stale, "2-0", nil)
		require.ErrorIs(t, err, ledger.ErrOutdated)
	}
	event, err := f.Commit(t.Context(), at, "2-0", nil)
	require.NoError(t, err)
	require.Equal(t, "2-0", event.Cursor)
	require.Equal(t, event, f.Row())
}

func testDrawNumbers(t *testing.T, f *fixture) {
	round, guest := f.openRound(t, 1), f.AddGuests(1)[0]
	miss := func(round string, n int64) ledger.DrawBatch {
		return ledger.DrawBatch{{Round: round, Guest: guest.ID, GuestSerial: guest.Serial, N: n, Outcome: protocol.OutcomeMiss}}
	}
	require.NoError(t, f.commit(t, miss(round, 1)))
	require.ErrorIs(t, f.commit(t, miss(round, 1)), ledger.ErrRefused)
	require.ErrorIs(t, f.commit(t, miss(round, 3)), ledger.ErrRefused)
	f.openRound(t, 1)
	require.ErrorIs(t, f.commit(t, miss(round, 2)), ledger.ErrRefused, "the round is closed")

	draws, err := f.Draws(t.Context(), []ledger.DrawID{{GuestSerial: guest.Serial, N: 1}, {GuestSerial: guest.Serial, N: 2}})
	require.NoError(t, err)
	require.Equal(t, map[ledger.DrawID]ledger.Draw{{GuestSerial: guest.Serial, N: 1}: miss(round, 1)[0]}, draws)
}

func testVoid(t *testing.T, f *fixture) {
	round, guests := f.openRound(t, 2), f.AddGuests(2)
	require.NoError(t, f.commit(t, win(round, guests[0], 1), win(round, guests[1], 1)))
	void := func(w ledger.Win) error {
		return f.act(t, ledger.Action{WinUpdate: &ledger.WinUpdate{Win: w.ID, Status: protocol.Void}})
	}
	wins := f.wins(t)
	require.NoError(t, void(wins[0]))
	require.ErrorIs(t, void(wins[0]), ledger.ErrRefused)
	require.EqualValues(t, 1, f.left(t, round))

	f.openRound(t, 1)
	require.NoError(t, void(wins[1]))
	require.EqualValues(t, 1, f.left(t, round), "a closed round's stock is final")

	feed, err := f.Feed(t.Context(), ledger.Page{Limit: 10})
	require.NoError(t, err)
	var story []string
	for _, item := range feed {
		story = append(story, item.Name+" "+string(item.Reached))
	}
	require.Equal(t, []string{"Guest 0 won", "Guest 1 won", "Guest 0 void", "Guest 1 void"}, story)
}

func testMatches(t *testing.T, f *fixture) {
	g := f.AddGuests(4)
	require.NoError(t, f.commit(t, ledger.MatchBatch{
		match(g[0], g[1], 1), match(g[2], g[3], 1), match(g[2], g[0], 0),
	}))
	require.NoError(t, f.commit(t, ledger.MatchBatch{match(g[0], g[3], 1)}))
	require.NoError(t, f.act(t, ledger.Action{Grants: map[string]int64{g[0].ID: 10}}))

	guests, err := f.GuestsWithTotals(t.Context(), []string{g[0].ID})
	require.NoError(t, err)
	require.EqualValues(t, 12, guests[g[0].ID].Balance)
	var partners []string
	for next := guests[g[0].ID].LastMatch; next != 0; {
		var page []ledger.Match
		page, next, err = f.MatchesOf(t.Context(), g[0].ID, next, 2)
		require.NoError(t, err)
		for _, m := range page {
			partners = append(partners, m.Partner(g[0].ID))
		}
	}
	require.Equal(t, []string{g[3].ID, g[2].ID, g[1].ID}, partners)

	_, _, err = f.MatchesOf(t.Context(), g[1].ID, guests[g[0].ID].LastMatch, 2)
	require.ErrorIs(t, err, ledger.ErrNotFound, "a cursor must not open another guest's matches")
	entrants, err := f.Entrants(t.Context(), "", protocol.NewRoundSpec())
	require.NoError(t, err)
	require.Len(t, entrants, 4)
}

func testText(t *testing.T, f *fixture) {
	ids := []string{"ab1", "AB1", "00123", "123", "é", "e", `'; DROP TABLE guests; --\`, "?"}
	name := strings.Repeat("🎉", protocol.MaxName)
	require.NoError(t, f.Write(t.Context(), func(tx *ledger.Tx) error {
		guests := make([]ledger.Guest, len(ids))
		for i, id := range ids {
			guests[i] = ledger.Guest{ID: uuid.NewString(), ExternalID: id, Name: name, Group: id}
			tx.AssignSerial(&guests[i])
		}
		return tx.SaveGuests(t.Context(), guests...)
	}))
	for _, id := range ids {
		found, err := f.GuestsByExternalID(t.Context(), []string{id})
		require.NoError(t, err)
		require.Len(t, found, 1)
		require.Equal(t, []string{name, id}, []string{found[id].Name, found[id].Group})
	}
}

func testLargeRules(t *testing.T, f *fixture) {
	rules := strings.Repeat("奖品ab", 100_000)
	require.NoError(t, f.SaveRules(t.Context(), "c", rules))
	stored, err := f.Rules(t.Context(), "c")
	require.NoError(t, err)
	require.Zero(t, strings.Compare(rules, stored))
}

func testSlowReaders(t *testing.T, f *fixture) {
	const entries, moreThanThereAreConnections = 4001, 20
	id, guest := f.openRound(t, 1), f.AddGuests(1)[0]
	draws := make([]ledger.Draw, entries)
	for i := range draws {
		draws[i] = ledger.Draw{Round: id, Guest: guest.ID, GuestSerial: guest.Serial, N: int64(i + 1), Outcome: protocol.OutcomeMiss}
	}
	require.NoError(t, f.commit(t, ledger.DrawBatch(draws)))
	round, err := f.Round(t.Context(), id)
	require.NoError(t, err)

	// Each reader stalls at its first entry until the next has read the whole log.
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	defer cancel()
	var read func(depth int) error
	read = func(depth int) error {
		var seen []ledger.Draw
		err := f.EachDraw(ctx, round, func(d ledger.Draw) error {
			if seen = append(seen, d); len(seen) == 1 && depth > 1 {
				return read(depth - 1)
			}
			return nil
		})
		require.True(t, err != nil || slices.Equal(draws, seen))
		return err
	}
	require.NoError(t, read(moreThanThereAreConnections))
}

func testReset(t *testing.T, f *fixture) {
	round, guest := f.openRound(t, 1), f.AddGuests(1)[0]
	require.NoError(t, f.commit(t, win(round, guest, 1)))
	require.NoError(t, f.Write(t.Context(), func(tx *ledger.Tx) error {
		bot := ledger.Guest{ID: uuid.NewString(), Simulated: true}
		tx.AssignSerial(&bot)
		tx.MarkJoined(&bot, 1)
		return tx.SaveGuests(t.Context(), bot)
	}))
	require.NoError(t, f.Write(t.Context(), func(tx *ledger.Tx) error { return tx.Reset(t.Context()) }))

	require.Empty(t, f.wins(t))
	guests, err := f.Guests(t.Context(), ledger.Page{Limit: 10})
	require.NoError(t, err)
	require.Equal(t, []ledger.Guest{guest}, guests)
	draft, err := f.NextDraft(t.Context())
	require.NoError(t, err)
	require.NotEqual(t, round, draft.ID)
	require.Equal(t, "Bike", draft.Spec.V.Prizes[0].Name)
	canWin, err := f.CountCanWin(t.Context())
	require.NoError(t, err)
	require.Equal(t, []int64{1, 1, 0}, []int64{canWin, f.Row().Guests, f.Row().Wins})
}

func testErase(t *testing.T, f *fixture) {
	guest := f.AddGuests(1)[0]
	require.ErrorIs(t, f.Erase(t.Context(), time.Now()), ledger.ErrRefused)
	require.NoError(t, f.act(t, ledger.Action{Status: protocol.Closed}))
	require.NoError(t, f.Erase(t.Context(), time.Now()))
	erased, err := f.Guest(t.Context(), guest.ID)
	require.NoError(t, err)
	require.Equal(t, afterErasure(guest), erased)
}

func testDelete(t *testing.T, f *fixture) {
	spec := protocol.NewEventSpec(f.Row().ID)
	f.AddGuests(1)
	_, err := f.ledger.CreateEvent(t.Context(), spec, 0, time.Now())
	require.ErrorIs(t, err, ledger.ErrRefused)

	require.NoError(t, f.Delete(t.Context(), nothing))
	require.ErrorIs(t, f.Write(t.Context(), nil), ledger.ErrEventDeleted)
	left, err := f.Guests(t.Context(), ledger.Page{Limit: 1})
	require.NoError(t, err)
	require.Empty(t, left)
	_, err = f.ledger.CreateEvent(t.Context(), spec, 0, time.Now())
	require.NoError(t, err)
}

func testImages(t *testing.T, f *fixture) {
	image := ledger.Image{ID: "i", MediaType: "image/png", Content: []byte("\x89PNG\x00\xff'\\")}
	require.NoError(t, f.Write(t.Context(), func(tx *ledger.Tx) error { return tx.AddImage(t.Context(), image) }))
	stored, err := f.Image(t.Context(), "i")
	require.NoError(t, err)
	require.Equal(t, image, stored)
}

func testAlone(t *testing.T, url string) {
	first, err := ledger.Open(t.Context(), ledger.Config{URL: url, Alone: true})
	require.NoError(t, err)
	for _, alone := range []bool{true, false} {
		_, err = ledger.Open(t.Context(), ledger.Config{URL: url, Alone: alone})
		require.ErrorIs(t, err, ledger.ErrInUse)
	}
	require.NoError(t, first.Close())
	open(t, ledger.Config{URL: url, Alone: true})
}

func testStartTogether(t *testing.T, url string) {
	var nodes sync.WaitGroup
	for i := range 3 {
		nodes.Go(func() {
			if l, err := ledger.Open(t.Context(), ledger.Config{URL: url}); assert.NoError(t, err) {
				_, err = l.CreateEvent(t.Context(), protocol.NewEventSpec(fmt.Sprint("node-", i)), 0, time.Now())
				assert.NoError(t, errors.Join(err, l.Close()))
			}
		})
	}
	nodes.Wait()
	running, err := open(t, ledger.Config{URL: url}).EventsToServe(t.Context())
	require.NoError(t, err)
	require.Len(t, running, 3)
}

func TestErrorsHoldNoPassword(t *testing.T) {
	port := testkit.FreePort(t)
	for _, url := range []string{
		"mysql://u:hunter2@127.0.0.1:" + port + "/db", "mysql://u:hunter2%@127.0.0.1/db", "mysql://u:hunter2@127.0.0.1",
		"postgres://u:hunter2@127.0.0.1:" + port + "/db", "postgres://u:hunter2%@127.0.0.1:x/db", "u:hunter2@tcp(127.0.0.1)/db",
	} {
		_, err := ledger.Open(t.Context(), ledger.Config{URL: url})
		require.Error(t, err)
		require.NotContains(t, err.Error(), "hunter2")
	}
}
