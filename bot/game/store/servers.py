"""Servers: their settings, who plays there, and whom an admin has hidden."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.game.days import EarlierZone, ZoneHistory
from bot.game.model import (
    HiddenPlayers,
    Listing,
    Membership,
    Player,
    Server,
    player_digest,
)
from bot.game.store.player_digests import PlayerDigests
from bot.platform.database.sql import Row, Sql, Transaction, placeholders
from bot.platform.database.tables import StoredTable, as_record
from bot.platform.installation import VERSION_4_SINCE_SQL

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
    other_columns=("name", "listed_at", "checked_at", "has_left", "used_at"),
    player_columns=("player",),
    unexported=("checked_at",),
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
JOINED = StoredTable(name="joined_servers", key=("server",), player_columns=())
TABLES = (SERVERS, JOINED, ZONE_CHANGES, MEMBERS, HIDDEN, HIDDEN_DIGESTS.table)

# Discord cannot be asked who has left a server that has the commands but not the bot. There, a
# listing lapses when it has not been used for this long.
LAPSES_AFTER_SECONDS = 7 * 86400
_USE_NOTED_EVERY_SECONDS = 600


def _lapses_at(member: str) -> str:
    """A SQL value for a row of `members`. It is NULL if the listing does not lapse."""
    has_bot = f"EXISTS (SELECT 1 FROM joined_servers j WHERE j.server = {member}.server)"
    return f"""CASE WHEN NOT {has_bot}
        THEN COALESCE({member}.used_at, {VERSION_4_SINCE_SQL}) + {LAPSES_AFTER_SECONDS} END"""


def is_in_use(member: str, moment: str) -> str:
    """A SQL condition on a row of `members`: the listing had not lapsed by that moment."""
    return f"COALESCE({moment} < {_lapses_at(member)}, TRUE)"


def is_hidden(server: str, player: str) -> str:
    """A SQL condition on two columns or parameters: that player is hidden on that server."""
    return f"EXISTS (SELECT 1 FROM hidden h WHERE h.server = {server} AND h.player = {player})"


def is_shown(member: str) -> str:
    """A SQL condition on a row of `members`: they have not left, and are not hidden."""
    return f"{member}.has_left = 0 AND NOT {is_hidden(f'{member}.server', f'{member}.player')}"


def shown_on_server(scores: str) -> str:
    """A FROM and WHERE: the rows `s` of `scores` that belong to members `m` shown on server $1."""
    # CROSS JOIN makes SQLite start from the server's members, not from everyone who played.
    return f"""members m CROSS JOIN {scores} s
        WHERE m.server = $1 AND s.player = m.player AND {is_shown("m")}"""


async def with_the_bot(db: Sql) -> set[int]:
    return {row["server"] for row in await db.read_heavy(JOINED.select_sql)}


async def note_bot_joined(tx: Transaction, servers: Iterable[int]) -> None:
    sql = f"{JOINED.insert_sql} ON CONFLICT DO NOTHING"
    await tx.write_many(sql, [(server,) for server in sorted(servers)])


async def note_bot_removed(db: Sql, server: int) -> None:
    await JOINED.delete(db, server=server)


async def load(db: Sql, server: int | None) -> Server:
    """A server's settings. One that was never set up has the defaults, and so has a DM."""
    row = None if server is None else await SERVERS.find(db, server=server)
    return as_record(Server, dict(row, id=server)) if row else Server(id=server or 0)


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


async def change_zone(db: Sql, server: Server, zone: str, now: int) -> None:
    """Change a server's zone. Every try's end reads the earlier ones, so few are kept."""
    await ZONE_CHANGES.insert_if_new(db, server=server.id, changed_at=now, old_zone=server.zone)
    await save(db, replace(server, zone=zone))
    while needless := (await zone_history(db, server.id)).needless_zone():
        await ZONE_CHANGES.delete(db, server=server.id, changed_at=needless.until)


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


