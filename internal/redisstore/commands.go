package redisstore

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"
)

// Commands are the commands that are sent to Redis. Add to them as needed.
//
// The interfaces in this file stand in for redis.Cmdable and *Store, which lead to
// redis.Client. That holds a weak pointer to its own type, and every package that can
// reach it takes about five seconds longer to compile.
type Commands interface {
	redis.Scripter
	Exists(ctx context.Context, keys ...string) *redis.IntCmd
	Expire(ctx context.Context, key string, ttl time.Duration) *redis.BoolCmd
	Get(ctx context.Context, key string) *redis.StringCmd
	HDel(ctx context.Context, key string, fields ...string) *redis.IntCmd
	HMGet(ctx context.Context, key string, fields ...string) *redis.SliceCmd
	HVals(ctx context.Context, key string) *redis.StringSliceCmd
	Publish(ctx context.Context, channel string, message any) *redis.IntCmd
	SAdd(ctx context.Context, key string, members ...any) *redis.IntCmd
	SCard(ctx context.Context, key string) *redis.IntCmd
	Set(ctx context.Context, key string, value any, ttl time.Duration) *redis.StatusCmd
	SRandMemberN(ctx context.Context, key string, count int64) *redis.StringSliceCmd
	Unlink(ctx context.Context, keys ...string) *redis.IntCmd
	ZIncrBy(ctx context.Context, key string, increment float64, member string) *redis.FloatCmd
	ZRevRangeWithScores(ctx context.Context, key string, start, stop int64) *redis.ZSliceCmd
}

// Pipeline collects commands, and sends them together on Exec.
type Pipeline interface {
	Commands
	Exec(ctx context.Context) ([]redis.Cmder, error)
}

// connection is a *Store as a Keyspace uses it.
type connection interface {
	IsEmbedded() bool
	Client() Commands
	Pipeline() Pipeline
	TxPipeline() Pipeline
	listen(ctx context.Context, channel string, hear func(topic Topic, body string), report func(error))
	isSuspended() bool
}

// Client runs commands that need no marker: reads whose result a script checks
// later, and writes that nothing lasting depends on.
func (s *Store) Client() Commands { return s.client }

// Pipeline is Client for commands that share one round trip.
func (s *Store) Pipeline() Pipeline { return s.client.Pipeline() }

// TxPipeline is Pipeline for commands that Redis must run with no others in between.
func (s *Store) TxPipeline() Pipeline { return s.client.TxPipeline() }
