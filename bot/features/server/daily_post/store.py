"""Each server's settings for its daily post, and the posts that are kept up to date."""

from bot.features.server.daily_post import model
from bot.game.days import Day
from bot.platform import timers
from bot.platform.database.sql import Sql
from bot.platform.database.tables import RecordTable

SCHEDULES = RecordTable(
    name="post_schedules", key=("server",), record=model.PostSchedule, player_columns=()
)
POSTED = RecordTable(
    name="daily_posts", key=("server", "day"), record=model.PostedMessage, player_columns=()
)
_IS_RUNNING = """NOT EXISTS (
    SELECT 1 FROM settled_days s WHERE s.server = daily_posts.server AND s.day >= daily_posts.day
)"""


async def load(db: Sql, server: int) -> model.PostSchedule:
    return await SCHEDULES.load(db, server=server) or model.PostSchedule(server=server)


async def save(db: Sql, schedule: model.PostSchedule) -> None:
    """Store the admin's settings. The stored days are left alone: only a post moves them."""
    await SCHEDULES.upsert(db, ["channel", "hour", "problem"], **vars(schedule))
    await timers.schedule(db, model.POSTING, {schedule.server: None})


async def set_asked(db: Sql, server: int, *, asked: bool) -> None:
    await SCHEDULES.update(db, {"server": server}, asked=asked)


async def mark_considered(db: Sql, server: int, day: Day) -> None:
    await SCHEDULES.update(db, {"server": server}, considered_day=day)


async def claim(db: Sql, server: int, day: Day) -> bool:
    """Take the right to make a day's post. Only one caller gets it, in however many processes."""
    sql = "UPDATE post_schedules SET last_day = $2 WHERE server = $1 AND last_day < $2 RETURNING 1"
    return bool(await db.write(sql, server, day))


async def release(db: Sql, server: int, day: Day) -> None:
    """Give back the right that `claim` took."""
    await SCHEDULES.update(db, {"server": server, "last_day": day}, last_day=day - 1)


async def set_problem(db: Sql, server: int, problem: model.PostProblem | None) -> None:
    await SCHEDULES.update(db, {"server": server}, problem=problem)


async def save_post(db: Sql, post: model.PostedMessage) -> None:
    await POSTED.upsert(db, **vars(post))
    await timers.schedule(db, model.EDITING, {post.server: None})


async def note_edited(db: Sql, post: model.PostedMessage, digest: str, now: int) -> None:
    await POSTED.update(db, {"server": post.server, "day": post.day}, digest=digest, checked_at=now)


async def _mark_changed(db: Sql, where: str, *args: object) -> None:
    sql = f"UPDATE daily_posts SET changed = 1 WHERE changed = 0 AND {where} RETURNING server"
    await timers.schedule(
        db, model.EDITING, {server: None for (server,) in await db.write(sql, *args)}
    )


async def mark_changed_on(db: Sql, server: int, first: Day | None = None) -> None:
    """Mark a server's posts, or only those from that date on."""
    await _mark_changed(db, "server = $1 AND day >= COALESCE($2, day)", server, first)


async def mark_running_changed_for(db: Sql, player: int) -> None:
    """Mark the posts of a player's servers whose day is not settled, as when they come or go."""
    where = f"server IN (SELECT server FROM members WHERE player = $1) AND {_IS_RUNNING}"
    await _mark_changed(db, where, player)


async def mark_changed_for(db: Sql, player: int, played: Day | None = None) -> None:
    """Mark the posts on a player's servers, or only that of the date `played`."""
    where = "server IN (SELECT server FROM members WHERE player = $1) AND day = COALESCE($2, day)"
    await _mark_changed(db, where, player, played)


async def after_restore(db: Sql) -> None:
    """A post may have been edited since the backup, so what it says is no longer known."""
    await db.write("UPDATE daily_posts SET digest = ''")
    await _mark_changed(db, _IS_RUNNING)


async def changed_posts_on(db: Sql, server: int) -> list[model.PostedMessage]:
    return await POSTED.select(db, "server = $1 AND changed = 1", server)


async def mark_checked(db: Sql, post: model.PostedMessage, now: int) -> None:
    await POSTED.update(db, {"server": post.server, "day": post.day}, changed=False, checked_at=now)


async def waiting_for(db: Sql, player: int, day: Day) -> list[int]:
    """A player's servers whose hour has come on that day, and that have had no post."""
    sql = """SELECT server FROM members JOIN post_schedules USING (server)
        WHERE player = $1 AND channel IS NOT NULL AND considered_day = $2 AND NOT EXISTS (
            SELECT 1 FROM daily_posts p WHERE p.server = members.server AND p.day = $2
        )"""
    return [server for (server,) in await db.read(sql, player, day)]


async def remove_posts_before(db: Sql, day: Day) -> None:
    await db.write("DELETE FROM daily_posts WHERE day < $1 AND changed = 0", day)


async def find_post(db: Sql, server: int, day: Day) -> model.PostedMessage | None:
    return await POSTED.load(db, server=server, day=day)


async def remove_post(db: Sql, server: int, day: Day) -> None:
    await POSTED.delete(db, server=server, day=day)
