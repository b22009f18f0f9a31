ALTER TABLE games ADD COLUMN first_moves TEXT;
ALTER TABLE games ADD COLUMN crossed TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN rescues INTEGER;
ALTER TABLE games ADD COLUMN continues BIGINT;
ALTER TABLE games ADD COLUMN second_chance BIGINT;
ALTER TABLE games ADD COLUMN cleared_with INTEGER;
ALTER TABLE games ADD COLUMN reviewed SMALLINT NOT NULL DEFAULT 0;
-- Nothing says whether an earlier loss was reviewed, so only the games still in play, and the
-- tries at the latest daily, are known to have had no help.
ALTER TABLE games ADD COLUMN helped SMALLINT NOT NULL DEFAULT 1;
UPDATE games SET helped = 0
WHERE (
    outcome IS NULL OR id IN (SELECT game FROM tries WHERE day = (SELECT MAX(day) FROM tries))
) AND NOT EXISTS (
    SELECT 1 FROM games AS other
    WHERE other.player = games.player AND other.deal = games.deal AND other.id <> games.id
);

CREATE TABLE losing_lines (
    player BIGINT NOT NULL,
    game BIGINT NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (player, game, line)
);

ALTER TABLE shares ADD COLUMN with_rescues SMALLINT NOT NULL DEFAULT 0;

ALTER TABLE puzzle_attempts ADD COLUMN crossed TEXT NOT NULL DEFAULT '';
ALTER TABLE puzzle_attempts ADD COLUMN rescues INTEGER NOT NULL DEFAULT 0;

-- A player with no settings now has Auto-draw, so those who have played keep it off.
INSERT INTO players (player, style, auto_draw)
SELECT player, 'emoji', 0 FROM (
    SELECT player FROM games UNION SELECT player FROM seen_deals
) AS known WHERE NOT EXISTS (SELECT 1 FROM players WHERE players.player = known.player);

CREATE INDEX games_undone ON games (player, id) WHERE first_score IS NOT NULL;
