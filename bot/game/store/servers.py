"""Servers: their settings, who plays there, and whom an admin has hidden."""

from collections.abc import Sequence

from bot.game.days import EarlierZone, ZoneHistory
from bot.game.model import (
    HiddenPlayers,
    Membership,
    Player,
    Server,
    player_digest,
)
from bot.game.store.player_digests import PlayerDigests
from bot.platform.database.sql import Row, Sql
from bot.platform.database.tables import StoredTable

SERVERS = StoredTable(
    name="servers",
    key=("server",),
    other_columns=("zone", "private_boards", "language", "locale"),
    player_columns=(),
)
ZONE_CHANGES = StoredTable(
    name="zone_changes",
    key=("server", "changed_at"),
    other_columns=("old_zone",),
    player_columns=(),
)
MEMBERS = StoredTable(
    name="members",
    key=("server", "player"),
    other_columns=("name",),
    player_columns=("player",),
    exported_as_text=("server",),
)
HIDDEN = StoredTable(
    name="hidden",
    key=("server", "player"),
    other_columns=("name",),
    player_columns=("player",),
    exported_as_text=("server",),
)
HIDDEN_DIGESTS = PlayerDigests("hidden_digests", "server")
TABLES = (SERVERS, ZONE_CHANGES, MEMBERS, HIDDEN, HIDDEN_DIGESTS.table)


def is_hidden(server: str, player: str) -> str:
    """A SQL condition on two columns or parameters: that player is hidden on that server."""
    return f"EXISTS (SELECT 1 FROM hidden h WHERE h.server = {server} AND h.player = {player})"


def shown_on_server(scores: str) -> str:
    """A FROM and WHERE: the rows `s` of `scores` that belong to members `m` shown on server $1."""
    # CROSS JOIN makes SQLite start from the server's members, not from everyone who played.
    return f"""members m CROSS JOIN {scores} s
        WHERE m.server = $1 AND s.player = m.player AND NOT {is_hidden("m.server", "m.player")}"""


async def load(db: Sql, server: int | None) -> Server:
    """A server's settings. One that was never set up has the defaults, and so has a DM."""
    row = None if server is None else await SERVERS.find(db, server=server)
    if row is None:
        return Server(id=server or 0)
    return Server(
        id=row["server"],
        zone=row["zone"],
        private_boards=bool(row["private_boards"]),
        language=row["language"],
        locale=row["locale"],
    )


async def save(db: Sql, server: Server) -> None:
    await SERVERS.upsert(
        db,
        server=server.id,
        zone=server.zone,
        private_boards=server.private_boards,
        language=server.language,
        locale=server.locale,
    )


async def note_locale(db: Sql, server: int, locale: str) -> None:
    """Store Discord's language for a server that was set up. No other has posts that need it."""
    await SERVERS.update(db, {"server": server}, locale=locale)


async def note_zone_change(db: Sql, server: Server, now: int) -> None:
    """Record that the server is giving up the zone that it has."""
    await ZONE_CHANGES.insert_if_new(db, server=server.id, changed_at=now, old_zone=server.zone)


async def last_zone_change(db: Sql, server: int) -> int | None:
    ((last,),) = await db.read("SELECT MAX(changed_at) FROM zone_changes WHERE server = $1", server)
    return None if last is None else int(last)


def _earlier_zones(changes: Sequence[Row]) -> tuple[EarlierZone, ...]:
    return tuple(
        EarlierZone(zone=row["old_zone"], until=row["changed_at"])
        for row in changes
        if row["old_zone"]
    )


async def zone_history(db: Sql, server: int) -> ZoneHistory:
    sql = f"{ZONE_CHANGES.select_sql} WHERE server = $1 ORDER BY changed_at"
    earlier = _earlier_zones(await db.read(sql, server))
    return ZoneHistory(zone=(await load(db, server)).zone, earlier=earlier)


async def where_shown(db: Sql, player: int) -> dict[int, ZoneHistory]:
    """The servers on which a player's results show, each with its time zones."""
    rows = await db.read(
        f"""SELECT m.server, COALESCE(s.zone, 'UTC') AS zone, c.changed_at, c.old_zone
        FROM members m
        LEFT JOIN servers s ON s.server = m.server LEFT JOIN zone_changes c ON c.server = m.server
        WHERE m.player = $1 AND NOT {is_hidden("m.server", "m.player")} ORDER BY c.changed_at""",
        player,
    )
    by_server: dict[int, list[Row]] = {}
    for row in rows:
        by_server.setdefault(row["server"], []).append(row)
    return {
        server: ZoneHistory(zone=changes[0]["zone"], earlier=_earlier_zones(changes))
        for server, changes in by_server.items()
    }


async def membership(db: Sql, server: int, player: int) -> Membership:
    (row,) = await db.read(
        f"""SELECT (SELECT name FROM members WHERE server = $1 AND player = $2) AS name,
            {is_hidden("$1", "$2")} AS by_id,
            EXISTS (SELECT 1 FROM hidden_digests WHERE server = $1 AND digest = $3) AS by_digest,
            EXISTS (SELECT 1 FROM games WHERE player = $2 AND outcome > '') AS has_results""",
        server,
        player,
        player_digest(player, server),
    )
    return Membership(
        name=row["name"],
        hidden=bool(row["by_id"]),
        hidden_before_deleting=bool(row["by_digest"]),
        has_results=bool(row["has_results"]),
    )


async def enrol(db: Sql, player: Player) -> None:
    await MEMBERS.upsert(db, server=player.server, player=player.id, name=player.name)


async def hide(db: Sql, server: int, player: int, name: str) -> None:
    await HIDDEN_DIGESTS.remove(db, server, player)
    await HIDDEN.upsert(db, server=server, player=player, name=name)


async def restore(db: Sql, server: int, player: int) -> bool:
    """Stop hiding a player. False if they were not hidden."""
    by_id = await HIDDEN.delete(db, server=server, player=player)
    by_digest = await HIDDEN_DIGESTS.remove(db, server, player)
    return by_id or by_digest


async def player_with_digest(db: Sql, server: int, digest: str) -> Player | None:
    """The player, listed or hidden on the server, whose digest there this is."""
    rows = await db.read_heavy(
        """SELECT player AS id, name FROM members WHERE server = $1
        UNION SELECT player, name FROM hidden WHERE server = $1""",
        server,
    )
    return next((Player(**row) for row in rows if player_digest(row["id"], server) == digest), None)


async def set_digest_hidden(db: Sql, server: int, digest: str, *, hidden: bool) -> None:
    if hidden:
        await HIDDEN_DIGESTS.table.insert_if_new(db, server=server, digest=digest)
    else:
        await HIDDEN_DIGESTS.table.delete(db, server=server, digest=digest)


async def remember_hidden(db: Sql, player: int) -> None:
    """Keep a player who is deleting their data hidden wherever they are hidden now."""
    for (server,) in await db.read("SELECT server FROM hidden WHERE player = $1", player):
        await HIDDEN_DIGESTS.add(db, server, player)


async def hidden(db: Sql, server: int) -> HiddenPlayers:
    sql = "SELECT player AS id, name FROM hidden WHERE server = $1 ORDER BY name, player"
    players = [Player(**row) for row in await db.read(sql, server)]
    ((nameless,),) = await db.read("SELECT COUNT(*) FROM hidden_digests WHERE server = $1", server)
    return HiddenPlayers(players=players, nameless=nameless)
