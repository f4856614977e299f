package matcher

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/shakehall/shakehall/internal/redisstore"
)

// perPage is how many meetings a record gathers before they move to a page,
// which never changes. So scripts take no longer as guests meet more people.
const perPage = 16

// history is meetings, oldest first, each as
//
//	SEMICOLON the partner's serial COMMA badge COMMA distance
type history string

func appendMeeting(text []byte, partner int64, badge, distanceM int) []byte {
	return redisstore.AppendInts(redisstore.AppendInts(text, ';', partner), ',', int64(badge), int64(distanceM))
}

func (h history) includes(partner int64) bool {
	if h == "" {
		return false
	}
	var buffer [24]byte
	return strings.Contains(string(h), string(append(redisstore.AppendInts(buffer[:0], ';', partner), ',')))
}

func pageName(guest string, page int) string { return guest + " " + strconv.Itoa(page) }

// appendMatched appends a guest's record as it is after one more meeting. If that
// fills a page, it calls filled with the page's name and content.
func appendMatched(text []byte, guest string, r record, at int64, meeting []byte, filled func(name, page string)) []byte {
	r.matches, r.last = r.matches+1, at
	if r.matches%perPage == 0 {
		filled(pageName(guest, r.matches/perPage-1), string(r.recent)+string(meeting))
		r.recent, meeting = "", nil
	}
	return appendRecord(text, r, meeting)
}

func (r *record) fullPages() int { return r.matches / perPage }

// appendPageNames appends the names of a guest's pages, leaving out the first skip of them.
func appendPageNames(names []string, w *waiter, skip int) []string {
	for page := skip; page < w.fullPages(); page++ {
		names = append(names, pageName(w.id, page))
	}
	return names
}

// readPages fails unless every page is whole.
func readPages(ctx context.Context, keyspace redisstore.Keyspace, names []string) ([]string, error) {
	pages, err := keyspace.ReadFields(ctx, redisstore.Pages, names)
	if slices.ContainsFunc(pages, func(page string) bool { return strings.Count(page, ";") != perPage }) {
		return nil, fmt.Errorf("%w: a page of a guest's matches is missing or incomplete", redisstore.ErrDamaged)
	}
	return pages, err
}

// appendPartners appends the serials of the partners in a page.
func appendPartners(serials []int64, page string) ([]int64, error) {
	meetings := redisstore.NewReader(page)
	for range perPage {
		meetings.Text(';')
		serials = append(serials, meetings.Int(','))
	}
	return serials, meetings.Err()
}
