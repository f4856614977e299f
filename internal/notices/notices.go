// Package notices tells the hubs of all nodes, through Redis's Pub/Sub, which guests
// need their state again.
package notices

import (
	"context"
	"log/slog"
	"slices"
	"strings"

	"github.com/shakehall/shakehall/internal/batch"
	"github.com/shakehall/shakehall/internal/hub"
	"github.com/shakehall/shakehall/internal/redisstore"
)

// maxLines keeps a notice short enough not to hold up those that follow it.
const maxLines = 10 * redisstore.Chunk

// Relay publishes one node's notices for an event, and passes all nodes' to its hub.
type Relay struct {
	redis redisstore.Keyspace
	hub   *hub.Hub
	log   *slog.Logger
	draws *batch.Queue[[]Draw, struct{}]
	// lines is a buffer that publishDraws reuses.
	lines redisstore.ListBuilder
}

// New makes a relay. DrawsCommitted publishes nothing until Run is called.
func New(redis redisstore.Keyspace, h *hub.Hub, log *slog.Logger) *Relay {
	r := &Relay{redis: redis, hub: h, log: log}
	r.draws = batch.New(r.publishDraws)
	return r
}

// Run publishes draws until ctx ends.
func (r *Relay) Run(ctx context.Context) { r.draws.Run(ctx) }

// GuestsChanged has all nodes send these guests their state, and close the sockets
// whose token has been revoked. The change must have committed.
func (r *Relay) GuestsChanged(ctx context.Context, guests ...string) {
	r.publish(ctx, redisstore.GuestsChanged, guests)
}

// Draw is a guest's N-th draw.
type Draw struct {
	Guest string
	N     int64
}

// DrawsCommitted has all nodes update the guests' sockets that did not ask for these
// draws themselves. It does not wait for Redis, which would delay the next commit.
func (r *Relay) DrawsCommitted(draws []Draw) { r.draws.Go(draws, func(struct{}, error) {}) }

func (r *Relay) publishDraws(ctx context.Context, batches [][]Draw) ([]struct{}, error) {
	for _, draws := range batches {
		for _, d := range draws {
			r.lines.Add(func(text []byte) []byte { return redisstore.AppendInts(append(text, d.Guest...), '\t', d.N) })
		}
	}
	r.publish(ctx, redisstore.Drew, r.lines.Take())
	return make([]struct{}, len(batches)), nil
}

// publish falls back on telling this node's hub alone.
func (r *Relay) publish(ctx context.Context, topic redisstore.Topic, lines []string) {
	for chunk := range slices.Chunk(lines, maxLines) {
		if err := r.redis.Publish(ctx, topic, chunk...); err != nil {
			r.log.Warn("other nodes were not told of a change to guests", "error", err)
			r.Receive(topic, strings.Join(lines, "\n"))
			return
		}
	}
}

// Receive passes a notice on to the hub.
func (r *Relay) Receive(topic redisstore.Topic, body string) {
	if topic == redisstore.Subscribed { // Any notice may have been missed.
		r.hub.MarkAllStale()
		r.hub.RecheckAll()
		return
	}
	for line := range strings.SplitSeq(body, "\n") {
		fields := redisstore.NewReader(line)
		guest := fields.Text('\t')
		if topic == redisstore.Drew {
			if n := fields.Int('\t'); fields.Err() == nil {
				r.hub.NoteDraw(guest, n)
				continue
			}
		}
		r.hub.MarkStale(guest) // That is always safe, so it also serves for a damaged line.
	}
}
