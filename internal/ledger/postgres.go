package ledger

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"
)

func connectPostgres(ctx context.Context, config Config) (*Ledger, error) {
	options, err := pgx.ParseConfig(config.URL)
	if err != nil {
		return nil, errors.New("the URL must look like postgres://user:password@host:5432/database")
	}
	// Batches differ in size, so their statements would only churn a cache.
	options.DefaultQueryExecMode = pgx.QueryExecModeExec
	db := sqlx.NewDb(stdlib.OpenDB(*options), "pgx")
	db.SetConnMaxIdleTime(time.Minute)

	const (
		aloneLock     = "hashtext('shakehall'), hashtext(current_schema())"
		migrationLock = "hashtext('shakehall-migration'), hashtext(current_schema())"
		release       = "SELECT pg_advisory_unlock_all()"
	)
	claim := "SELECT pg_try_advisory_lock_shared(" + aloneLock + ")"
	if config.Alone {
		claim = "SELECT pg_try_advisory_lock(" + aloneLock + ")"
	}
	return onServer(ctx, db, &dialect{
		goose:     goose.DialectPostgres,
		schema:    strings.NewReplacer("{long text}", "TEXT", "{bytes}", "BYTEA", "{table options}", ""),
		isolation: sql.LevelReadCommitted,
		forUpdate: " FOR UPDATE",
		limitSilence: "SET LOCAL idle_in_transaction_session_timeout = '5s'; " +
			// These cover a network that is lost in the middle of a statement.
			"SET LOCAL tcp_keepalives_idle = 5; SET LOCAL tcp_keepalives_interval = 1; SET LOCAL tcp_keepalives_count = 5",
		onConflict: standardOnConflict,
		incoming:   standardIncoming,
		violates: func(err error) bool {
			cause, ok := errors.AsType[*pgconn.PgError](err)
			return ok && isDataError(cause.Code)
		},
		lockMigrations: func(ctx context.Context) (func() error, error) {
			return sessionLock(ctx, db, "SELECT true FROM pg_advisory_lock("+migrationLock+")", release)
		},
	}, claim, release)
}
