-- Nothing reads these any more. The losing moves can be worked out again from the games.
ALTER TABLE games DROP COLUMN reviewed;
ALTER TABLE tries DROP COLUMN fatal_move;
ALTER TABLE settled_days DROP COLUMN losing_move;
ALTER TABLE settled_days DROP COLUMN lost_there;
ALTER TABLE excused_days DROP COLUMN rationed;

ALTER TABLE reminders ADD COLUMN minute INTEGER NOT NULL DEFAULT 0;

-- 9 was the default hour. A server that has the post on keeps it.
UPDATE post_schedules SET hour = 0 WHERE hour = 9 AND channel IS NULL;
