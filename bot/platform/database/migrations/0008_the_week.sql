-- Recaps that were posted before their date closed, and may need one correction.
CREATE TABLE recap_posts (
    server BIGINT NOT NULL,
    day INTEGER NOT NULL,
    channel BIGINT NOT NULL,
    message BIGINT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (server, day)
);

CREATE TABLE champion_roles (
    server BIGINT PRIMARY KEY,
    role BIGINT NOT NULL,
    set_by BIGINT NOT NULL,
    -- The week last dealt with, and whether its result was final then.
    week INTEGER,
    final SMALLINT NOT NULL,
    objection TEXT
);

-- Those to whom the bot gave a role, and so the only ones it takes one from.
CREATE TABLE crowned (
    server BIGINT NOT NULL,
    player BIGINT NOT NULL,
    role BIGINT NOT NULL,
    PRIMARY KEY (server, player, role)
);

CREATE TABLE panels (
    server BIGINT PRIMARY KEY,
    channel BIGINT NOT NULL,
    message BIGINT,
    -- What it shows, and since when.
    day INTEGER,
    players INTEGER,
    edited_at BIGINT NOT NULL,
    -- An admin has just asked for it, so it is posted again if it has gone.
    asked SMALLINT NOT NULL,
    failed SMALLINT NOT NULL
);

CREATE TABLE reminders (
    player BIGINT PRIMARY KEY,
    server BIGINT,
    hour INTEGER NOT NULL,
    -- The latest day that was looked at, and how many reminders in a row have led to no game.
    last_day INTEGER NOT NULL,
    ignored INTEGER NOT NULL,
    -- NULL while it is on.
    stopped TEXT
);
