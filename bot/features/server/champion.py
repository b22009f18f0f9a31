"""The champion's role: moving it to each week's winners."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Literal, Self

import discord

from bot.features.server.daily_post import store as post_store
from bot.features.server.departure import has_departed
from bot.features.server.role_checks import RoleProblem, role_problem
from bot.features.standings.model import ScoringWindow, Unit
from bot.features.standings.settled import store as settled_store
from bot.features.standings.settled.service import is_settled
from bot.game import days
from bot.game.model import player_digest
from bot.game.store import servers
from bot.platform import outbox, timers
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Sql
from bot.platform.database.tables import RecordTable, StoredTable, as_record
from bot.platform.discord.delivery import Delivery
from bot.platform.discord.error_codes import TWO_FACTOR_REQUIRED
from bot.platform.journal import Entry, Journal
from bot.platform.outbox import DeliveryFailure, OutboxItem, Topic, Urgency
from bot.platform.timers import LOOK_AGAIN

MOVING = timers.Job("move the champion's role")
# The subject is the server.
ROLE_UPDATES = Topic(name="champion's role", urgency=Urgency.SOMETIME)
# The subject is the role, and the part is the player.
ROLE_REMOVALS = Topic(name="former champion's role", urgency=Urgency.SOMETIME)


@dataclass(frozen=True, kw_only=True)
class ChampionRole:
    """The role that a server gives to each week's winners."""

    server: int
    role: int
    set_by: int  # the admin who chose it, or 0 if they have deleted their data
    week: days.Day | None = None  # the Monday of the week whose winners should hold it
    objection: RoleProblem | None = None  # why it was last not given


@dataclass(frozen=True, kw_only=True)
class Grant:
    """A role that the bot has given to a player. It takes back only what it gave."""

    server: int
    player: int
    role: int

    @classmethod
    def removed_by(cls, item: OutboxItem) -> Self:
        return cls(server=item.server or 0, player=item.part, role=item.subject)


