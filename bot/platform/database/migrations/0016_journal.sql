-- What a restore must not undo. It is copied to a file in the backups' folder.
CREATE TABLE journal (
    event TEXT NOT NULL,
    subject TEXT NOT NULL,
    at BIGINT NOT NULL,
    details TEXT NOT NULL,
    expires_at BIGINT,
    saved SMALLINT NOT NULL,
    PRIMARY KEY (event, subject)
);
CREATE INDEX journal_unsaved ON journal (at) WHERE saved = 0;

-- These times were the machine's, and from here on are Discord's. One that lay ahead would hold
-- posts up. A post that may have been made counts as too old to try again.
DELETE FROM pace;
DELETE FROM recent_posts;
UPDATE outbox SET due_at = 0, waiting_since = NULL, doubt_since = 0 * doubt_since;
UPDATE panels SET edited_at = 0;
UPDATE recap_posts SET checked_at = 0;
