from bot.features.champion.model import ChampionRole, Objection
from bot.features.departure.store import still_here
from bot.features.recap.model import Schedule
from bot.game.days import Day
from bot.platform.database.sql import Row, Sql
from bot.platform.database.tables import StoredTable

ROLES = StoredTable("champion_roles", ChampionRole._fields[:1], ChampionRole._fields[1:])
CROWNED = StoredTable("crowned", ("server", "player", "role"), snowflakes=("server", "role"))
TABLES = (ROLES, CROWNED)

_COLUMNS = ", ".join(f"c.{column}" for column in ROLES.columns)


def _role(row: Row) -> ChampionRole:
    raw = ChampionRole(*row)
    return raw._replace(final=bool(raw.final), objection=raw.objection and Objection(raw.objection))


async def load(db: Sql, server: int) -> ChampionRole | None:
    rows = await db.read(f"SELECT {_COLUMNS} FROM champion_roles c WHERE server = $1", server)
    return _role(rows[0]) if rows else None


async def everywhere(db: Sql) -> list[tuple[ChampionRole, str, int]]:
    """Each with its server's time zone and the hour of its recap."""
    rows = await db.report(
        f"""SELECT COALESCE(s.zone, 'UTC'), COALESCE(r.hour, {Schedule(0).hour}), {_COLUMNS}
        FROM champion_roles c LEFT JOIN servers s ON s.server = c.server
        LEFT JOIN recaps r ON r.server = c.server WHERE {still_here("c.server")}"""
    )
    return [(_role(row[2:]), row[0], row[1]) for row in rows]


async def replace(db: Sql, server: int, role: ChampionRole | None) -> None:
    await db.write("DELETE FROM champion_roles WHERE server = $1", server)
    if role:
        await db.write(ROLES.insert, *role)


async def move_on(db: Sql, server: int, week: Day | None, final: bool) -> None:
    sql = "UPDATE champion_roles SET week = $2, final = $3 WHERE server = $1"
    await db.write(sql, server, week, final)


async def set_objection(db: Sql, server: int, objection: Objection | None) -> None:
    await db.write("UPDATE champion_roles SET objection = $2 WHERE server = $1", server, objection)


async def forget_admin(db: Sql, player: int) -> None:
    await db.write("UPDATE champion_roles SET set_by = 0 WHERE set_by = $1", player)


async def crown(db: Sql, server: int, player: int, role: int) -> None:
    await db.write(f"{CROWNED.insert} ON CONFLICT DO NOTHING", server, player, role)


async def uncrown(db: Sql, server: int, player: int, role: int) -> None:
    sql = "DELETE FROM crowned WHERE server = $1 AND player = $2 AND role = $3"
    await db.write(sql, server, player, role)


async def crowned(db: Sql, server: int) -> set[tuple[int, int]]:
    """Each player and their role."""
    rows = await db.read("SELECT player, role FROM crowned WHERE server = $1", server)
    return {(player, role) for player, role in rows}


async def crowns_of(db: Sql, player: int) -> list[tuple[int, int]]:
    """Each server and its role."""
    rows = await db.read("SELECT server, role FROM crowned WHERE player = $1", player)
    return [(server, role) for server, role in rows]
