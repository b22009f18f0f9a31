-- One row for each puzzle or own mistake that a player has opened. The other number is 0.
CREATE TABLE puzzle_attempts (
    player BIGINT NOT NULL,
    puzzle INTEGER NOT NULL,
    game BIGINT NOT NULL,
    deal BIGINT NOT NULL,
    wrap SMALLINT NOT NULL,
    lead_in TEXT NOT NULL,
    -- These four are of the latest attempt.
    moves TEXT NOT NULL,
    revision INTEGER NOT NULL,
    state TEXT NOT NULL,
    rated SMALLINT NOT NULL,
    -- These are of the one rated attempt, once it has a result.
    solved SMALLINT,
    rating INTEGER,
    change INTEGER,
    rated_at BIGINT,
    PRIMARY KEY (player, puzzle, game)
);
CREATE UNIQUE INDEX puzzle_attempts_pending ON puzzle_attempts (player)
WHERE rated = 1 AND solved IS NULL;

CREATE TABLE puzzle_ratings (
    player BIGINT PRIMARY KEY,
    rating INTEGER NOT NULL,
    deviation DOUBLE PRECISION NOT NULL
);

-- What settled players have taught us of a puzzle.
CREATE TABLE puzzle_levels (
    puzzle INTEGER PRIMARY KEY,
    rating INTEGER NOT NULL,
    deviation DOUBLE PRECISION NOT NULL
);

CREATE TABLE puzzle_shares (
    player BIGINT NOT NULL,
    puzzle INTEGER NOT NULL,
    place BIGINT NOT NULL,
    PRIMARY KEY (player, puzzle, place)
);

-- The last few minutes' posts. The digest is of a player and a channel.
CREATE TABLE recent_posts (
    digest TEXT NOT NULL,
    serial BIGINT NOT NULL,
    PRIMARY KEY (digest, serial)
);
