"""Deciding when the champion's role moves, and to whom."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial

from bot.features.server.champion import store
from bot.features.server.champion.model import (
    MOVING,
    ROLE_REMOVALS,
    ROLE_UPDATES,
    ChampionRole,
    Grant,
    RoleProblem,
)
from bot.features.server.daily_post import store as post_store
from bot.features.server.departure import has_departed
from bot.features.standings.model import ScoringWindow, Unit
from bot.features.standings.settled import store as settled_store
from bot.features.standings.settled.service.periods import is_settled
from bot.features.standings.settled.service.settling import LOOK_AGAIN
from bot.game import days
from bot.game.days import Day
from bot.game.model import player_digest
from bot.game.store import servers
from bot.platform import outbox, timers
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Sql
from bot.platform.journal import Entry, Journal
from bot.platform.outbox import DeliveryFailure, OutboxItem

# In the journal, its details are the holder's id, or nothing once the role has been taken back.
ROLE_HELD = "role held"
_TAKEN_BACK_KEPT = timedelta(days=35)


def _subject(grant: Grant) -> str:
    return f"{grant.server} {grant.role} {player_digest(grant.player, grant.server)}"


async def choose_role(tx: Sql, server: int, role: int | None, admin: int) -> None:
    """Set a server's champion's role. None turns it off, and takes it back from its holders."""
    if role:
        await store.save(tx, ChampionRole(server=server, role=role, set_by=admin))
        await timers.schedule(tx, MOVING, {server: None})
    else:
        await store.remove(tx, server)
        await outbox.enqueue(tx, ROLE_UPDATES, server, server=server)


async def after_hiding(tx: Sql, server: int, _player: int) -> None:
    """Have the role follow last week's title, which passes on while its winner is hidden."""
    if await store.load(tx, server):
        await outbox.enqueue(tx, ROLE_UPDATES, server, server=server)


async def move_after_settling(tx: Sql, server: int, day: Day) -> None:
    if days.monday_of(day + 1) == day + 1 and await store.load(tx, server):
        await timers.schedule(tx, MOVING, {server: None})


async def before_erasing(tx: Sql, player: int) -> None:
    """Take back the player's roles now: once their rows have gone, the bot cannot know of them."""
    for grant in await store.grants_to(tx, player):
        await outbox.enqueue(tx, ROLE_REMOVALS, grant.role, part=player, server=grant.server)
    await store.forget_admin(tx, player)


class ChampionRoles:
    """Schedules the role's moves, and keeps the record of who was given it."""

    def __init__(self, db: Database, clock: Clock, journal: Journal) -> None:
        self._journal = journal
        journal.on_replay(ROLE_HELD, self._note_holders_again)
        self._db = db
        self._clock = clock

    async def move_if_due(self, server: int) -> datetime | None:
        """A role moves on Monday at the post's hour, once last week is settled."""
        role = await store.load(self._db, server)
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
                await store.set_week(tx, server, monday - 7)
                await outbox.enqueue(tx, ROLE_UPDATES, server, server=server)
        return moves_at(monday + 7)

    async def role(self, server: int) -> ChampionRole | None:
        return await store.load(self._db, server)

    async def deserved_grants(self, server: int, role: int, week: Day) -> set[Grant]:
        """A grant of the role for each champion of the week."""
        table = ScoringWindow.around(week, Unit.WEEK).table(server)
        title = await settled_store.title_of(self._db, table)
        return {
            Grant(server=server, player=champion, role=role)
            for champion in (title.champions if title else ())
        }

    async def grants(self, server: int) -> set[Grant]:
        return await store.grants_on(self._db, server)

    async def add_grant(self, grant: Grant) -> None:
        async with self._db.transaction(grant.player) as tx:
            await store.add_grant(tx, grant)
            await self._journal.record(tx, ROLE_HELD, _subject(grant), str(grant.player))
        await self._journal.save()

    async def mark_given(self, grant: Grant, week: Day) -> None:
        await store.mark_given(self._db, grant, week)

    async def was_given(self, grant: Grant, week: Day) -> bool:
        return await store.was_given(self._db, grant, week)

    async def remove_grant(self, grant: Grant) -> None:
        async with self._db.transaction(grant.player) as tx:
            await store.remove_grant(tx, grant)
            await self._journal.record(tx, ROLE_HELD, _subject(grant), kept=_TAKEN_BACK_KEPT)
        await self._journal.save()

    async def _note_holders_again(self, entries: Sequence[Entry]) -> None:
        """Learn who holds the role now, and then have it moved to who should."""
        for entry in entries:
            server, role = map(int, entry.subject.split()[:2])
            async with self._db.transaction(server) as tx:
                for grant in await store.grants_on(tx, server):
                    if _subject(grant) == entry.subject:
                        await store.remove_grant(tx, grant)
                if entry.details:
                    holder = int(entry.details)
                    await store.add_grant(tx, Grant(server=server, player=holder, role=role))
                await store.set_week(tx, server, None)
                await timers.schedule(tx, MOVING, {server: None})
                await outbox.enqueue(tx, ROLE_UPDATES, server, server=server)

    async def set_problem(self, server: int, problem: RoleProblem | None) -> None:
        """Record for the admin's screen why the role was not given, or that it was."""
        await store.set_problem(self._db, server, problem)

    async def on_failure(self, item: OutboxItem, failure: DeliveryFailure) -> None:
        if failure is DeliveryFailure.TWO_FACTOR:
            await self.set_problem(item.subject, RoleProblem.TWO_FACTOR)
        elif failure.is_lasting:
            await self.set_problem(item.subject, RoleProblem.BOT_MAY_NOT)

    async def on_removal_failure(self, item: OutboxItem, failure: DeliveryFailure) -> None:
        """A player who has deleted their data is forgotten, even if their role has to stay."""
        if failure.is_lasting:
            await self.remove_grant(Grant.removed_by(item))
