-- Deals that are ready to become dailies. They have no date yet.
CREATE TABLE fair_deals (
    deal BIGINT PRIMARY KEY,
    mode TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    best INTEGER NOT NULL
);

-- A row says that the week's divisions have been decided. With 0 tiers, it has none.
CREATE TABLE division_weeks (
    server BIGINT NOT NULL,
    week INTEGER NOT NULL,
    tiers INTEGER NOT NULL,
    PRIMARY KEY (server, week)
);

CREATE TABLE divisions (
    server BIGINT NOT NULL,
    week INTEGER NOT NULL,
    tier INTEGER NOT NULL,
    number INTEGER NOT NULL,
    players INTEGER NOT NULL,
    -- The median total, in the week before, of the players who began this week in its tier.
    typical_total INTEGER NOT NULL,
    PRIMARY KEY (server, week, tier, number)
);

CREATE TABLE division_entries (
    player BIGINT NOT NULL,
    server BIGINT NOT NULL,
    week INTEGER NOT NULL,
    tier INTEGER NOT NULL,
    number INTEGER NOT NULL,
    -- These two are set when the week ends, if the player took part.
    final_rank INTEGER,
    final_total INTEGER,
    -- The day on whose daily the player was told how the week ended.
    told_on INTEGER,
    PRIMARY KEY (player, server, week)
);
CREATE INDEX division_entries_by_division ON division_entries (server, week, tier, number);

-- A place is a sum over many of these rows, which this lets SQLite read from the index alone.
CREATE INDEX score_counts_to_sum ON score_counts (server, span, first_day, score, players);

-- Settled puzzle ratings are now kept with the totals, so that their table is as quick to read.
INSERT INTO totals (player, server, span, first_day, score, perfect, finished)
SELECT player, 0, 'rating', 0, rating, 0, 0 FROM puzzle_ratings WHERE deviation <= 110
UNION ALL
SELECT r.player, m.server, 'rating', 0, rating, 0, 0
FROM puzzle_ratings r JOIN members m ON m.player = r.player WHERE deviation <= 110
AND NOT EXISTS (SELECT 1 FROM hidden h WHERE h.server = m.server AND h.player = m.player);

INSERT INTO score_counts (server, span, first_day, score, players)
SELECT server, span, first_day, score, COUNT(*) FROM totals WHERE span = 'rating'
GROUP BY server, span, first_day, score;