ROLES = RecordTable(
    name="champion_roles",
    key=("server",),
    record=ChampionRole,
    # The row is the server's, so deleting an admin only clears `set_by`.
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


async def load_role(db: Sql, server: int) -> ChampionRole | None:
    return await ROLES.load(db, server=server)


async def set_problem(db: Sql, server: int, problem: RoleProblem | None) -> None:
    await ROLES.update(db, {"server": server}, objection=problem)


async def grants_by(db: Sql, column: Literal["server", "player"], value: int) -> set[Grant]:
    rows = await db.read(f"{GRANTS.select_sql} WHERE {column} = $1", value)
    return {as_record(Grant, row) for row in rows}


# In the journal, its details are the holder's id, or nothing once the role has been taken back.
ROLE_HELD = "role held"
_TAKEN_BACK_KEPT = timedelta(days=35)


def _subject(grant: Grant) -> str:
    return f"{grant.server} {grant.role} {player_digest(grant.player, grant.server)}"


async def choose_role(tx: Sql, server: int, role: int | None, admin: int) -> None:
    """Set a server's champion's role. None turns it off, and takes it back from its holders."""
    if role:
        await ROLES.upsert(tx, **vars(ChampionRole(server=server, role=role, set_by=admin)))
        await timers.schedule(tx, MOVING, {server: None})
    else:
        await ROLES.delete(tx, server=server)
        await outbox.enqueue(tx, ROLE_UPDATES, server, server=server)


async def after_hiding(tx: Sql, server: int, _player: int) -> None:
    """Have the role follow last week's title, which passes on while its winner is hidden."""
    if await load_role(tx, server):
        await outbox.enqueue(tx, ROLE_UPDATES, server, server=server)


async def move_after_settling(tx: Sql, server: int, day: days.Day) -> None:
    if days.monday_of(day + 1) == day + 1 and await load_role(tx, server):
        await timers.schedule(tx, MOVING, {server: None})


async def before_erasing(tx: Sql, player: int) -> None:
    """Take back the player's roles now: once their rows have gone, the bot cannot know of them."""
    for grant in await grants_by(tx, "player", player):
        await outbox.enqueue(tx, ROLE_REMOVALS, grant.role, part=player, server=grant.server)
    await ROLES.update(tx, {"set_by": player}, set_by=0)


@dataclass
class ChampionRoles:
    """Schedules the role's moves, and keeps the record of who was given it."""

    _db: Database
    _clock: Clock
    _journal: Journal

    def __post_init__(self) -> None:
        self._journal.on_replay(ROLE_HELD, self._note_holders_again)

    async def move_if_due(self, server: int) -> datetime | None:
        """A role moves on Monday at the post's hour, once last week is settled."""
        role = await load_role(self._db, server)
        if role is None or await has_departed(self._db, server):
            return None
        now = self._clock()
        zones = await servers.zone_history(self._db, server)
        moves_at = partial((await post_store.load(self._db, server)).due_at, zones=zones)
        monday = days.monday_of(days.today(now, zones.zone))
        if now < moves_at(monday):
            monday -= 7
        if role.week == monday:  # a new zone or hour has set Monday back
            monday += 7
        if role.week != monday - 7:
            if not await is_settled(self._db, server, monday - 1):
                return now + LOOK_AGAIN
            async with self._db.transaction(server) as tx:
                await ROLES.update(tx, {"server": server}, week=monday - 7)
                await outbox.enqueue(tx, ROLE_UPDATES, server, server=server)
        return moves_at(monday + 7)

    async def deserved_grants(self, server: int, role: int, week: days.Day) -> set[Grant]:
        """A grant of the role for each champion of the week."""
        table = ScoringWindow.around(week, Unit.WEEK).table(server)
        title = await settled_store.title_of(self._db, table)
        return {
            Grant(server=server, player=champion, role=role)
            for champion in (title.champions if title else ())
        }

    async def add_grant(self, grant: Grant) -> None:
        async with self._db.transaction(grant.player) as tx:
            await GRANTS.insert_if_new(tx, **vars(grant), given_for=None)
            await self._journal.record(tx, ROLE_HELD, _subject(grant), str(grant.player))
        await self._journal.save()

    async def remove_grant(self, grant: Grant) -> None:
        async with self._db.transaction(grant.player) as tx:
            await GRANTS.delete(tx, **vars(grant))
            await self._journal.record(tx, ROLE_HELD, _subject(grant), kept=_TAKEN_BACK_KEPT)
        await self._journal.save()

    async def _note_holders_again(self, entries: Sequence[Entry]) -> None:
        """Learn who holds the role now, and then have it moved to who should."""
        for entry in entries:
            server, role = map(int, entry.subject.split()[:2])
            async with self._db.transaction(server) as tx:
                for grant in await grants_by(tx, "server", server):
                    if _subject(grant) == entry.subject:
                        await GRANTS.delete(tx, **vars(grant))
                if entry.details:
                    held = Grant(server=server, player=int(entry.details), role=role)
                    await GRANTS.insert_if_new(tx, **vars(held), given_for=None)
                await ROLES.update(tx, {"server": server}, week=None)
                await timers.schedule(tx, MOVING, {server: None})
                await outbox.enqueue(tx, ROLE_UPDATES, server, server=server)

    async def on_failure(self, item: OutboxItem, failure: DeliveryFailure) -> None:
        if failure is DeliveryFailure.TWO_FACTOR:
            await set_problem(self._db, item.subject, RoleProblem.TWO_FACTOR)
        elif failure.is_lasting:
            await set_problem(self._db, item.subject, RoleProblem.BOT_MAY_NOT)

    async def on_removal_failure(self, item: OutboxItem, failure: DeliveryFailure) -> None:
        """A player who has deleted their data is forgotten, even if their role has to stay."""
        if failure.is_lasting:
            await self.remove_grant(Grant.removed_by(item))


async def _roles_of(delivery: Delivery, server: int, user: int) -> list[int] | None:
    """A member's role ids, or None if they have left."""
    member = await delivery.member(server, user) if user else None
    return None if member is None else [int(role) for role in member["roles"]]


async def _current_problem(delivery: Delivery, chosen: ChampionRole) -> RoleProblem | None:
    """Check the role again, since it may have changed after the admin chose it."""
    client = delivery.client
    guild = client.get_guild(chosen.server)
    if guild and guild.me:
        bots_roles: list[int] | None = [role.id for role in guild.me.roles]
    else:  # the server is on another process's shard
        guild = await delivery.call(partial(client.fetch_guild, chosen.server, with_counts=False))
        bots_roles = await _roles_of(delivery, chosen.server, client.user.id if client.user else 0)
    role = guild.get_role(chosen.role)
    if role is None:
        return RoleProblem.GONE
    admins_roles = await _roles_of(delivery, chosen.server, chosen.set_by)
    return role_problem(role, bots_roles or [], chosen.set_by, admins_roles)


async def _take_back(delivery: Delivery, grant: Grant) -> None:
    remove = delivery.client.http.remove_role
    with suppress(discord.NotFound):  # the member or the role has gone
        await delivery.call(partial(remove, grant.server, grant.player, grant.role))


async def _give(roles: ChampionRoles, delivery: Delivery, grant: Grant, week: days.Day) -> None:
    """Give the role once for that week. If an admin then removes it, it stays off."""
    if await GRANTS.find(delivery.db, **vars(grant), given_for=week):
        return
    held = await _roles_of(delivery, grant.server, grant.player)
    if held is None:
        return
    # A player who has the role from an admin gets no grant, and so keeps it afterwards.
    if grant.role not in held:
        await roles.add_grant(grant)
        add_role = delivery.client.http.add_role
        await delivery.call(partial(add_role, grant.server, grant.player, grant.role))
        if grant not in await roles.deserved_grants(grant.server, grant.role, week):
            await _take_back(delivery, grant)  # they deleted their data while it was on its way
            await roles.remove_grant(grant)
    await GRANTS.update(delivery.db, vars(grant), given_for=week)


async def remove_from_deleted_player(roles: ChampionRoles, delivery: Delivery) -> None:
    grant = Grant.removed_by(delivery.item)
    await _take_back(delivery, grant)
    await roles.remove_grant(grant)


async def move_role(roles: ChampionRoles, delivery: Delivery) -> None:
    """Make the role's holders on a server the ones who should hold it now."""
    server = delivery.item.subject
    deserved: set[Grant] = set()
    if chosen := await load_role(delivery.db, server):
        if chosen.week is None:
            return  # it is about to be enqueued again, for the right week
        problem = await _current_problem(delivery, chosen)
        await set_problem(delivery.db, server, problem)
        if not problem:
            deserved = await roles.deserved_grants(server, chosen.role, chosen.week)
    for grant in await grants_by(delivery.db, "server", server) - deserved:
        try:
            await _take_back(delivery, grant)
        except discord.Forbidden as error:
            # The grant stays, and is tried again next time.
            if error.code == TWO_FACTOR_REQUIRED:
                raise
        else:
            await roles.remove_grant(grant)
    if chosen and chosen.week is not None:
        for grant in deserved:
            await _give(roles, delivery, grant, chosen.week)
