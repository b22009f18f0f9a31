-- A `day` is a daily's number: 1 is 2026-01-01. Times are Unix seconds. Flags are 0 or 1.
-- `player` and `server` are Discord ids.

CREATE TABLE games (
    id BIGINT PRIMARY KEY,
    player BIGINT NOT NULL,
    kind TEXT NOT NULL,
    deal BIGINT NOT NULL,
    mode TEXT NOT NULL,
    wrap SMALLINT NOT NULL,
    difficulty TEXT,
    best INTEGER,
    day INTEGER,
    challenge BIGINT,
    private SMALLINT NOT NULL,
    -- The button that dealt it, so that a second press deals nothing more.
    origin TEXT,
    -- One digit a move: slots 0 to 6, and 7 for a draw.
    moves TEXT NOT NULL,
    revision INTEGER NOT NULL,
    assisted SMALLINT NOT NULL,
    outcome TEXT,
    score INTEGER,
    longest_run INTEGER,
    dealt_at BIGINT NOT NULL,
    -- Set only until the first move.
    expires_at BIGINT
);
CREATE INDEX games_by_player ON games (player, outcome, id);
CREATE UNIQUE INDEX games_by_origin ON games (player, origin) WHERE origin IS NOT NULL;
CREATE INDEX games_by_expiry ON games (expires_at) WHERE expires_at IS NOT NULL;

CREATE TABLE players (
    player BIGINT PRIMARY KEY,
    style TEXT NOT NULL
);

CREATE TABLE dailies (
    day INTEGER PRIMARY KEY,
    deal BIGINT NOT NULL,
    mode TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    best INTEGER NOT NULL
);

-- Ranked tries. `score` is NULL until the try ends.
CREATE TABLE tries (
    day INTEGER NOT NULL,
    player BIGINT NOT NULL,
    game BIGINT NOT NULL,
    score INTEGER,
    perfect SMALLINT,
    fatal_move INTEGER,
    PRIMARY KEY (day, player)
);
CREATE INDEX tries_by_player ON tries (player, day, score, perfect);
CREATE INDEX tries_by_score ON tries (day, score);
CREATE INDEX tries_unfinished ON tries (day) WHERE score IS NULL;

-- Stands in for a deleted player's try until its date closes.
CREATE TABLE spent_tries (
    day INTEGER NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (day, digest)
);

-- Derived from `tries`, so that standings read one row a player.
CREATE TABLE totals (
    span TEXT NOT NULL,
    first_day INTEGER NOT NULL,
    player BIGINT NOT NULL,
    score INTEGER NOT NULL,
    perfect INTEGER NOT NULL,
    PRIMARY KEY (span, first_day, player)
);
CREATE INDEX totals_by_score ON totals (span, first_day, score);
CREATE INDEX totals_by_player ON totals (player);

-- `place` is a server, or a channel outside any server.
CREATE TABLE shares (
    player BIGINT NOT NULL,
    day INTEGER NOT NULL,
    place BIGINT NOT NULL,
    PRIMARY KEY (player, day, place)
);

CREATE TABLE servers (
    server BIGINT PRIMARY KEY,
    zone TEXT NOT NULL,
    private_boards SMALLINT NOT NULL,
    recap_channel BIGINT,
    recap_hour INTEGER NOT NULL,
    -- The latest day whose recap was dealt with.
    recap_day INTEGER NOT NULL,
    recap_problem TEXT
);
CREATE INDEX servers_by_recap ON servers (zone, recap_day) WHERE recap_channel IS NOT NULL;

CREATE TABLE members (
    server BIGINT NOT NULL,
    player BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (server, player)
);
CREATE INDEX members_by_player ON members (player);

CREATE TABLE hidden (
    server BIGINT NOT NULL,
    player BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (server, player)
);

-- Dates that a change of time zone skipped or cut short.
CREATE TABLE excused_days (
    server BIGINT NOT NULL,
    day INTEGER NOT NULL,
    PRIMARY KEY (server, day)
);

CREATE TABLE uptime (
    first_seen BIGINT PRIMARY KEY,
    last_seen BIGINT NOT NULL
);

-- `id` is that of the game which issued the challenge.
CREATE TABLE challenges (
    id BIGINT PRIMARY KEY,
    deal BIGINT NOT NULL,
    mode TEXT NOT NULL,
    wrap SMALLINT NOT NULL,
    best INTEGER NOT NULL,
    channel BIGINT,
    message BIGINT
);

CREATE TABLE challenge_scores (
    challenge BIGINT NOT NULL,
    player BIGINT NOT NULL,
    name TEXT NOT NULL,
    score INTEGER NOT NULL,
    assisted SMALLINT NOT NULL,
    PRIMARY KEY (challenge, player)
);
CREATE INDEX challenge_scores_by_player ON challenge_scores (player);

CREATE TABLE facts (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
