"""Servers: their settings, who plays there, and whom an admin has hidden."""

from bot.game.model import Player, Server
from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable

SERVERS = StoredTable("servers", ("server",), ("zone", "private_boards"))
MEMBERS = StoredTable("members", ("server", "player"), ("name",), snowflakes=("server",))
HIDDEN = StoredTable("hidden", ("server", "player"), ("name",), snowflakes=("server",))


def shown_on_server(scores: str) -> str:
    """A FROM and WHERE: the rows `s` of `scores` that belong to members `m` shown on server $1."""
    # CROSS JOIN makes SQLite start from the server's members, not from everyone who played.
    return f"""members m CROSS JOIN {scores} s WHERE m.server = $1 AND s.player = m.player
        AND NOT EXISTS (SELECT 1 FROM hidden h WHERE h.server = m.server AND h.player = m.player)"""


async def load(db: Sql, server: int | None) -> Server:
    """The defaults for a server that was never set up, and outside any server."""
    if server is None:
        return Server(0)
    rows = await db.read("SELECT zone, private_boards FROM servers WHERE server = $1", server)
    return Server(server, rows[0][0], bool(rows[0][1])) if rows else Server(server)


async def save(db: Sql, server: Server) -> None:
    sql = f"{SERVERS.insert} ON CONFLICT (server) DO UPDATE SET zone = $2, private_boards = $3"
    await db.write(sql, *server)


async def enrol(db: Sql, player: Player) -> None:
    """List the player on the server where they are, under their present name."""
    if player.server is not None:
        sql = f"{MEMBERS.insert} ON CONFLICT (server, player) DO UPDATE SET name = $3"
        await db.write(sql, player.server, player.id, player.name)


async def join(db: Sql, player: Player) -> None:
    """Like `enrol`, for when it has probably been done: a look is cheaper than a write."""
    sql = "SELECT 1 FROM members WHERE server = $1 AND player = $2 AND name = $3"
    if player.server is not None and not await db.read(sql, player.server, player.id, player.name):
        await enrol(db, player)


async def hide(db: Sql, server: int, player: int, name: str) -> None:
    await db.write(f"{HIDDEN.insert} ON CONFLICT DO NOTHING", server, player, name)


async def restore(db: Sql, server: int, player: int) -> bool:
    sql = "DELETE FROM hidden WHERE server = $1 AND player = $2 RETURNING player"
    return bool(await db.write(sql, server, player))


async def hidden(db: Sql, server: int) -> dict[int, str]:
    sql = "SELECT player, name FROM hidden WHERE server = $1 ORDER BY player"
    return {row[0]: row[1] for row in await db.read(sql, server)}
