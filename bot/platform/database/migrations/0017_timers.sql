-- When each job is next due on each server, in Unix milliseconds. NULL is not until it is set.
CREATE TABLE timers (
    job TEXT NOT NULL,
    server BIGINT NOT NULL,
    due_at BIGINT,
    version INTEGER NOT NULL,
    PRIMARY KEY (job, server)
);
CREATE INDEX timers_due ON timers (job, due_at);
CREATE INDEX timers_by_server ON timers (server);
CREATE INDEX reminders_by_server ON reminders (server, hour);
INSERT INTO timers (job, server, due_at, version)
SELECT job, server, 0, 0 FROM (
    SELECT 'make the daily post' AS job, server FROM recaps WHERE channel IS NOT NULL
    UNION SELECT 'edit the daily post', server FROM recap_posts
    UNION SELECT 'update the panel', server FROM panels
    UNION SELECT 'move the champion''s role', server FROM champion_roles
    UNION SELECT 'send reminders', COALESCE(server, 0) FROM reminders
    UNION SELECT 'end the week', server FROM score_counts WHERE server <> 0
) AS jobs;

-- A daily post is known by its own date, and no longer by the one before.
ALTER TABLE recaps RENAME TO post_schedules;
UPDATE post_schedules SET last_day = last_day + 1, considered_day = considered_day + 1;
DROP INDEX recaps_by_day;
DROP INDEX recap_posts_changed;
ALTER TABLE recap_posts RENAME TO daily_posts;
-- It takes two steps, so that no two rows ever have one key.
UPDATE daily_posts SET day = day + 1000001;
UPDATE daily_posts SET day = day - 1000000;
UPDATE outbox SET topic = 'daily post', part = part + 1 WHERE topic = 'recap';
UPDATE outbox SET topic = 'daily post''s edit', part = part + 1 WHERE topic = 'recap correction';

CREATE TABLE pooled_deals (
    deal BIGINT PRIMARY KEY,
    mode TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    fair SMALLINT NOT NULL,
    best INTEGER NOT NULL
);
INSERT INTO pooled_deals (deal, mode, difficulty, fair, best)
SELECT deal, mode, difficulty, 1, best FROM fair_deals
UNION ALL
SELECT deal, mode, difficulty, 0, best FROM race_deals
WHERE deal NOT IN (SELECT deal FROM fair_deals);
DROP TABLE fair_deals;
DROP TABLE race_deals;

UPDATE games SET kind = 'challenge' WHERE kind = 'numbered challenge';
ALTER TABLE challenges DROP COLUMN numbered;
