"""Settling a server's day, 30 minutes after its midnight, with any week or month that it ends."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import TypeAlias

from bot.features.daily import store as daily_store
from bot.features.daily.model import day_of
from bot.features.daily.service.streaks import Streaks
from bot.features.standings import leavers
from bot.features.standings import store as standings_store
from bot.features.standings.division.service.regrouper import Regrouper
from bot.features.standings.model import ScoringWindow, Unit
from bot.features.standings.service import totals
from bot.features.standings.settled import store
from bot.features.standings.settled.model import KEPT_DAYS, Contender, SettledDay
from bot.features.standings.settled.service import announced, periods
from bot.features.standings.settled.service.contenders import contenders, to_be_named
from bot.game import days
from bot.game.days import SETTLED_AFTER, Day, ZoneHistory
from bot.game.model import Game
from bot.game.store import servers
from bot.platform import installation
from bot.platform.clock import Clock, from_seconds
from bot.platform.database.sql import Database, Sql
from bot.platform.journal import Journal

Listener: TypeAlias = Callable[[Sql, int, Day], Awaitable[None]]

# Whatever waits for a settling is woken by it. It also looks again after this long.
LOOK_AGAIN = timedelta(minutes=1)
_TRIES_AT_ONCE = 20  # they share commits


class Settling:
    """Settles each server's periods in order. A settling that is cut short is simply done again.

    Nothing counts as settled until its row in `settled_days` exists, and that is written last.
    """

    def __init__(
        self,
        *,
        db: Database,
        clock: Clock,
        journal: Journal,
        streaks: Streaks,
        regrouper: Regrouper,
    ) -> None:
        self._db = db
        self._clock = clock
        self._journal = journal
        self._streaks = streaks
        self._regrouper = regrouper
        self._listeners: list[Listener] = []
        journal.on_replay(announced.TITLE, partial(announced.replay, db))

    def listen(self, listener: Listener) -> None:
        """Call `listener` with a server and a day, in the transaction that settles it."""
        self._listeners.append(listener)

    async def before_move(self, game: Game) -> None:
        """A move after a try's time is up does not count there, even if settling comes late."""
        now = self._clock()
        if now < from_seconds(game.dealt_at) + SETTLED_AFTER:
            return
        day = day_of(game)
        for server, listing in (await servers.listings(self._db, game.player)).items():
            is_overdue = totals.is_overdue(listing, day, game.dealt_at, now)
            if is_overdue and not await store.find_late_try(self._db, server, game.player, day):
                await self._count_overdue_tries(game.player)

    async def settle_due(self, server: int) -> datetime | None:
        """Returns when to come back."""
        zones = await servers.zone_history(self._db, server)
        moments = []
        while ending := await periods.unsettled(self._db, server):
            day = ending[0].last
            if self._clock() < zones.settles_at(day):
                moments.append(zones.settles_at(day))
                break
            if not await self._settle(server, day, zones):
                return self._clock() + LOOK_AGAIN
        running_week = days.monday_of(zones.last_due(self._clock()) + 1)
        if week := await self._regrouper.carry_over(server, running_week):
            moments.append(zones.settles_at(week + 6))
        return min(moments, default=None)

    async def _settle(self, server: int, day: Day, zones: ZoneHistory) -> bool:
        """False if it must wait to hear from Discord that a champion is still on the server."""
        playing = await daily_store.still_playing(self._db, server, day)
        for start in range(0, len(playing), _TRIES_AT_ONCE):
            some = playing[start : start + _TRIES_AT_ONCE]
            await asyncio.gather(*(self._count_overdue_tries(player) for player in some))
        ending = [each for each in await periods.unsettled(self._db, server) if each.last == day]
        leaders = await self._leaders(server, ending)
        named = [
            player
            for window, found in leaders.items()
            for player in await to_be_named(self._db, server, window, found)
        ]
        if await leavers.ask_about(self._db, server, named, unless_since=zones.settles_at(day)):
            return False
        if any(window.unit is Unit.WEEK for window in ending):
            await self._regrouper.end_week(server, days.monday_of(day))
        await self._store(server, await self._summary(server, day), ending, leaders)
        for unit, kept_days in KEPT_DAYS.items():
            first_kept = ScoringWindow.around(day + 1 - kept_days, unit)
            await standings_store.delete_before(self._db, first_kept.table(server))
        return True

    async def _count_overdue_tries(self, player: int) -> None:
        async with self._db.transaction(player) as tx:
            await totals.count_overdue_tries(tx, player, self._clock())

    async def _leaders(
        self, server: int, ending: Sequence[ScoringWindow]
    ) -> dict[ScoringWindow, list[Contender]]:
        """The contenders for each title, but for one that a restore or an upgrade has stored."""
        return {
            window: await contenders(self._db, server, window)
            for window in ending
            if window.unit is not Unit.DAY
            and not await store.contenders_in(self._db, window.table(server))
            and not await announced.is_recorded(self._journal, self._db, window.table(server))
        }

    async def _summary(self, server: int, day: Day) -> SettledDay:
        upgraded = await installation.last_day_before_version_4(self._db)
        known = await store.streaks_after(self._db, server, upgraded)
        return SettledDay(
            day=day,
            has_table=await periods.is_whole(self._db, server, day),
            streak=await self._streaks.of_server(await servers.load(self._db, server), day, known),
        )

    async def _store(
        self,
        server: int,
        settled: SettledDay,
        ending: Sequence[ScoringWindow],
        leaders: Mapping[ScoringWindow, list[Contender]],
    ) -> None:
        async with self._db.transaction(server) as tx:
            # Their locks keep out a deletion, which would leave an id behind.
            for player in sorted({each.player for found in leaders.values() for each in found}):
                await tx.lock(player)
            if not await store.add_day(tx, server, settled):
                return
            for window, found in leaders.items():
                table = window.table(server)
                listed = await store.still_listed(tx, table, found)
                await store.set_contenders(tx, table, listed)
                await announced.record(self._journal, tx, table, listed)
            for table in (each.table(server) for each in ending if each not in leaders):
                restored = await store.contenders_in(tx, table)
                if restored and await announced.is_recorded(self._journal, tx, table):
                    await totals.agree_with_title(tx, table, restored)
            await store.delete_days_before(tx, server, settled.day + 1 - KEPT_DAYS[Unit.DAY])
            for listener in self._listeners:
                await listener(tx, server, settled.day)
        if leaders:
            await self._journal.save()
