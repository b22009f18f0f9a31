"""Each server's champion's role, and the players to whom the bot has given it."""

from bot.features.server.champion.model import ChampionRole, Grant, RoleProblem
from bot.game.days import Day
from bot.platform.database.sql import Row, Sql
from bot.platform.database.tables import StoredTable

ROLES = StoredTable(
    name="champion_roles",
    key=("server",),
    other_columns=("role", "set_by", "week", "objection"),
    # The row is the server's, so deleting an admin only clears `set_by`. See `forget_admin`.
    player_columns=(),
)
GRANTS = StoredTable(
    name="crowned",
    key=("server", "player", "role"),
    other_columns=("given_for",),
    player_columns=("player",),
    exported_as_text=("server", "role"),
)
TABLES = (ROLES, GRANTS)

_SELECT_GRANTS = "SELECT server, player, role FROM crowned"


def _role(row: Row) -> ChampionRole:
    return ChampionRole(
        server=row["server"],
        role=row["role"],
        set_by=row["set_by"],
        week=row["week"],
        problem=RoleProblem(row["objection"]) if row["objection"] else None,
    )


async def load(db: Sql, server: int) -> ChampionRole | None:
    row = await ROLES.find(db, server=server)
    return _role(row) if row else None


async def save(db: Sql, role: ChampionRole) -> None:
    await ROLES.upsert(
        db,
        server=role.server,
        role=role.role,
        set_by=role.set_by,
        week=role.week,
        objection=role.problem,
    )


async def remove(db: Sql, server: int) -> None:
    await ROLES.delete(db, server=server)


async def set_week(db: Sql, server: int, week: Day | None) -> None:
    await ROLES.update(db, {"server": server}, week=week)


async def set_problem(db: Sql, server: int, problem: RoleProblem | None) -> None:
    await ROLES.update(db, {"server": server}, objection=problem)


async def forget_admin(db: Sql, player: int) -> None:
    await ROLES.update(db, {"set_by": player}, set_by=0)


async def add_grant(db: Sql, grant: Grant) -> None:
    await GRANTS.insert_if_new(db, **vars(grant), given_for=None)


async def mark_given(db: Sql, grant: Grant, week: Day) -> None:
    await GRANTS.update(db, vars(grant), given_for=week)


async def was_given(db: Sql, grant: Grant, week: Day) -> bool:
    return await GRANTS.find(db, **vars(grant), given_for=week) is not None


async def remove_grant(db: Sql, grant: Grant) -> None:
    await GRANTS.delete(db, **vars(grant))


async def grants_on(db: Sql, server: int) -> set[Grant]:
    return {Grant(**row) for row in await db.read(f"{_SELECT_GRANTS} WHERE server = $1", server)}


async def grants_to(db: Sql, player: int) -> set[Grant]:
    return {Grant(**row) for row in await db.read(f"{_SELECT_GRANTS} WHERE player = $1", player)}
