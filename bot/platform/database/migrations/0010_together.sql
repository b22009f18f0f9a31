-- When the game's time runs out, for a kind that does not go by its day.
ALTER TABLE games ADD COLUMN closes_at BIGINT;

-- Secret deals, found ahead of the races that will use them.
CREATE TABLE race_deals (
    deal BIGINT PRIMARY KEY,
    mode TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    best INTEGER NOT NULL
);

CREATE TABLE races (
    id BIGINT PRIMARY KEY,
    deal BIGINT NOT NULL,
    mode TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    best INTEGER NOT NULL,
    minutes INTEGER NOT NULL,
    ends_at BIGINT NOT NULL,
    -- A digest of the player and the race.
    starter TEXT NOT NULL,
    server BIGINT,
    channel BIGINT NOT NULL,
    -- The race that it is the rematch of.
    follows BIGINT UNIQUE,
    -- Whether the bot's own token may edit its post.
    editable SMALLINT NOT NULL,
    ended SMALLINT NOT NULL,
    message BIGINT,
    -- An interaction's token, and whether the post was that interaction's follow-up.
    token TEXT,
    token_until BIGINT NOT NULL,
    follow_up SMALLINT NOT NULL
);
CREATE INDEX races_running ON races (ends_at) WHERE ended = 0;
CREATE INDEX races_with_tokens ON races (token_until) WHERE token IS NOT NULL;

-- `place` and `won` are set when the race ends.
CREATE TABLE racers (
    race BIGINT NOT NULL,
    player BIGINT NOT NULL,
    name TEXT NOT NULL,
    game BIGINT NOT NULL,
    place INTEGER,
    won SMALLINT NOT NULL,
    PRIMARY KEY (race, player)
);
CREATE INDEX racers_by_player ON racers (player);

-- Stands in for a deleted racer until the race ends.
CREATE TABLE spent_races (
    race BIGINT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (race, digest)
);

-- Each tap on a shared board, by the revision and the number of moves that it was made at.
CREATE TABLE shared_taps (
    game BIGINT NOT NULL,
    revision INTEGER NOT NULL,
    made INTEGER NOT NULL,
    player BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (game, revision)
);
CREATE INDEX shared_taps_by_player ON shared_taps (player);
