from bot.features.departure.store import still_here
from bot.features.recap.model import FinishedTry, Problem, Schedule
from bot.game.days import Day
from bot.game.store.servers import shown_on_server
from bot.platform.database.sql import Row, Sql
from bot.platform.database.tables import StoredTable

RECAPS = StoredTable("recaps", Schedule._fields[:1], Schedule._fields[1:])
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


async def finished_tries(db: Sql, server: int, day: Day) -> list[FinishedTry]:
    """Best first."""
    rows = await db.report(
        f"""SELECT m.name, s.score, s.perfect, s.fatal_move FROM {shown_on_server("tries")}
        AND s.day = $2 AND s.score IS NOT NULL ORDER BY s.score DESC, s.player""",
        server,
        day,
    )
    return [FinishedTry(*row) for row in rows]
