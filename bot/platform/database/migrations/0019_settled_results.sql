-- Times are Unix seconds. Nothing recorded when the earlier members were listed.
ALTER TABLE members ADD COLUMN listed_at BIGINT;
ALTER TABLE members ADD COLUMN checked_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN has_left SMALLINT NOT NULL DEFAULT 0;

-- A hidden player's totals are now kept, so that restoring them brings back the same ones.
ALTER TABLE totals ADD COLUMN hidden SMALLINT NOT NULL DEFAULT 0;
DROP INDEX totals_in_order;
CREATE INDEX totals_in_order
    ON totals (server, span, first_day, hidden, score DESC, finished, player);

CREATE TABLE settled_days (
    server BIGINT NOT NULL,
    day INTEGER NOT NULL,
    has_table SMALLINT NOT NULL,
    streak INTEGER NOT NULL,
    losing_move INTEGER,
    lost_there INTEGER NOT NULL,
    PRIMARY KEY (server, day)
);

CREATE TABLE late_tries (
    player BIGINT NOT NULL,
    server BIGINT NOT NULL,
    day INTEGER NOT NULL,
    -- As the try stood when its day was settled, or NULL if it began after that.
    score INTEGER,
    finished BIGINT NOT NULL,
    PRIMARY KEY (player, server, day)
);

CREATE TABLE contenders (
    server BIGINT NOT NULL,
    span TEXT NOT NULL,
    first_day INTEGER NOT NULL,
    player BIGINT NOT NULL,
    score INTEGER NOT NULL,
    finished BIGINT NOT NULL,
    -- This is set for the player who was in form.
    earlier_best INTEGER,
    PRIMARY KEY (server, span, first_day, player)
);
CREATE INDEX contenders_by_player ON contenders (player);

-- A role that was given for a week proves its champion. Anyone above them came to the server later.
INSERT INTO contenders (server, span, first_day, player, score, finished)
SELECT server, span, first_day, player, score, finished FROM (
    SELECT t.server, t.span, t.first_day, t.player, t.score, t.finished, ROW_NUMBER() OVER (
        PARTITION BY t.server, t.first_day ORDER BY t.score DESC, t.finished, t.player
    ) AS nth
    FROM totals t JOIN (
        SELECT c.server, c.given_for, MAX(own.score) AS score FROM crowned c
        JOIN champion_roles r ON r.server = c.server AND r.week = c.given_for AND r.final = 1
        JOIN totals own ON own.player = c.player AND own.server = c.server
            AND own.span = 'week' AND own.first_day = c.given_for
        GROUP BY c.server, c.given_for
    ) AS champion ON t.server = champion.server AND t.first_day = champion.given_for
    WHERE t.span = 'week' AND t.score > 0 AND t.score <= champion.score
) AS ranked WHERE nth <= 50;
ALTER TABLE champion_roles DROP COLUMN final;

ALTER TABLE division_entries ADD COLUMN last_total INTEGER NOT NULL DEFAULT 0;
ALTER TABLE division_entries ADD COLUMN next_tier INTEGER;
ALTER TABLE division_entries ADD COLUMN highest_tier INTEGER NOT NULL DEFAULT 0;
UPDATE division_entries SET highest_tier = tier, next_tier = (
    SELECT following.tier FROM division_entries AS following
    WHERE following.player = division_entries.player
    AND following.server = division_entries.server AND following.week = division_entries.week + 7
);

-- A server that has removed the bot is welcomed if it adds it again.
DELETE FROM greetings WHERE server IN (SELECT server FROM departures);

UPDATE timers SET job = 'settle the day', due_at = 0 WHERE job = 'end the week';
INSERT INTO timers (job, server, due_at, version)
SELECT DISTINCT 'settle the day', server, 0, 0 FROM members
WHERE server NOT IN (SELECT server FROM timers WHERE job = 'settle the day');
