package journal

import (
	"context"
	_ "embed"
	"errors"
	"strconv"

	"github.com/shakehall/shakehall/internal/hot"
	"github.com/shakehall/shakehall/internal/ledger"
)

var (
	//go:embed lua/wipe.lua
	wipeSource string
	wipeScript = hot.NewUnmarkedScript("wipe", wipeSource)

	//go:embed lua/load.lua
	loadSource string
	loadScript = hot.NewUnmarkedScript("load", loadSource)
)

// Loader writes one package's part of an event from the ledger into Redis.
type Loader func(ctx context.Context, book *ledger.Book, event ledger.Event, into *Load) error

// Load gathers the writes of a rebuild into numbered chunks. The first error
// stops all later writes, and fails the rebuild.
type Load struct {
	send    func(target, []string) error
	pending map[target][]string
	err     error
}

type target struct {
	command string
	key     hot.Key
}

// Set sets a field of a Hash.
func (l *Load) Set(key hot.Key, field, value string) { l.write(target{"HSET", key}, field, value) }

// SetInt sets a field of a Hash to a number.
func (l *Load) SetInt(key hot.Key, field string, value int64) {
	l.Set(key, field, strconv.FormatInt(value, 10))
}

// Add adds a member to a Set.
func (l *Load) Add(key hot.Key, member string) { l.write(target{"SADD", key}, member) }

func (l *Load) write(to target, items ...string) {
	l.pending[to] = append(l.pending[to], items...)
	if len(l.pending[to]) >= 2*hot.Chunk {
		l.flush(to)
	}
}

func (l *Load) flush(to target) {
	if l.err == nil && len(l.pending[to]) > 0 {
		l.err = l.send(to, l.pending[to])
	}
	l.pending[to] = l.pending[to][:0]
}

func (j *Journal) load(ctx context.Context, event ledger.Event) error {
	live := j.config.Space.At(event.Epoch)
	if err := live.Run(ctx, hot.Call{Script: wipeScript}).Err(); err != nil {
		return err
	}
	chunk := 0
	into := &Load{pending: map[target][]string{}, send: func(to target, items []string) error {
		chunk++
		return live.Run(ctx, hot.Call{Script: loadScript, Keys: []hot.Key{to.key}, Args: hot.Args{chunk, to.command}.List(items)}).Err()
	}}

	into.Set(hot.Event, "head", event.Cursor)
	into.Set(hot.Event, "status", string(event.Status))
	into.SetInt(hot.Event, "revision", event.Revision)
	into.SetInt(hot.Event, "gifts", event.Gifts)
	for _, loader := range j.config.Loaders {
		if err := errors.Join(loader(ctx, j.config.Book, event, into), into.err); err != nil {
			return err
		}
	}
	for to := range into.pending {
		into.flush(to)
	}
	if into.err != nil {
		return into.err
	}
	return into.send(target{"MARK", hot.Event}, nil)
}
