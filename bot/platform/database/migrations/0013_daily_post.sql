-- A recap's post now follows the day after its `day`. `changed` is 1 when it may be out of date.
ALTER TABLE recap_posts ADD COLUMN posted_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE recap_posts ADD COLUMN checked_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE recap_posts ADD COLUMN changed SMALLINT NOT NULL DEFAULT 1;
CREATE INDEX recap_posts_changed ON recap_posts (checked_at) WHERE changed = 1;
-- 1 from when an admin presses Post here until that post is made.
ALTER TABLE recaps ADD COLUMN asked SMALLINT NOT NULL DEFAULT 0;

-- What each server is told only once: the welcome, and the offer to set up.
CREATE TABLE greetings (
    server BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (server, name)
);

-- What each player is offered only once, and on which game's board.
CREATE TABLE offers (
    player BIGINT NOT NULL,
    name TEXT NOT NULL,
    game BIGINT NOT NULL,
    PRIMARY KEY (player, name)
);

-- The result of an unassisted game that ended and was then undone.
ALTER TABLE games ADD COLUMN first_score INTEGER;
ALTER TABLE games ADD COLUMN first_run INTEGER;

-- 1 if an admin ended it.
ALTER TABLE races ADD COLUMN cancelled SMALLINT NOT NULL DEFAULT 0;

-- The server that it is posted on. A challenge outlasts that server's own rows.
ALTER TABLE challenges ADD COLUMN posted_on BIGINT;

-- The week for which the player is known to have received the role.
ALTER TABLE crowned ADD COLUMN given_for INTEGER;
UPDATE crowned SET given_for = (
    SELECT week FROM champion_roles c WHERE c.server = crowned.server AND c.objection IS NULL
);
