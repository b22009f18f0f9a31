from bot.features.departure.store import still_here
from bot.features.recap.model import CORRECTIONS, Posted, Problem, Schedule
from bot.game.days import Day
from bot.platform.database.sql import Row, Sql
from bot.platform.database.tables import StoredTable

RECAPS = StoredTable("recaps", Schedule._fields[:1], Schedule._fields[1:])
RECAP_POSTS = StoredTable("recap_posts", Posted._fields[:2], Posted._fields[2:])
_COLUMNS = ", ".join(RECAPS.columns)
_TURNED_ON = f"""recaps LEFT JOIN servers USING (server) WHERE channel IS NOT NULL
    AND COALESCE(problem, '') <> '{Problem.GONE}' AND {still_here("recaps.server")}"""


def _schedule(row: Row) -> Schedule:
    raw = Schedule(*row)
    return raw._replace(problem=Problem(raw.problem) if raw.problem else None)


async def load(db: Sql, server: int) -> Schedule:
    rows = await db.read(f"SELECT {_COLUMNS} FROM recaps WHERE server = $1", server)
    return _schedule(rows[0]) if rows else Schedule(server)


async def save(db: Sql, schedule: Schedule) -> None:
    """Leaves the days alone: only a recap moves them."""
    sql = (
        f"{RECAPS.insert} ON CONFLICT (server) DO UPDATE SET channel = $2, hour = $3, problem = $5"
    )
    await db.write(sql, *schedule)


async def zones(db: Sql) -> list[str]:
    rows = await db.report(f"SELECT DISTINCT COALESCE(zone, 'UTC') FROM {_TURNED_ON}")
    return [zone for (zone,) in rows]


async def due(db: Sql, zone: str, day: Day, hour: int) -> list[Schedule]:
    rows = await db.report(
        f"""SELECT {_COLUMNS} FROM {_TURNED_ON}
        AND COALESCE(zone, 'UTC') = $1 AND considered_day <> $2 AND hour <= $3""",
        *(zone, day, hour),
    )
    return [_schedule(row) for row in rows]


async def consider(db: Sql, server: int, day: Day) -> None:
    await db.write("UPDATE recaps SET considered_day = $2 WHERE server = $1", server, day)


async def claim(db: Sql, server: int, day: Day) -> bool:
    """True once for each day, in however many processes."""
    # A change of zone can set the date back by two days. Any more was a clock that ran ahead.
    sql = """UPDATE recaps SET last_day = $2
        WHERE server = $1 AND (last_day < $2 OR last_day > $2 + 2) RETURNING server"""
    return bool(await db.write(sql, server, day))


async def set_problem(db: Sql, server: int, problem: Problem | None) -> None:
    await db.write("UPDATE recaps SET problem = $2 WHERE server = $1", server, problem)


async def add_post(db: Sql, posted: Posted) -> None:
    await db.write(f"{RECAP_POSTS.insert} ON CONFLICT DO NOTHING", *posted)


async def posts_to_correct(db: Sql, last_closed: Day) -> list[tuple[int, Day]]:
    """Those whose date has closed, once every try at it has been recorded."""
    rows = await db.report(
        f"""SELECT server, day FROM recap_posts p WHERE day <= $1 AND {still_here("p.server")}
        AND NOT EXISTS (SELECT 1 FROM tries t WHERE t.day = p.day AND t.score IS NULL)
        AND NOT EXISTS (
            SELECT 1 FROM outbox WHERE topic = $2 AND subject = p.server AND part = p.day
        )""",
        last_closed,
        CORRECTIONS.name,
    )
    return [(server, day) for server, day in rows]


async def find_post(db: Sql, server: int, day: Day) -> Posted | None:
    sql = f"SELECT {', '.join(RECAP_POSTS.columns)} FROM recap_posts WHERE server = $1 AND day = $2"
    return next((Posted(*row) for row in await db.read(sql, server, day)), None)


async def remove_post(db: Sql, server: int, day: Day) -> None:
    await db.write("DELETE FROM recap_posts WHERE server = $1 AND day = $2", server, day)
