-- Totals are kept for each server, and for everyone as server 0, so that a page of standings is
-- one short read of an index. They now cover single days too.
CREATE TABLE old_totals AS
SELECT span, first_day, player, score, perfect FROM totals
UNION ALL
SELECT 'day', day, player, score, perfect FROM tries
WHERE score IS NOT NULL AND day >= (SELECT MAX(day) FROM tries) - 3;

DROP TABLE totals;
CREATE TABLE totals (
    player BIGINT NOT NULL,
    server BIGINT NOT NULL,
    span TEXT NOT NULL,
    first_day INTEGER NOT NULL,
    score INTEGER NOT NULL,
    perfect INTEGER NOT NULL,
    -- Of equal scores, the one that was reached first is listed first.
    finished BIGINT NOT NULL,
    PRIMARY KEY (player, server, span, first_day)
);

INSERT INTO totals (player, server, span, first_day, score, perfect, finished)
SELECT player, 0, span, first_day, score, perfect, 0 FROM old_totals
UNION ALL
SELECT t.player, m.server, span, first_day, score, perfect, 0
FROM old_totals t JOIN members m ON m.player = t.player
WHERE NOT EXISTS (SELECT 1 FROM hidden h WHERE h.server = m.server AND h.player = m.player)
ORDER BY 1, 2;

DROP TABLE old_totals;
