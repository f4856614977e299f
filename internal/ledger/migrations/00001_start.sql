-- Times are Unix milliseconds, and 0 is "never". Rows belong to an event by its
-- random event_key, so an event that reuses a deleted one's id starts empty.
-- A serial is a number from events.serial: it rises in commit order.

CREATE TABLE IF NOT EXISTS events (
    event_key      BIGINT      NOT NULL PRIMARY KEY,
    id             VARCHAR(40) NOT NULL UNIQUE,
    secret         VARCHAR(64) NOT NULL,
    status         VARCHAR(8)  NOT NULL,
    settings       {long text} NOT NULL,
    version        BIGINT      NOT NULL,
    revision       BIGINT      NOT NULL,
    epoch          BIGINT      NOT NULL,
    journal_cursor VARCHAR(48) NOT NULL,
    serial         BIGINT      NOT NULL,
    open_round     VARCHAR(36) NOT NULL,
    last_round     VARCHAR(36) NOT NULL,
    gifts          BIGINT      NOT NULL,
    fired          BIGINT      NOT NULL,
    listed_count   BIGINT      NOT NULL,
    guest_count    BIGINT      NOT NULL,
    match_count    BIGINT      NOT NULL,
    draw_count     BIGINT      NOT NULL,
    win_count      BIGINT      NOT NULL,
    lease_holder   VARCHAR(36) NOT NULL,
    lease_until    BIGINT      NOT NULL,
    created_at     BIGINT      NOT NULL,
    closed_at      BIGINT      NOT NULL,
    freed_at       BIGINT      NOT NULL,
    erased_at      BIGINT      NOT NULL
) {table options};

CREATE TABLE IF NOT EXISTS guests (
    event_key    BIGINT       NOT NULL,
    id           VARCHAR(36)  NOT NULL,
    serial       BIGINT       NOT NULL,
    external_id  VARCHAR(128),
    code         VARCHAR(32),
    name         VARCHAR(64)  NOT NULL,
    group_name   VARCHAR(64)  NOT NULL,
    table_name   VARCHAR(64)  NOT NULL,
    generation   BIGINT       NOT NULL,
    gifts_before BIGINT       NOT NULL,
    arrival      BIGINT       NOT NULL,
    claim        VARCHAR(64)  NOT NULL,
    banned       BOOLEAN      NOT NULL,
    simulated    BOOLEAN      NOT NULL,
    PRIMARY KEY (event_key, serial),
    UNIQUE (event_key, id),
    UNIQUE (event_key, arrival, serial),
    UNIQUE (event_key, external_id),
    UNIQUE (event_key, code)
) {table options};

-- Running totals, so that a guest's state is one row however long they play.
-- This key and that of draws are written at random, so they hold the guest's serial:
-- with ids they would fill three times the pages, and a busy commit rewrites them all.
CREATE TABLE IF NOT EXISTS tallies (
    event_key    BIGINT NOT NULL,
    guest_serial BIGINT NOT NULL,
    tickets      BIGINT NOT NULL,
    draws        BIGINT NOT NULL,
    matches      BIGINT NOT NULL,
    last_match   BIGINT NOT NULL,
    PRIMARY KEY (event_key, guest_serial)
) {table options};

-- A guest's matches form a list through the previous_ columns. Indexes by guest
-- would make every pairing pass rewrite pages all over the history.
CREATE TABLE IF NOT EXISTS matches (
    event_key  BIGINT      NOT NULL,
    serial     BIGINT      NOT NULL,
    guest_a    VARCHAR(36) NOT NULL,
    guest_b    VARCHAR(36) NOT NULL,
    previous_a BIGINT      NOT NULL,
    previous_b BIGINT      NOT NULL,
    badge      BIGINT      NOT NULL,
    distance_m BIGINT      NOT NULL,
    tickets    BIGINT      NOT NULL,
    at         BIGINT      NOT NULL,
    PRIMARY KEY (event_key, serial)
) {table options};

