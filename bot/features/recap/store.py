"""Each server's settings for its daily post, and the posts that are kept up to date."""

from dataclasses import replace

from bot.features.departure.store import not_departed
from bot.features.recap.model import (
    NEW_POST_GAP,
    NEW_POST_SECONDS,
    OLD_POST_GAP,
    RecapPost,
    RecapProblem,
    RecapSchedule,
    WaitingServer,
)
from bot.game.days import Day
from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable

RECAPS = StoredTable(
    name="recaps",
    key=("server",),
    other_columns=("channel", "hour", "last_day", "problem", "considered_day", "asked"),
    player_columns=(),
)
RECAP_POSTS = StoredTable(
    name="recap_posts",
    key=("server", "day"),
    other_columns=("channel", "message", "digest", "posted_at", "checked_at", "changed"),
    player_columns=(),
)
JOINS = ("servers", "members", "totals")

_TURNED_ON = f"""FROM recaps LEFT JOIN servers USING (server) WHERE channel IS NOT NULL
    AND COALESCE(problem, '') <> '{RecapProblem.GONE}' AND {not_departed("recaps.server")}"""


async def load(db: Sql, server: int) -> RecapSchedule:
    row = await RECAPS.find(db, server=server)
    if row is None:
        return RecapSchedule(server=server)
    problem = RecapProblem(row["problem"]) if row["problem"] else None
    return replace(RecapSchedule(**row), problem=problem, asked=bool(row["asked"]))


async def save(db: Sql, schedule: RecapSchedule) -> None:
    """Store the admin's settings. The stored days are left alone: only a recap moves them."""
    await RECAPS.upsert(db, ["channel", "hour", "problem"], **vars(schedule))


async def zones(db: Sql) -> list[str]:
    """The time zones of the servers that get a recap."""
    rows = await db.read_heavy(f"SELECT DISTINCT COALESCE(zone, 'UTC') {_TURNED_ON}")
    return [zone for (zone,) in rows]


async def due(db: Sql, zone: str, day: Day, hour: int) -> list[int]:
    """The servers in a zone whose hour has come, and for which `day` has not been considered."""
    sql = f"""SELECT server {_TURNED_ON}
        AND COALESCE(zone, 'UTC') = $1 AND considered_day <> $2 AND hour <= $3"""
    return [server for (server,) in await db.read_heavy(sql, zone, day, hour)]


async def waiting(db: Sql, zone: str, day: Day) -> list[WaitingServer]:
    """The servers in a zone that have considered `day` and not posted, with a result since."""
    rows = await db.read_heavy(
        f"""SELECT * FROM (
            SELECT server, hour, (
                SELECT MAX(finished) FROM totals t
                WHERE t.server = recaps.server AND span = 'day' AND first_day = $2 + 1
            ) AS last_finished {_TURNED_ON} AND COALESCE(zone, 'UTC') = $1
            AND considered_day = $2 AND last_day < $2
        ) AS waiting WHERE last_finished IS NOT NULL""",
        zone,
        day,
    )
    return [WaitingServer(**row) for row in rows]


async def set_asked(db: Sql, server: int, *, asked: bool) -> None:
    await RECAPS.update(db, {"server": server}, asked=asked)


async def mark_considered(db: Sql, server: int, day: Day) -> None:
    await RECAPS.update(db, {"server": server}, considered_day=day)


async def claim(db: Sql, server: int, day: Day) -> bool:
    """Take the right to post a day's recap. Only one caller gets it, in however many processes."""
    sql = "UPDATE recaps SET last_day = $2 WHERE server = $1 AND last_day < $2 RETURNING server"
    return bool(await db.write(sql, server, day))


async def release(db: Sql, server: int, day: Day) -> None:
    """Give back the right that `claim` took."""
    await RECAPS.update(db, {"server": server, "last_day": day}, last_day=day - 1)


async def set_problem(db: Sql, server: int, problem: RecapProblem | None) -> None:
    await RECAPS.update(db, {"server": server}, problem=problem)


async def save_post(db: Sql, post: RecapPost) -> None:
    await RECAP_POSTS.upsert(db, **vars(post))


async def note_edited(db: Sql, post: RecapPost, digest: str, now: int) -> None:
    await RECAP_POSTS.update(
        db, {"server": post.server, "day": post.day}, digest=digest, checked_at=now
    )


async def mark_changed_on(db: Sql, server: int) -> None:
    await RECAP_POSTS.update(db, {"server": server, "changed": False}, changed=True)


async def mark_changed_for(db: Sql, player: int, played: Day | None = None) -> None:
    """Mark the posts on a player's servers, or only those that show the date `played`."""
    sql = """UPDATE recap_posts SET changed = 1 WHERE changed = 0
        AND server IN (SELECT server FROM members WHERE player = $1)
        AND COALESCE($2, day) BETWEEN day AND day + 1"""
    await db.write(sql, player, played)


async def take_changed(db: Sql, now: int) -> list[RecapPost]:
    """Unmark and return the changed posts that may be edited now."""
    gap = f"""CASE WHEN posted_at > CAST($1 AS BIGINT) - {NEW_POST_SECONDS}
        THEN {NEW_POST_GAP} ELSE {OLD_POST_GAP} END"""
    is_due = f"""changed = 1 AND $1 - checked_at >= {gap}
        AND {not_departed("recap_posts.server")}"""
    if not await db.read(f"SELECT 1 FROM recap_posts WHERE {is_due} LIMIT 1", now):
        return []
    sql = f"UPDATE recap_posts SET changed = 0, checked_at = $1 WHERE {is_due} RETURNING *"
    return [RecapPost(**row) for row in await db.write(sql, now)]


async def remove_posts_before(db: Sql, day: Day) -> None:
    await db.write("DELETE FROM recap_posts WHERE day < $1 AND changed = 0", day)


async def find_post(db: Sql, server: int, day: Day) -> RecapPost | None:
    row = await RECAP_POSTS.find(db, server=server, day=day)
    return RecapPost(**row) if row else None


async def remove_post(db: Sql, server: int, day: Day) -> None:
    await RECAP_POSTS.delete(db, server=server, day=day)
