CREATE INDEX games_by_deal ON games (player, deal);

-- Deals that a player has had, whose games are no longer stored.
CREATE TABLE seen_deals (
    player BIGINT NOT NULL,
    deal BIGINT NOT NULL,
    PRIMARY KEY (player, deal)
);

-- Challenges already posted show their deal's number, and go on doing so.
ALTER TABLE challenges ADD COLUMN numbered SMALLINT NOT NULL DEFAULT 1;
UPDATE games SET kind = 'numbered challenge' WHERE kind = 'challenge';

-- These two stand in for a player who has deleted their data.
CREATE TABLE spent_challenges (
    challenge BIGINT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (challenge, digest)
);
CREATE TABLE hidden_digests (
    server BIGINT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (server, digest)
);

-- NULL on older tries, which count on every server as they did.
ALTER TABLE tries ADD COLUMN began_at BIGINT;
-- When its last move was made, as a number that sorts with games' ids.
ALTER TABLE tries ADD COLUMN finished BIGINT;

CREATE TABLE zone_changes (
    server BIGINT NOT NULL,
    changed_at BIGINT NOT NULL,
    old_zone TEXT NOT NULL,
    PRIMARY KEY (server, changed_at)
);

-- A rationed excuse serves a streak only now and then.
ALTER TABLE excused_days ADD COLUMN rationed SMALLINT NOT NULL DEFAULT 0;

-- What was played between these two moments was lost with a restore.
CREATE TABLE restores (
    taken_at BIGINT NOT NULL,
    restored_at BIGINT NOT NULL,
    PRIMARY KEY (taken_at, restored_at)
);
