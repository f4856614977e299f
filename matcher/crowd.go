package matcher

import (
	"context"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/shakehall/shakehall/internal/hot"
	"github.com/shakehall/shakehall/internal/protocol"
)

const (
	deadAfterMillis = 5000 // As in lobby.lua.
	pulseSeconds    = 60
)

// Crowd describes the guests on all nodes, at a cost that does not grow with them.
func (m *Matcher) Crowd(ctx context.Context, space hot.Space) (protocol.Crowd, error) {
	now, pipeline := m.config.Now(), space.Client().Pipeline()
	nodes, pulse := pipeline.HVals(ctx, space.Name(hot.Nodes)), pipeline.HVals(ctx, space.Name(hot.Pulse))
	held, open := pipeline.HMGet(ctx, space.Name(hot.Event), "held"), window(m.config.Settings(), now.UnixMilli())
	var halls []*redis.IntCmd
	for window := open - 1; window <= open+1; window++ {
		halls = append(halls, pipeline.SCard(ctx, space.Name(hot.Hall(window))))
	}
	crowd := protocol.Crowd{Shakes: make([]int64, pulseSeconds)}
	if _, err := pipeline.Exec(ctx); err != nil {
		return crowd, err
	}

	inPass, _ := held.Val()[0].(string)
	crowd.Waiting = max(0, hot.Integer(inPass)) // A pass that takes over counts some guests off twice.
	for _, hall := range halls {
		crowd.Waiting += hall.Val()
	}
	for _, node := range nodes.Val() {
		if fields := strings.Fields(node); now.UnixMilli()-hot.Integer(fields[1]) < deadAfterMillis {
			crowd.Online += hot.Integer(fields[2])
		}
	}
	for _, slot := range pulse.Val() {
		second, shakes, _ := strings.Cut(slot, " ")
		if age := now.Unix() - hot.Integer(second); age >= 1 && age <= pulseSeconds {
			crowd.Shakes[pulseSeconds-age] = hot.Integer(shakes)
		}
	}
	return crowd, nil
}

// IsWaiting reports whether a guest has a wait in progress.
func (m *Matcher) IsWaiting(ctx context.Context, space hot.Space, guest string) (bool, error) {
	records, err := space.ReadFields(ctx, hot.Records, []string{guest})
	if err != nil {
		return false, err
	}
	return parseRecord(records[0]).since >= oldestWait(m.config.Settings(), m.config.Now().UnixMilli()), nil
}
