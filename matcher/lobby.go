package matcher

import (
	"context"
	"slices"
	"time"

	"github.com/shakehall/shakehall/internal/hot"
	"github.com/shakehall/shakehall/internal/protocol"
)

var (
	shakeScript  = script("lobby", "shake")
	attendScript = script("lobby", "attend")
	leaveScript  = script("lobby", "leave")
)

// Shake is a guest's wish to be paired.
type Shake struct {
	Guest protocol.Guest
	Place *Place
}

// Status is how a guest stands in Redis.
type Status struct {
	Epoch int64
	// Since is when the guest's wait began, in Unix milliseconds, which also
	// names the wait. It is 0 if the guest is not waiting.
	Since int64
	// Matches counts the guest's matches.
	Matches int
}

// Ack answers a Shake. If it is no refusal and the guest is not waiting, the
// call was a repeat, and the wait that it began has already ended.
type Ack struct {
	Status
	// Sent is the time of the call, and so the start of any wait that it began.
	Sent    int64
	Window  int64
	Refusal *protocol.Error
}

// Shake starts a wait for each of up to hot.Chunk distinct guests, unless they
// are waiting already.
func (m *Matcher) Shake(ctx context.Context, live hot.Live, shakes []Shake) ([]Ack, error) {
	settings, now := m.config.Settings(), m.config.Now().UnixMilli()
	open, cooldown := window(settings, now), int64(settings.CooldownS)*1000
	args := m.lobbyArgs(now, hot.Column(shakes, func(s Shake) string { return s.Guest.ID }))
	args = append(args, open, int(hallTTL.Seconds()), cooldown).
		List(hot.Column(shakes, func(s Shake) string { return formatCard(s.Guest) })).
		List(hot.Column(shakes, func(s Shake) string { return formatPlace(s.Place) }))
	reply, err := live.Run(ctx, hot.Call{Script: shakeScript, Keys: []hot.Key{hot.Hall(open), hot.Hall(open + 1)}, Args: args}).StringSlice()
	if err != nil {
		return nil, err
	}

	acks := make([]Ack, 0, len(shakes))
	for fields := range slices.Chunk(reply[1:], 3) {
		ack := Ack{Sent: now, Window: integer(reply[0]), Status: parseStatus(live, fields[1], fields[2])}
		switch fields[0] {
		case "not_open":
			ack.Refusal = protocol.Refusal(protocol.NotOpen)
		case "cooldown":
			_, lastMatch := parseTally(fields[2])
			ack.Refusal = protocol.Errorf(protocol.RateLimited, "a guest must wait %d s after a match", settings.CooldownS)
			ack.Refusal.RetryAfterMS = lastMatch + cooldown - now
		}
		acks = append(acks, ack)
	}
	return acks, nil
}

// Attend says that up to hot.Chunk guests have a socket on this node, and
// returns how they stand. It is also the node's sign of life, and should be
// called every second with the number of guests online here.
func (m *Matcher) Attend(ctx context.Context, live hot.Live, guests []string, online int) ([]Status, error) {
	m.online = online
	reply, err := live.Run(ctx, hot.Call{Script: attendScript, Args: m.lobbyArgs(m.config.Now().UnixMilli(), guests)}).StringSlice()
	statuses := make([]Status, 0, len(guests))
	for fields := range slices.Chunk(reply, 2) {
		statuses = append(statuses, parseStatus(live, fields[0], fields[1]))
	}
	return statuses, err
}

// Leave says that up to hot.Chunk guests have no socket left on this node.
// Those who have none on any node stop waiting.
func (m *Matcher) Leave(ctx context.Context, live hot.Live, guests []string, online int) error {
	m.online = online
	now := m.config.Now().UnixMilli()
	open := window(m.config.Settings(), now)
	return live.Run(ctx, hot.Call{
		Script: leaveScript, Keys: []hot.Key{hot.Hall(open), hot.Hall(open + 1)}, Args: m.lobbyArgs(now, guests),
	}).Err()
}

// Overdue reports whether a pass should by now have looked at a wait.
func (m *Matcher) Overdue(since int64) bool {
	const timeForAPass = 500 * time.Millisecond
	settings := m.config.Settings()
	return m.config.Now().Sub(edge(settings, window(settings, since)+1)) > timeForAPass
}

func (m *Matcher) lobbyArgs(now int64, guests []string) hot.Args {
	m.batch++
	oldest := now - int64(m.config.Settings().MaxWaitS)*1000 - hallTTL.Milliseconds()
	return hot.Args{m.node, m.batch, now, m.online, oldest}.List(guests)
}

func parseStatus(live hot.Live, wait, tally string) Status {
	since, _ := parseWait(wait)
	matches, _ := parseTally(tally)
	return Status{Epoch: live.Epoch, Since: since, Matches: matches}
}
