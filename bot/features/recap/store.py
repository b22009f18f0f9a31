"""Each server's recap settings, and the recaps that may still need a correction."""

from dataclasses import replace

from bot.features.departure.store import not_departed
from bot.features.recap.model import CORRECTIONS, RecapPost, RecapProblem, RecapSchedule
from bot.game.days import Day
from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable

RECAPS = StoredTable(
    name="recaps",
    key=("server",),
    other_columns=("channel", "hour", "last_day", "problem", "considered_day"),
    player_columns=(),
)
RECAP_POSTS = StoredTable(
    name="recap_posts",
    key=("server", "day"),
    other_columns=("channel", "message", "digest"),
    player_columns=(),
)
JOINS = ("servers", "tries", "outbox")

_TURNED_ON = f"""FROM recaps LEFT JOIN servers USING (server) WHERE channel IS NOT NULL
    AND COALESCE(problem, '') <> '{RecapProblem.GONE}' AND {not_departed("recaps.server")}"""


async def load(db: Sql, server: int) -> RecapSchedule:
    row = await RECAPS.find(db, server=server)
    if row is None:
        return RecapSchedule(server=server)
    problem = RecapProblem(row["problem"]) if row["problem"] else None
    return replace(RecapSchedule(**row), problem=problem)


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


async def mark_considered(db: Sql, server: int, day: Day) -> None:
    await RECAPS.update(db, {"server": server}, considered_day=day)


async def claim(db: Sql, server: int, day: Day) -> bool:
    """Take the right to post a day's recap. Only one caller gets it, in however many processes."""
    # A change of zone can set the date back by two days. Any more was a clock that ran ahead.
    sql = """UPDATE recaps SET last_day = $2
        WHERE server = $1 AND (last_day < $2 OR last_day > $2 + 2) RETURNING server"""
    return bool(await db.write(sql, server, day))


async def set_problem(db: Sql, server: int, problem: RecapProblem | None) -> None:
    await RECAPS.update(db, {"server": server}, problem=problem)


async def add_post(db: Sql, post: RecapPost) -> None:
    await RECAP_POSTS.insert_if_new(db, **vars(post))


async def posts_to_correct(db: Sql, last_closed: Day) -> list[RecapPost]:
    """The posts not yet queued whose date has closed, once every try at it has been recorded."""
    rows = await db.read_heavy(
        f"""{RECAP_POSTS.select_sql} p WHERE day <= $1 AND {not_departed("p.server")}
        AND NOT EXISTS (SELECT 1 FROM tries t WHERE t.day = p.day AND t.score IS NULL)
        AND NOT EXISTS (
            SELECT 1 FROM outbox WHERE topic = $2 AND subject = p.server AND part = p.day
        )""",
        last_closed,
        CORRECTIONS.name,
    )
    return [RecapPost(**row) for row in rows]


async def find_post(db: Sql, server: int, day: Day) -> RecapPost | None:
    row = await RECAP_POSTS.find(db, server=server, day=day)
    return RecapPost(**row) if row else None


async def remove_post(db: Sql, server: int, day: Day) -> None:
    await RECAP_POSTS.delete(db, server=server, day=day)
