ALTER TABLE timers ADD COLUMN taken_until BIGINT NOT NULL DEFAULT 0;

CREATE TABLE failures (
    work TEXT NOT NULL,
    server BIGINT NOT NULL,
    since BIGINT NOT NULL,
    needs_host SMALLINT NOT NULL,
    cause TEXT NOT NULL,
    PRIMARY KEY (work, server)
);

-- Up to this day, totals may have been pruned before they were settled, and servers' streaks were
-- counted by another rule.
INSERT INTO facts (name, value)
SELECT 'last day before version 4', CAST(day AS TEXT) FROM (
    SELECT MAX(day) AS day FROM tries UNION SELECT MAX(day) FROM settled_days
    UNION SELECT MAX(first_day) FROM totals WHERE span = 'day'
) AS latest WHERE day IS NOT NULL ORDER BY day DESC LIMIT 1;

DELETE FROM facts WHERE name = 'daily backup''s problem';

-- A panel that was refused once is tried again.
UPDATE timers SET due_at = 0
WHERE job = 'update the panel' AND server IN (SELECT server FROM panels WHERE failed = 1);
UPDATE panels SET asked = 0, day = NULL WHERE failed = 1;

ALTER TABLE members ADD COLUMN used_at BIGINT;

ALTER TABLE puzzle_attempts ADD COLUMN rated_revision INTEGER;
