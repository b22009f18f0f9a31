"""Servers: their settings, their players and the state of their recap."""

from typing import NamedTuple

from bot.store.database import Row, Sql, marks


class Server(NamedTuple):
    server: int
    zone: str = "UTC"
    private_boards: bool = False
    recap_channel: int | None = None
    recap_hour: int = 9
    recap_day: int = -1
    recap_problem: str | None = None


_COLUMNS = ", ".join(Server._fields)


def _server(row: Row) -> Server:
    return Server(row[0], row[1], bool(row[2]), *row[3:])


async def load(db: Sql, server: int | None) -> Server:
    """The defaults for a server that was never set up, and outside any server."""
    if server is None:
        return Server(0)
    rows = await db.read(f"SELECT {_COLUMNS} FROM servers WHERE server = $1", server)
    return _server(rows[0]) if rows else Server(server)


async def save(db: Sql, server: Server) -> None:
    """Leaves `recap_day` alone: only a recap moves it."""
    await db.write(
        f"""INSERT INTO servers ({_COLUMNS}) VALUES ({marks(len(server))})
        ON CONFLICT (server) DO UPDATE SET zone = $2, private_boards = $3, recap_channel = $4,
            recap_hour = $5, recap_problem = $7""",
        *server,
    )


async def join(db: Sql, server: int, player: int, name: str) -> None:
    sql = "SELECT 1 FROM members WHERE server = $1 AND player = $2 AND name = $3"
    if not await db.read(sql, server, player, name):
        await db.write(
            """INSERT INTO members VALUES ($1, $2, $3)
            ON CONFLICT (server, player) DO UPDATE SET name = excluded.name""",
            *(server, player, name),
        )


async def hide(db: Sql, server: int, player: int, name: str) -> None:
    sql = "INSERT INTO hidden VALUES ($1, $2, $3) ON CONFLICT DO NOTHING"
    await db.write(sql, server, player, name)


async def restore(db: Sql, server: int, player: int) -> bool:
    sql = "DELETE FROM hidden WHERE server = $1 AND player = $2 RETURNING player"
    return bool(await db.write(sql, server, player))


async def hidden(db: Sql, server: int) -> dict[int, str]:
    sql = "SELECT player, name FROM hidden WHERE server = $1 ORDER BY player"
    return {row[0]: row[1] for row in await db.read(sql, server)}


async def excuse(db: Sql, server: int, day: int) -> None:
    await db.write("INSERT INTO excused_days VALUES ($1, $2) ON CONFLICT DO NOTHING", server, day)


async def excused_days(db: Sql, server: int) -> set[int]:
    rows = await db.read("SELECT day FROM excused_days WHERE server = $1", server)
    return {day for (day,) in rows}


async def calendars(db: Sql, player: int) -> tuple[set[str], set[int]]:
    """The time zones of a player's servers, and the days excused on them."""
    rows = await db.report(
        """SELECT DISTINCT COALESCE(s.zone, 'UTC'), e.day FROM members m
        LEFT JOIN servers s ON s.server = m.server LEFT JOIN excused_days e ON e.server = m.server
        WHERE m.player = $1""",
        player,
    )
    return {zone for zone, _ in rows}, {day for _, day in rows if day is not None}


async def recap_zones(db: Sql) -> list[str]:
    rows = await db.report("SELECT DISTINCT zone FROM servers WHERE recap_channel IS NOT NULL")
    return [zone for (zone,) in rows]


async def recaps_due(db: Sql, zone: str, day: int, hour: int) -> list[Server]:
    rows = await db.report(
        f"""SELECT {_COLUMNS} FROM servers
        WHERE recap_channel IS NOT NULL AND zone = $1 AND recap_day < $2 AND recap_hour <= $3""",
        *(zone, day, hour),
    )
    return [_server(row) for row in rows]


async def move_recap_day(db: Sql, server: int, old: int, new: int) -> bool:
    """True for only one of several processes that try the same move."""
    sql = "UPDATE servers SET recap_day = $3 WHERE server = $1 AND recap_day = $2 RETURNING server"
    return bool(await db.write(sql, server, old, new))


async def set_recap_problem(db: Sql, server: int, problem: str | None) -> None:
    await db.write("UPDATE servers SET recap_problem = $2 WHERE server = $1", server, problem)
