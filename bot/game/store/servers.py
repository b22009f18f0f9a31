"""Servers: their settings, who plays there, and whom an admin has hidden."""

from collections import defaultdict
from typing import NamedTuple

from bot.game.model import Player, Server, ZoneHistory, digest
from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable

SERVERS = StoredTable("servers", ("server",), Server._fields[1:])
ZONE_CHANGES = StoredTable("zone_changes", ("server", "changed_at"), ("old_zone",))
MEMBERS = StoredTable("members", ("server", "player"), ("name",), snowflakes=("server",))
HIDDEN = StoredTable("hidden", ("server", "player"), ("name",), snowflakes=("server",))
HIDDEN_DIGESTS = StoredTable("hidden_digests", ("server", "digest"))
TABLES = (SERVERS, ZONE_CHANGES, MEMBERS, HIDDEN, HIDDEN_DIGESTS)

_NOT_HIDDEN = (
    "NOT EXISTS (SELECT 1 FROM hidden h WHERE h.server = m.server AND h.player = m.player)"
)


class Membership(NamedTuple):
    name: str | None  # None if they are not yet listed there
    hidden: bool
    hidden_before_deleting: bool
    has_results: bool

    @property
    def is_hidden(self) -> bool:
        return self.hidden or self.hidden_before_deleting


def shown_on_server(scores: str) -> str:
    """A FROM and WHERE: the rows `s` of `scores` that belong to members `m` shown on server $1."""
    # CROSS JOIN makes SQLite start from the server's members, not from everyone who played.
    return f"""members m CROSS JOIN {scores} s
        WHERE m.server = $1 AND s.player = m.player AND {_NOT_HIDDEN}"""


async def load(db: Sql, server: int | None) -> Server:
    """The defaults for a server that was never set up, and outside any server."""
    if server is None:
        return Server(0)
    sql = f"SELECT {', '.join(SERVERS.rest)} FROM servers WHERE server = $1"
    for zone, private_boards, *languages in await db.read(sql, server):
        return Server(server, zone, bool(private_boards), *languages)
    return Server(server)


async def save(db: Sql, server: Server) -> None:
    await db.write(SERVERS.upsert, *server)


async def note_locale(db: Sql, server: int, locale: str) -> None:
    """Only a server that was set up has posts that need it."""
    sql = "UPDATE servers SET locale = $2 WHERE server = $1 AND COALESCE(locale, '') <> $2"
    await db.write(sql, server, locale)


async def note_zone_change(db: Sql, server: Server, now: int) -> None:
    await db.write(f"{ZONE_CHANGES.insert} ON CONFLICT DO NOTHING", server.id, now, server.zone)


async def zone_history(db: Sql, server: int) -> ZoneHistory:
    sql = "SELECT changed_at, old_zone FROM zone_changes WHERE server = $1 ORDER BY changed_at"
    earlier = tuple((until, zone) for until, zone in await db.read(sql, server))
    return ZoneHistory((await load(db, server)).zone, earlier)


async def where_shown(db: Sql, player: int) -> dict[int, ZoneHistory]:
    rows = await db.read(
        f"""SELECT m.server, COALESCE(s.zone, 'UTC'), c.changed_at, c.old_zone FROM members m
        LEFT JOIN servers s ON s.server = m.server LEFT JOIN zone_changes c ON c.server = m.server
        WHERE m.player = $1 AND {_NOT_HIDDEN} ORDER BY c.changed_at""",
        player,
    )
    earlier: dict[int, list[tuple[int, str]]] = defaultdict(list)
    for server, _, until, zone in rows:
        earlier[server] += [(until, zone)] if zone else []
    return {server: ZoneHistory(zone, tuple(earlier[server])) for server, zone, *_ in rows}


async def membership(db: Sql, server: int, player: int) -> Membership:
    ((name, *flags),) = await db.read(
        """SELECT (SELECT name FROM members WHERE server = $1 AND player = $2),
            EXISTS (SELECT 1 FROM hidden WHERE server = $1 AND player = $2),
            EXISTS (SELECT 1 FROM hidden_digests WHERE server = $1 AND digest = $3),
            EXISTS (SELECT 1 FROM games WHERE player = $2 AND outcome > '')""",
        *(server, player, digest(player, server)),
    )
    return Membership(name, *map(bool, flags))


async def enrol(db: Sql, player: Player) -> None:
    sql = f"{MEMBERS.insert} ON CONFLICT (server, player) DO UPDATE SET name = $3"
    await db.write(sql, player.server, player.id, player.name)


async def hide(db: Sql, server: int, player: int, name: str) -> None:
    await restore(db, server, player)
    await db.write(HIDDEN.insert, server, player, name)


async def restore(db: Sql, server: int, player: int) -> bool:
    sql = "DELETE FROM hidden WHERE server = $1 AND player = $2 RETURNING server"
    by_id = await db.write(sql, server, player)
    sql = "DELETE FROM hidden_digests WHERE server = $1 AND digest = $2 RETURNING server"
    return bool(await db.write(sql, server, digest(player, server)) or by_id)


async def keep_hidden(db: Sql, player: int) -> None:
    for (server,) in await db.read("SELECT server FROM hidden WHERE player = $1", player):
        sql = f"{HIDDEN_DIGESTS.insert} ON CONFLICT DO NOTHING"
        await db.write(sql, server, digest(player, server))


async def hidden(db: Sql, server: int) -> tuple[list[Player], int]:
    """By name, and the number of others, who have deleted their data."""
    sql = "SELECT player, name FROM hidden WHERE server = $1 ORDER BY name, player"
    named = [Player(*row) for row in await db.read(sql, server)]
    ((nameless,),) = await db.read("SELECT COUNT(*) FROM hidden_digests WHERE server = $1", server)
    return named, nameless
