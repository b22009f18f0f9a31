-- Where an item goes, so that a slow channel holds up only its own items. 0 is a DM yet to be opened.
ALTER TABLE outbox ADD COLUMN channel BIGINT;
-- When it was first seen to be due.
ALTER TABLE outbox ADD COLUMN waiting_since BIGINT;
UPDATE outbox SET channel = 0 WHERE topic IN ('reminder', 'reminder''s confirmation');
DROP INDEX outbox_in_order;
CREATE INDEX outbox_due ON outbox (due_at);

-- The player's DM channel, once a DM has reached it.
ALTER TABLE reminders ADD COLUMN channel BIGINT;
-- 1 while the player has yet to be told why the reminder stopped.
ALTER TABLE reminders ADD COLUMN untold SMALLINT NOT NULL DEFAULT 0;

-- The servers that the bot is a member of. One that is missing at a login has removed it.
CREATE TABLE joined_servers (
    server BIGINT PRIMARY KEY
);
-- These are the servers where it is known to have posted, or to give a role.
INSERT INTO joined_servers (server)
SELECT server FROM recap_posts
UNION SELECT server FROM panels WHERE message IS NOT NULL
UNION SELECT server FROM champion_roles;
DELETE FROM joined_servers WHERE server IN (SELECT server FROM departures);

-- What each shard's process last reported, for the status command.
CREATE TABLE shards (
    shard INTEGER PRIMARY KEY,
    shard_count INTEGER NOT NULL,
    seen_at BIGINT NOT NULL,
    connected SMALLINT NOT NULL,
    servers INTEGER NOT NULL
);
