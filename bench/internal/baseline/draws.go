package baseline

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

// Lottery is a recipe for draws. All of them leave out the one-win rule, the
// audit and safe retries, and touch the stock only after a winning roll.
type Lottery interface {
	// Draw spends a ticket. lucky is whether the roll was a win.
	Draw(ctx context.Context, guest string, lucky bool) (won bool, err error)
	// Given counts the units that have left the stock.
	Given(ctx context.Context) (int, error)
}

// The draw recipes' names in Redis.
const (
	// Tickets is a Hash from guest to balance.
	Tickets = "tickets"
	// queue is a List of results, for a worker that would commit them later.
	queue = "draws"
	given = "given"
)

var (
	errLocked   = errors.New("the guest is drawing already")
	errNoTicket = errors.New("the guest has no ticket")
)

// withTicket locks the guest, spends a ticket, draws and unlocks.
func withTicket(ctx context.Context, client *redis.Client, guest string, draw func() (bool, error)) (won bool, err error) {
	lock := "lock:" + guest
	switch locked, err := client.SetNX(ctx, lock, 1, time.Minute).Result(); {
	case err != nil:
		return false, err
	case !locked:
		return false, errLocked
	}
	defer func() { err = errors.Join(err, client.Del(ctx, lock).Err()) }()
	switch left, err := client.HIncrBy(ctx, Tickets, guest, -1).Result(); {
	case err != nil:
		return false, err
	case left < 0:
		return false, errNoTicket
	}
	return draw()
}

func countGiven(ctx context.Context, client *redis.Client) (int, error) {
	count, err := client.Get(ctx, given).Int()
	if errors.Is(err, redis.Nil) {
		return 0, nil
	}
	return count, err
}

// Locking is recipe (a): a lock, a ticket counter, a stock check and INCR, and
// an append to a queue, each its own command. It commits nothing.
type Locking struct {
	Redis *redis.Client
	Stock int
}

// Draw takes four round trips for a miss, and six for a win.
func (l Locking) Draw(ctx context.Context, guest string, lucky bool) (bool, error) {
	return withTicket(ctx, l.Redis, guest, func() (won bool, err error) {
		result := guest + " miss"
		if lucky {
			if won, err = l.takeUnit(ctx); err != nil {
				return false, err
			}
		}
		if won {
			result = guest + " win"
		}
		return won, l.Redis.RPush(ctx, queue, result).Err()
	})
}

func (l Locking) takeUnit(ctx context.Context) (bool, error) {
	if count, err := l.Given(ctx); err != nil || count >= l.Stock {
		return false, err
	}
	count, err := l.Redis.Incr(ctx, given).Result()
	return count <= int64(l.Stock), err
}

// Given implements Lottery.
func (l Locking) Given(ctx context.Context) (int, error) { return countGiven(ctx, l.Redis) }

// Optimistic is recipe (b): the same lock and counter, with the stock read from
// MySQL and then updated if nobody else has. Whoever loses that race is told of
// a miss. Misses are recorded nowhere.
type Optimistic struct {
	redis *redis.Client
	db    *sql.DB
}

// NewOptimistic fills the stock.
func NewOptimistic(ctx context.Context, client *redis.Client, db *sql.DB, stock int) (Optimistic, error) {
	const connections = 32
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	_, err := db.ExecContext(ctx, "CREATE TABLE prizes (id INT PRIMARY KEY, stock INT, given INT)")
	if err == nil {
		_, err = db.ExecContext(ctx, "INSERT INTO prizes VALUES (1, ?, 0)", stock)
	}
	return Optimistic{client, db}, err
}

// Draw takes three round trips for a miss, and two statements more for a win.
func (o Optimistic) Draw(ctx context.Context, guest string, lucky bool) (bool, error) {
	return withTicket(ctx, o.redis, guest, func() (bool, error) {
		if !lucky {
			return false, nil
		}
		var stock, count int
		err := o.db.QueryRowContext(ctx, "SELECT stock, given FROM prizes WHERE id = 1").Scan(&stock, &count)
		if err != nil || count >= stock {
			return false, err
		}
		update, err := o.db.ExecContext(ctx, "UPDATE prizes SET given = given + 1 WHERE id = 1 AND given = ?", count)
		if err != nil {
			return false, err
		}
		changed, err := update.RowsAffected()
		return changed == 1, err
	})
}

// Given implements Lottery.
func (o Optimistic) Given(ctx context.Context) (count int, err error) {
	err = o.db.QueryRowContext(ctx, "SELECT given FROM prizes WHERE id = 1").Scan(&count)
	return count, err
}

//go:embed draw.lua
var drawSource string

var drawScript = redis.NewScript(drawSource)

// Scripted is recipe (c): the steps of (a) in one script, which needs no lock.
// It commits nothing.
type Scripted struct {
	Redis *redis.Client
	Stock int
}

// Draw takes one round trip.
func (s Scripted) Draw(ctx context.Context, guest string, lucky bool) (bool, error) {
	outcome, err := drawScript.Run(ctx, s.Redis, []string{Tickets, given, queue}, guest, lucky, s.Stock).Text()
	return outcome == "win", err
}

// Given implements Lottery.
func (s Scripted) Given(ctx context.Context) (int, error) { return countGiven(ctx, s.Redis) }
