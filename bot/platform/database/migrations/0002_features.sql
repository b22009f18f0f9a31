-- An unranked game of a daily's deal is a kind of its own.
UPDATE games SET kind = 'replay' WHERE kind = 'practice' AND day IS NOT NULL;

-- The recap's settings leave `servers`, and its last problem becomes a code.
CREATE TABLE recaps (
    server BIGINT PRIMARY KEY,
    channel BIGINT,
    hour INTEGER NOT NULL,
    -- The latest day whose recap was dealt with.
    last_day INTEGER NOT NULL,
    problem TEXT
);
CREATE INDEX recaps_by_day ON recaps (last_day) WHERE channel IS NOT NULL;

INSERT INTO recaps (server, channel, hour, last_day, problem)
SELECT server, recap_channel, recap_hour, recap_day, CASE
    WHEN recap_problem LIKE 'permission is missing%' THEN 'forbidden'
    WHEN recap_problem LIKE 'its channel no longer exists%' THEN 'gone'
    WHEN recap_problem LIKE 'Discord was failing%' THEN 'failing'
    WHEN recap_problem IS NOT NULL THEN 'refused'
END FROM servers;

DROP INDEX servers_by_recap;
ALTER TABLE servers DROP COLUMN recap_channel;
ALTER TABLE servers DROP COLUMN recap_hour;
ALTER TABLE servers DROP COLUMN recap_day;
ALTER TABLE servers DROP COLUMN recap_problem;