async def listings(db: Sql, player: int) -> dict[int, Listing]:
    """Each server that a player has been listed on."""
    rows = await db.read(
        f"""SELECT m.server, m.listed_at, m.has_left, {is_hidden("m.server", "m.player")} AS hidden,
            {_lapses_at("m")} AS lapses_at,
            COALESCE(s.zone, 'UTC') AS zone, c.changed_at, c.old_zone
        FROM members m
        LEFT JOIN servers s ON s.server = m.server LEFT JOIN zone_changes c ON c.server = m.server
        WHERE m.player = $1 ORDER BY c.changed_at""",
        player,
    )
    by_server: dict[int, list[Row]] = {}
    for row in rows:
        by_server.setdefault(row["server"], []).append(row)
    return {
        server: Listing(
            zones=ZoneHistory(zone=changes[0]["zone"], earlier=_earlier_zones(changes)),
            listed_at=changes[0]["listed_at"],
            lapses_at=changes[0]["lapses_at"],
            hidden=bool(changes[0]["hidden"]),
            has_left=bool(changes[0]["has_left"]),
        )
        for server, changes in by_server.items()
    }


async def membership(db: Sql, server: int, player: int, now: int) -> Membership:
    (row,) = await db.read(
        f"""SELECT m.name, {is_hidden("$1", "$2")} AS hidden,
            $4 - COALESCE(m.used_at, 0) < {_USE_NOTED_EVERY_SECONDS} AS was_just_used,
            EXISTS (SELECT 1 FROM hidden_digests WHERE server = $1 AND digest = $3)
                AS hidden_before_deleting,
            EXISTS (SELECT 1 FROM games WHERE player = $2 AND outcome > '') AS has_results
        FROM (SELECT 1) AS one LEFT JOIN members m
        ON m.server = $1 AND m.player = $2 AND m.has_left = 0 AND {is_in_use("m", "$4")}""",
        server,
        player,
        player_digest(player, server),
        now,
    )
    return as_record(Membership, row)


async def enrol(db: Sql, player: Player, now: int | None) -> None:
    """List a player, or bring back one who had left. One who is listed keeps their place."""
    await db.write(
        """INSERT INTO members (server, player, name, listed_at, checked_at, has_left, used_at)
        VALUES ($1, $2, $3, $4, 0, 0, $4) ON CONFLICT (server, player) DO UPDATE
        SET name = excluded.name, has_left = 0, used_at = excluded.used_at, listed_at = CASE
            WHEN members.has_left = 1 THEN excluded.listed_at ELSE members.listed_at END""",
        player.server,
        player.id,
        player.name,
        now,
    )


async def name_of(db: Sql, server: int, player: int) -> str | None:
    row = await MEMBERS.find(db, server=server, player=player)
    return row["name"] if row else None


async def rename(db: Sql, player: Player) -> None:
    for table in (MEMBERS, HIDDEN):
        await table.update(db, {"server": player.server, "player": player.id}, name=player.name)


async def set_has_left(db: Sql, server: int, player: int, now: int, *, has_left: bool) -> bool:
    """False if that was known. Someone who comes back is listed from now on."""
    return await MEMBERS.update(
        db,
        {"server": server, "player": player, "has_left": not has_left},
        has_left=has_left,
        listed_at=now,
    )


async def note_checked(db: Sql, server: int, player: int, now: int) -> None:
    await MEMBERS.update(db, {"server": server, "player": player}, checked_at=now)


async def unchecked_since(db: Sql, server: int, players: Sequence[int], moment: int) -> list[int]:
    """Those of a server's players whom Discord could be asked about, and has not been since."""
    if not players:
        return []
    sql = f"""SELECT player FROM members JOIN joined_servers USING (server)
        WHERE player IN ({placeholders(len(players))}) AND server = {server:d}
        AND has_left = 0 AND checked_at < {moment:d} ORDER BY player"""
    return [player for (player,) in await db.read(sql, *players)]


async def listed_since(db: Sql, server: int, moment: int) -> list[int]:
    sql = "SELECT player FROM members WHERE server = $1 AND listed_at >= $2"
    return [player for (player,) in await db.read(sql, server, moment)]


async def with_the_bot_and(db: Sql, player: int) -> list[int]:
    """The servers that have the bot, of those that a player has been listed on."""
    sql = """SELECT server FROM members JOIN joined_servers USING (server)
        WHERE player = $1 ORDER BY server"""
    return [server for (server,) in await db.read(sql, player)]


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


async def hidden_and_unlisted(db: Sql, server: int) -> set[str]:
    """The digests of those who are hidden on a server that does not list them."""
    nameless = await db.read("SELECT digest FROM hidden_digests WHERE server = $1", server)
    sql = """SELECT player FROM hidden WHERE server = $1
        EXCEPT SELECT player FROM members WHERE server = $1"""
    named = {player_digest(player, server) for (player,) in await db.read(sql, server)}
    return named | {digest for (digest,) in nameless}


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
