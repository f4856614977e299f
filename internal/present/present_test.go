package present

import (
	"context"
	"strconv"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
)

func TestBothGuestsSeeTheSameMatch(t *testing.T) {
	event := &ledger.Event{Secret: "secret"}
	settings := &event.Settings.V
	settings.Questions = []string{"a", "b", "c", "d", "e"}
	people := map[string]ledger.Guest{"ada": {ID: "ada", Name: "Ada"}, "bo": {ID: "bo", Name: "Bo", Table: "7"}}
	match := ledger.Match{A: "bo", B: "ada", Badge: 12}
	forAda, forBo := StoredMeeting(event, "ada", match, people), StoredMeeting(event, "bo", match, people)
	require.Equal(t, people["bo"].Profile(), forAda.Partner)
	require.Equal(t, protocol.Badge{Color: "#1e88e5", Symbol: "🐘"}, forAda.Badge)
	require.Contains(t, settings.Questions, forAda.Question)
	forBo.Partner, forBo.MeetCode = forAda.Partner, forAda.MeetCode
	require.Equal(t, forAda, forBo)
	require.Equal(t, forAda.ID, Pair(match, func(id string) protocol.Guest { return people[id].Profile() }).ID)

	settings.HidePartnerNames = true
	require.Equal(t, protocol.Guest{ID: "bo"}, StoredMeeting(event, "ada", match, people).Partner)
}

func TestBadgesRepeatOnlyAfterEveryCombination(t *testing.T) {
	seen := map[protocol.Badge]bool{}
	for number := range 11 * 48 {
		seen[badgeOf(number)] = true
	}
	require.Len(t, seen, 11*48)
}

func TestAPublicRoundHasNoProductCodesAndLeavesTheHostsAlone(t *testing.T) {
	round := protocol.Round{RoundSpec: protocol.RoundSpec{Prizes: []protocol.Prize{{Name: "Pen", Ref: "SKU-1"}}}}
	require.Equal(t, []protocol.Prize{{Name: "Pen"}}, PublicRound(ledger.Event{}, round).Prizes)
	require.Equal(t, "SKU-1", round.Prizes[0].Ref)
}

func TestAPageSaysWhereToGoOnOnlyIfThereIsMore(t *testing.T) {
	rows := []int64{1, 2, 3, 4}
	read := func(_ context.Context, p ledger.Page) ([]int64, error) {
		return rows[p.After:min(int(p.After)+p.Limit, len(rows))], nil
	}
	for after, want := range map[int64]Page[int64]{0: {[]int64{1, 2}, 2}, 2: {[]int64{3, 4}, 0}} {
		page, err := ReadPage(t.Context(), ledger.Page{After: after, Limit: 2}, read, func(row int64) int64 { return row })
		require.NoError(t, err)
		require.Equal(t, want, page)
	}
}

func TestMeetCodesDifferBetweenPartnersAndEvents(t *testing.T) {
	codes := NewMeetCodes("secret")
	seen, asInAnotherEvent := map[string]bool{}, 0
	for i := range 30_000 {
		partner := strconv.Itoa(i)
		code := codes.Of("ada", partner)
		require.Len(t, code, 4)
		require.Equal(t, code, NewMeetCodes("secret").Of("ada", partner), "it depends on no earlier code")
		require.NotEqual(t, code, codes.Of(partner, "ada"))
		if seen[code] = true; code == NewMeetCodes("other").Of("ada", partner) {
			asInAnotherEvent++
		}
	}
	require.Greater(t, len(seen), 9400, "30,000 even draws from 10,000 codes give about 9,500")
	require.Less(t, asInAnotherEvent, 15)
}

func TestWhoseNamesAreHeldBack(t *testing.T) {
	filter := NewNameFilter(protocol.Settings{BlockedWords: []string{"Bad word", "坏蛋", "💩"}})
	for guest, want := range map[ledger.Guest]protocol.HeldBack{
		{Name: "Ada"}:                       "",
		{Name: "xＢÀD_w.o\u200brd"}:          protocol.BlockedWord,
		{Name: "Ada", Group: "大坏 蛋"}:        protocol.BlockedWord,
		{Name: "Ada", Table: "1💩"}:          protocol.BlockedWord,
		{Name: "Bad", Group: "Word"}:        "",
		{Name: "Bad word", Approved: true}:  "",
		{Name: "Bad word", Simulated: true}: "",
	} {
		require.Equal(t, want, filter.HeldBack(guest), "%+v", guest)
	}
}

func TestAnExportHasEveryPage(t *testing.T) {
	read := func(_ context.Context, p ledger.Page) (Page[int64], error) {
		return Page[int64]{Items: []int64{p.After}, Next: (p.After + 1) % 3}, nil
	}
	var cells []string
	require.NoError(t, Table(t.Context(), "", nil, read, func(n int64) []string { return []string{strconv.FormatInt(n, 10)} }).EachRow(func(row []string) error {
		cells = append(cells, row...)
		return nil
	}))
	require.Equal(t, []string{"0", "1", "2"}, cells)
}

func TestAMatchIDIsTheUUIDOfItsTwoGuests(t *testing.T) {
	for i := range 100 {
		a, b := uuid.NewSHA1(uuid.Nil, []byte{byte(i)}).String(), uuid.NewSHA1(uuid.Nil, []byte{byte(i + 1)}).String()
		require.Equal(t, uuid.NewSHA1(uuid.Nil, []byte(min(a, b)+max(a, b))).String(), MatchID(ledger.Match{A: a, B: b}))
	}
}
