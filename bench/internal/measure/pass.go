package measure

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/shakehall/shakehall/bench/internal/baseline"
	"github.com/shakehall/shakehall/bench/internal/rig"
	"github.com/shakehall/shakehall/internal/journal"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/metrics"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/redisstore"
	"github.com/shakehall/shakehall/lottery"
	"github.com/shakehall/shakehall/matcher"
)

// productPass pairs guests who have no sockets and have each met some others,
// and then commits the matches.
func productPass(guests, met int) trial {
	return trial{name: fmt.Sprint("pass-", guests, "-after-", met), run: func(ctx context.Context, l *lab) error {
		store, err := l.StartRedis(ctx)
		if err != nil {
			return err
		}
		if err := l.createEvent(ctx, store.URL(), l.Window); err != nil {
			return err
		}
		crowd := make([]ledger.Guest, guests)
		for i, id := range newIDs(guests) {
			crowd[i] = ledger.Guest{ID: id, Serial: int64(i + 1), Name: person(i).Name, Group: person(i).Group}
		}
		return l.passAndCommit(ctx, store, crowd, met)
	}}
}

// onNewNode is a trial of a pass whose node has run none of the earlier ones, and so has
// cached no history.
func (t trial) onNewNode() trial {
	return trial{name: t.name + "-new-node", run: func(ctx context.Context, l *lab) error {
		l.newNode = true
		return t.run(ctx, l)
	}}
}

func newIDs(count int) []string {
	ids := make([]string, count)
	for i := range ids {
		ids[i] = uuid.NewString()
	}
	return ids
}

// passAndCommit runs no journal beside the pass, so that each has a figure of its own.
func (l *lab) passAndCommit(ctx context.Context, store rig.Redis, crowd []ledger.Guest, met int) error {
	guests := len(crowd)
	return l.withStores(ctx, store.URL(), func(s stores) error {
		event, err := s.ledger.Event(ctx, eventID)
		if err != nil {
			return err
		}
		// The clock stands still, so that any number of shakes land in one window.
		now := time.Now()
		config := matcher.Config{Settings: func() protocol.Settings { return event.Settings.V }, Now: func() time.Time { return now }}
		m := matcher.New(config)
		loaded := s.redis.Keyspace(event.ID, event.Key).At(event.Epoch)
		closeWindow := func() error {
			defer func() { now = now.Add(time.Duration(l.Window) * time.Second) }()
			return shakeAll(ctx, m, loaded, crowd)
		}
		for range met {
			if err := cmp.Or(closeWindow(), m.Pass(ctx, loaded)); err != nil {
				return err
			}
		}
		if event, err = s.sync(ctx, event); err != nil {
			return err
		}
		earlier := event.Matches
		if err := closeWindow(); err != nil {
			return err
		}
		if l.newNode {
			m = matcher.New(config)
		}

		if _, err := l.productSpan(ctx, "pass", store, guests, func() error { return m.Pass(ctx, loaded) }); err != nil {
			return err
		}
		_, err = l.productSpan(ctx, "commit", store, guests, func() (err error) {
			event, err = s.sync(ctx, event)
			return err
		})
		// The last few guests of a pass may all have met before.
		unmatched := guests/2 - int(event.Matches-earlier)
		return cmp.Or(err, expect("unexplained pairs missing from SQL", max(0, unmatched-met), 0), checkMatched(ctx, store, loaded.Keyspace, guests))
	})
}

func shakeAll(ctx context.Context, m *matcher.Matcher, loaded redisstore.LoadedKeyspace, crowd []ledger.Guest) error {
	for chunk := range slices.Chunk(crowd, redisstore.Chunk) {
		shakes := make([]matcher.Shake, len(chunk))
		for i, guest := range chunk {
			shakes[i] = matcher.Shake{Guest: guest.Profile(), Number: guest.Serial}
		}
		if _, err := m.Shake(ctx, loaded, shakes); err != nil {
			return err
		}
	}
	return nil
}

func checkMatched(ctx context.Context, store rig.Redis, keyspace redisstore.Keyspace, guests int) error {
	records, recordsErr := store.Client.HLen(ctx, keyspace.Name(redisstore.Records)).Result()
	balances, balancesErr := store.Client.HLen(ctx, keyspace.Name(redisstore.Tickets)).Result()
	return cmp.Or(recordsErr, balancesErr, expect("records in Redis", records, guests), expect("guests with tickets in Redis", balances, guests))
}

// sync runs the event's journal, wired as a room wires it, until it has caught
// up: it commits the entries that wait, or rebuilds a Redis that lacks the event.
func (s stores) sync(ctx context.Context, event ledger.Event) (ledger.Event, error) {
	j := journal.New(journal.Config{
		Ledger: s.ledger.EventStore(event.Key), Redis: s.redis.Keyspace(event.ID, event.Key),
		Kinds: []journal.Kind{matcher.JournalKind(), lottery.JournalKind()}, Metrics: metrics.New(), Effect: lottery.Effect, Now: s.redis.Now, Log: productLog,
	}, event)
	var running sync.WaitGroup
	defer running.Wait()
	ctx, stop := context.WithTimeout(ctx, 10*rig.Patience)
	defer stop()
	running.Go(func() { _ = j.Run(ctx) }) // Sync reports the same errors.
	return j.Sync(ctx)
}

// recipePass is the recipe's loop. As in the product's pass, nobody subscribes.
func recipePass(role string, guests int) trial {
	return trial{name: fmt.Sprint("pass-", guests, "-", role), run: func(ctx context.Context, l *lab) error {
		store, err := l.StartRedis(ctx)
		if err != nil {
			return err
		}
		for chunk := range slices.Chunk(newIDs(guests), 10_000) {
			if err := store.Client.SAdd(ctx, baseline.Hall, chunk).Err(); err != nil {
				return err
			}
		}
		recipe := baseline.Matching{Redis: store.Client, Pipelined: role == "pipelined"}
		if _, err := l.span(ctx, "pass", store, guests, func() error { return recipe.Pass(ctx) }); err != nil {
			return err
		}
		matches, err := store.Client.HLen(ctx, baseline.Matches).Result()
		return cmp.Or(err, expect("matches", matches, guests/2))
	}}
}
