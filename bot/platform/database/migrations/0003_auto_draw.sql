ALTER TABLE players ADD COLUMN auto_draw SMALLINT NOT NULL DEFAULT 0;

-- When it was last played, as a number that sorts with the ids. NULL means when it was dealt.
ALTER TABLE games ADD COLUMN touched BIGINT;
