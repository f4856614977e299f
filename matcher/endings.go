package matcher

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/shakehall/shakehall/internal/hot"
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

// A notice of the topic hot.Passed begins with a line that holds the epoch and
// the gifts. Then comes a line for each ending, with tabs between its fields:
//
//	balance, guest, since[, number of matches, meeting, partner's card]
//
// The scripts add the gifts and the balances.

func noticeHeader(live hot.Live) string {
	return string(hot.Passed) + "\n" + strconv.FormatInt(live.Epoch, 10)
}

func noMatchLine(w *waiter) string { return w.id + "\t" + strconv.FormatInt(w.since, 10) }

func matchLine(w *waiter, matches int, meeting, partnerCard string) string {
	return noMatchLine(w) + "\t" + strconv.Itoa(matches) + "\t" + meeting + "\t" + partnerCard
}

// Endings reads the body of a notice of the topic hot.Passed.
func Endings(notice string) []Ending {
	header, lines, _ := strings.Cut(notice, "\n")
	epoch, gifts, _ := strings.Cut(header, "\t")
	var endings []Ending
	for line := range strings.SplitSeq(lines, "\n") {
		fields := strings.SplitN(line, "\t", 6)
		if len(fields) < 3 {
			continue
		}
		ending := Ending{
			Guest: fields[1], Balance: integer(fields[0]), Gifts: integer(gifts),
			Status: Status{Epoch: integer(epoch), Since: integer(fields[2])},
		}
		if len(fields) == 6 {
			meeting := parseMeeting(fields[4])
			meeting.Partner = parseCard(meeting.Partner.ID, fields[5])
			ending.Matches, ending.Meeting = int(integer(fields[3])), &meeting
		}
		endings = append(endings, ending)
	}
	return endings
}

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