CREATE TABLE IF NOT EXISTS rounds (
    event_key     BIGINT      NOT NULL,
    id            VARCHAR(36) NOT NULL,
    serial        BIGINT      NOT NULL,
    status        VARCHAR(8)  NOT NULL,
    draft         {long text} NOT NULL,
    spec          {long text} NOT NULL,
    seed          VARCHAR(64) NOT NULL,
    commitment    VARCHAR(64) NOT NULL,
    entrant_count BIGINT      NOT NULL,
    room_number   VARCHAR(64) NOT NULL,
    log_start     BIGINT      NOT NULL,
    log_end       BIGINT      NOT NULL,
    log_hash      VARCHAR(64) NOT NULL,
    opened_at     BIGINT      NOT NULL,
    closed_at     BIGINT      NOT NULL,
    PRIMARY KEY (event_key, id)
) {table options};

-- The text that a commitment covers. With a million entrants it is larger than
-- MySQL accepts in one statement, so it is stored in parts.
CREATE TABLE IF NOT EXISTS rules (
    event_key  BIGINT      NOT NULL,
    commitment VARCHAR(64) NOT NULL,
    part       BIGINT      NOT NULL,
    content    {long text} NOT NULL,
    PRIMARY KEY (event_key, commitment, part)
) {table options};

CREATE TABLE IF NOT EXISTS stock (
    event_key BIGINT      NOT NULL,
    round     VARCHAR(36) NOT NULL,
    prize     VARCHAR(64) NOT NULL,
    units     BIGINT      NOT NULL,
    PRIMARY KEY (event_key, round, prize)
) {table options};

-- Every round's log. guest_serial and n are NULL for what the host did: stage wins,
-- skips, voids. With n first, a rush of draws rewrites a few parts of the key, not all.
CREATE TABLE IF NOT EXISTS draws (
    event_key    BIGINT       NOT NULL,
    serial       BIGINT       NOT NULL,
    round        VARCHAR(36)  NOT NULL,
    guest        VARCHAR(36)  NOT NULL,
    group_name   VARCHAR(64)  NOT NULL,
    guest_serial BIGINT,
    n            BIGINT,
    outcome      VARCHAR(8)   NOT NULL,
    prize        VARCHAR(64)  NOT NULL,
    reason       VARCHAR(500) NOT NULL,
    at           BIGINT       NOT NULL,
    PRIMARY KEY (event_key, serial),
    UNIQUE (event_key, n, guest_serial)
) {table options};

CREATE TABLE IF NOT EXISTS wins (
    event_key   BIGINT       NOT NULL,
    serial      BIGINT       NOT NULL,
    id          VARCHAR(36)  NOT NULL,
    guest       VARCHAR(36)  NOT NULL,
    round       VARCHAR(36)  NOT NULL,
    prize       VARCHAR(64)  NOT NULL,
    ref         VARCHAR(128) NOT NULL,
    status      VARCHAR(8)   NOT NULL,
    claim_code  VARCHAR(16)  NOT NULL,
    receipt     VARCHAR(64)  NOT NULL,
    reason      VARCHAR(500) NOT NULL,
    at          BIGINT       NOT NULL,
    reveal_at   BIGINT       NOT NULL,
    settled_at  BIGINT       NOT NULL,
    PRIMARY KEY (event_key, serial),
    UNIQUE (event_key, id),
    UNIQUE (event_key, guest),
    UNIQUE (event_key, claim_code)
) {table options};

CREATE TABLE IF NOT EXISTS feed (
    event_key BIGINT      NOT NULL,
    serial    BIGINT      NOT NULL,
    status    VARCHAR(8)  NOT NULL,
    win       VARCHAR(36) NOT NULL,
    PRIMARY KEY (event_key, serial)
) {table options};

CREATE TABLE IF NOT EXISTS images (
    event_key  BIGINT      NOT NULL,
    id         VARCHAR(64) NOT NULL,
    media_type VARCHAR(32) NOT NULL,
    content    {bytes}     NOT NULL,
    PRIMARY KEY (event_key, id)
) {table options};

-- Keyed requests that have taken effect.
CREATE TABLE IF NOT EXISTS receipts (
    event_key   BIGINT      NOT NULL,
    id          VARCHAR(64) NOT NULL,
    fingerprint VARCHAR(64) NOT NULL,
    PRIMARY KEY (event_key, id)
) {table options};
