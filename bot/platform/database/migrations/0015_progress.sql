-- A page of a player's finished games is found in this alone, whatever its filter.
CREATE INDEX games_finished ON games (player, kind, mode, outcome, id) WHERE outcome IS NOT NULL;

-- For one game, the log of the chance that a planner of each depth would make its choices.
CREATE TABLE look_ahead_fits (
    player BIGINT NOT NULL,
    game BIGINT NOT NULL,
    depth_0 DOUBLE PRECISION NOT NULL,
    depth_1 DOUBLE PRECISION NOT NULL,
    depth_2 DOUBLE PRECISION NOT NULL,
    depth_3 DOUBLE PRECISION NOT NULL,
    depth_5 DOUBLE PRECISION NOT NULL,
    depth_8 DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (player, game)
);

-- The idea that the puzzle was served to practise, or 0.
ALTER TABLE puzzle_attempts ADD COLUMN practising INTEGER NOT NULL DEFAULT 0;
ALTER TABLE puzzle_attempts ADD COLUMN skipped SMALLINT NOT NULL DEFAULT 0;
-- 1 once a hint or a miss has shown any of the answer. That was not kept for unrated attempts, so
-- they are all taken to have had help.
ALTER TABLE puzzle_attempts ADD COLUMN helped SMALLINT NOT NULL DEFAULT 0;
UPDATE puzzle_attempts SET helped = 1 WHERE solved = 0 OR (solved IS NULL AND rated = 0);
