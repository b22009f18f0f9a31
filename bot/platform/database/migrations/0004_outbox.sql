-- Posts and edits that are owed. A row names one; its words are made when it is sent.
-- Its times are Unix milliseconds.
CREATE TABLE outbox (
    topic TEXT NOT NULL,
    subject BIGINT NOT NULL,
    part BIGINT NOT NULL,
    server BIGINT,
    urgency INTEGER NOT NULL,
    -- It is owed while `version` is ahead of `sent`.
    version INTEGER NOT NULL,
    sent INTEGER NOT NULL,
    due_at BIGINT NOT NULL,
    failures INTEGER NOT NULL,
    -- Since when Discord may have taken the post without our hearing of it.
    doubt_since BIGINT,
    PRIMARY KEY (topic, subject, part)
);
CREATE INDEX outbox_in_order ON outbox (urgency, due_at);

-- When the next request may leave, for all processes.
CREATE TABLE pace (
    name TEXT PRIMARY KEY,
    next_at BIGINT NOT NULL
);

-- From here on `last_day` moves only for a recap that is posted, and this for any that is considered.
ALTER TABLE recaps ADD COLUMN considered_day INTEGER NOT NULL DEFAULT -1;

-- Servers that removed the bot.
CREATE TABLE departures (
    server BIGINT PRIMARY KEY,
    removed_at BIGINT NOT NULL
);
