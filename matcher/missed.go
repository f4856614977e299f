package matcher

import (
	"cmp"
	"context"
	"strings"

	"github.com/shakehall/shakehall/internal/lists"
	"github.com/shakehall/shakehall/internal/redisstore"
)

var missedScript = script("missed")

// Gap is a guest's matches after the first From, up to the To-th.
type Gap struct {
	Guest    string
	From, To int
}

// Missed returns the matches in up to redisstore.Chunk gaps, by guest and oldest first.
// Their endings do not say which waits they ended.
func (m *Matcher) Missed(ctx context.Context, loaded redisstore.LoadedKeyspace, gaps []Gap) (map[string][]Ending, error) {
	if len(gaps) == 0 {
		return nil, nil
	}
	reply, err := loaded.Run(ctx, redisstore.Call{
		Script: missedScript, Args: redisstore.Args{}.List(lists.Map(gaps, func(g Gap) string { return g.Guest })),
	}).StringSlice()
	if err != nil {
		return nil, err
	}
	guests := make([]*waiter, len(gaps))
	var names []string
	for i, gap := range gaps {
		w, err := parseWaiter(gap.Guest, reply[1+2*i])
		if err != nil {
			return nil, err
		}
		guests[i], names = &w, appendPageNames(names, &w, 0)
	}
	pages, err := readPages(ctx, loaded.Keyspace, names)
	if err != nil {
		return nil, err
	}

	var endings []Ending
	var partners []string
	for i, gap := range gaps {
		forAll, forAllErr := redisstore.ParseInt(reply[0])
		balance, balanceErr := redisstore.ParseInt(reply[2+2*i])
		w := guests[i]
		meetings := strings.Split(strings.Join(pages[:w.fullPages()], "")+string(w.recent), ";")[1:]
		pages = pages[w.fullPages():]
		for j, text := range meetings {
			n := w.matches - len(meetings) + j + 1
			if n <= gap.From || n > gap.To {
				continue
			}
			meeting := redisstore.NewReader(text)
			partners = append(partners, meeting.Text(','))
			endings = append(endings, Ending{
				Guest: w.id, Status: Status{Epoch: loaded.Epoch, Matches: n}, Balance: balance, Gifts: forAll,
				Matched: true, Meeting: Meeting{Badge: int(meeting.Int(',')), DistanceM: int(meeting.Int(','))},
			})
			if err := cmp.Or(forAllErr, balanceErr, meeting.Err()); err != nil {
				return nil, err
			}
		}
	}
	return withPartners(ctx, loaded, endings, partners)
}

// withPartners looks up the partner of each ending by their serial.
func withPartners(ctx context.Context, loaded redisstore.LoadedKeyspace, endings []Ending, serials []string) (map[string][]Ending, error) {
	ids, err := loaded.ReadFields(ctx, redisstore.GuestsBySerial, serials)
	if err != nil {
		return nil, err
	}
	records, err := loaded.ReadFields(ctx, redisstore.Records, ids)
	if err != nil {
		return nil, err
	}
	// Those reads do not check the marker, and find nobody during a rebuild. This call does.
	if err := loaded.Run(ctx, redisstore.Call{Script: missedScript, Args: redisstore.Args{}.List(nil)}).Err(); err != nil {
		return nil, err
	}
	byGuest := map[string][]Ending{}
	for i, e := range endings {
		partner, err := parseRecord(records[i])
		if err == nil {
			e.Meeting.Partner, err = parseProfile(ids[i], partner.profile)
		}
		if err != nil {
			return nil, err
		}
		byGuest[e.Guest] = append(byGuest[e.Guest], e)
	}
	return byGuest, nil
}
