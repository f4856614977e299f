package matcher

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/shakehall/shakehall/internal/hot"
	"github.com/shakehall/shakehall/internal/ledger"
)

var historyScript = script("history")

// Ending is the end of a guest's wait.
type Ending struct {
	Guest string
	// Status names the wait that ended, and counts the match if there is one.
	Status
	// Meeting is nil for no_match.
	Meeting *Meeting
	// Balance and Gifts make up the guest's tickets after a match.
	Balance, Gifts int64
}

// A notice of the topic hot.Passed has a line with the epoch, its own number and
// the gifts, and one with the balances of the guests who were matched. The scripts
// write those. Then comes a line for each ending, partners one after the other,
// with tabs between the fields:
//
//	guest, since[, number of matches, badge, distance, the guest's card]

func noticeHeader(live hot.Live) string {
	return string(hot.Passed) + "\n" + strconv.FormatInt(live.Epoch, 10)
}

func appendNoMatchLine(notice []byte, w *waiter) []byte {
	return append(appendNumbers(append(notice, w.id...), '\t', w.since), '\n')
}

func appendMatchLine(notice []byte, w *waiter, matches int, m ledger.Match) []byte {
	notice = appendNumbers(append(notice, w.id...), '\t', w.since, int64(matches), int64(m.Badge), int64(m.DistanceM))
	return append(append(append(notice, '\t'), w.card...), '\n')
}

// Notice is what a step of a pass has published. Number counts within the epoch.
type Notice struct {
	Epoch, Number int64
	Endings       []Ending
}

// ReadNotice reads the body of a notice of the topic hot.Passed.
func ReadNotice(body string) Notice {
	text := fields(body)
	epoch, number, gifts, balances := text.number("\t"), text.number("\t"), text.number("\n"), fields(text.next("\n"))
	endings := make([]Ending, strings.Count(string(text), "\n"))
	meetings := make([]Meeting, len(endings))
	for i := range endings {
		line, e := fields(text.next("\n")), &endings[i]
		e.Guest, e.Since, e.Epoch, e.Gifts = line.next("\t"), line.number("\t"), epoch, gifts
		if line == "" {
			continue
		}
		e.Matches, e.Balance, e.Meeting = int(line.number("\t")), balances.number(" "), &meetings[i]
		e.Meeting.Badge, e.Meeting.DistanceM = int(line.number("\t")), int(line.number("\t"))
		if partner := i ^ 1; partner < len(meetings) {
			meetings[partner].Partner = parseCard(e.Guest, string(line))
		}
	}
	return Notice{epoch, number, endings}
}

// fields is text that is read from its start.
type fields string

func (f *fields) next(separator string) string {
	field, rest, _ := strings.Cut(string(*f), separator)
	*f = fields(rest)
	return field
}

func (f *fields) number(separator string) int64 { return integer(f.next(separator)) }

// Gap is a guest's matches after the first From, up to the To-th.
type Gap struct {
	Guest    string
	From, To int
}

// Missed returns the matches in up to hot.Chunk gaps, by guest and oldest first.
// Their endings do not say which waits they ended.
func (m *Matcher) Missed(ctx context.Context, live hot.Live, gaps []Gap) (map[string][]Ending, error) {
	if len(gaps) == 0 {
		return map[string][]Ending{}, nil
	}
	guests := hot.Column(gaps, func(g Gap) string { return g.Guest })
	reply, err := live.Run(ctx, hot.Call{Script: historyScript, Args: hot.Args{}.List(guests)}).StringSlice()
	if err != nil {
		return nil, err
	}

	missed := make(map[string][]Ending, len(gaps))
	var meetings []*Meeting
	for i, gap := range gaps {
		for j, meeting := range history(reply[1+2*i]).between(gap.From, gap.To) {
			meetings = append(meetings, &meeting)
			missed[gap.Guest] = append(missed[gap.Guest], Ending{
				Guest: gap.Guest, Status: Status{Epoch: live.Epoch, Matches: gap.From + j + 1},
				Meeting: &meeting, Balance: integer(reply[2+2*i]), Gifts: integer(reply[0]),
			})
		}
	}
	for chunk := range slices.Chunk(meetings, hot.Chunk) {
		cards, err := readFields(ctx, live.Space, hot.Column(chunk, func(m *Meeting) string { return m.Partner.ID }), hot.Cards)
		if err != nil {
			return nil, err
		}
		for i, meeting := range chunk {
			meeting.Partner = parseCard(meeting.Partner.ID, cards[0][i])
		}
	}
	return missed, nil
}

// readFields reads the same fields of several Hashes in one trip. A missing
// field is empty.
func readFields(ctx context.Context, space hot.Space, fields []string, hashes ...hot.Key) ([][]string, error) {
	pipeline := space.Client().Pipeline()
	replies := make([]*redis.SliceCmd, len(hashes))
	for i, hash := range hashes {
		replies[i] = pipeline.HMGet(ctx, space.Name(hash), fields...)
	}
	if _, err := pipeline.Exec(ctx); err != nil {
		return nil, err
	}
	columns := make([][]string, len(hashes))
	for i, reply := range replies {
		columns[i] = hot.Column(reply.Val(), func(value any) string {
			text, _ := value.(string)
			return text
		})
	}
	return columns, nil
}
