CREATE INDEX totals_in_order ON totals (server, span, first_day, score DESC, finished, player);

-- How many players have each total, so that a place among a million is a short sum.
CREATE TABLE score_counts (
    server BIGINT NOT NULL,
    span TEXT NOT NULL,
    first_day INTEGER NOT NULL,
    score INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (server, span, first_day, score)
);
CREATE INDEX score_counts_emptied ON score_counts (players) WHERE players = 0;

INSERT INTO score_counts (server, span, first_day, score, players)
SELECT server, span, first_day, score, COUNT(*) FROM totals GROUP BY server, span, first_day, score;

DROP INDEX tries_by_score;
