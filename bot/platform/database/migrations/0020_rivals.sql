-- Whom each player last picked to compare with, on each server.
CREATE TABLE rivals (
    player BIGINT NOT NULL,
    server BIGINT NOT NULL,
    rival BIGINT NOT NULL,
    PRIMARY KEY (player, server)
);
CREATE INDEX rivals_by_rival ON rivals (rival);
