package matcher

import (
	"context"
	"strings"

	"github.com/shakehall/shakehall/internal/hot"
	"github.com/shakehall/shakehall/internal/protocol"
)

const (
	deadAfterMillis = 5000 // As in lobby.lua.
	pulseSeconds    = 60
)

// Crowd describes the guests on all nodes, at a cost that does not grow with them.
func (m *Matcher) Crowd(ctx context.Context, space hot.Space) (protocol.Crowd, error) {
	pipeline := space.Client().Pipeline()
	nodes, pulse := pipeline.HVals(ctx, space.Name(hot.Nodes)), pipeline.HVals(ctx, space.Name(hot.Pulse))
	waiting := pipeline.HLen(ctx, space.Name(hot.Waiting))
	_, err := pipeline.Exec(ctx)

	now := m.config.Now()
	crowd := protocol.Crowd{Waiting: waiting.Val(), Shakes: make([]int64, pulseSeconds)}
	for _, node := range nodes.Val() {
		if fields := strings.Fields(node); now.UnixMilli()-integer(fields[1]) < deadAfterMillis {
			crowd.Online += integer(fields[2])
		}
	}
	for _, slot := range pulse.Val() {
		second, shakes, _ := strings.Cut(slot, " ")
		if age := now.Unix() - integer(second); age >= 1 && age <= pulseSeconds {
			crowd.Shakes[pulseSeconds-age] = integer(shakes)
		}
	}
	return crowd, err
}

// IsWaiting reports whether a guest has a wait in progress.
func (m *Matcher) IsWaiting(ctx context.Context, space hot.Space, guest string) (bool, error) {
	return space.Client().HExists(ctx, space.Name(hot.Waiting), guest).Result()
}
