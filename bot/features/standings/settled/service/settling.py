"""Settling a server's day, 30 minutes after its midnight, with any week or month that it ends."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import TypeAlias

from bot.features.daily import store as daily_store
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
from bot.game.days import Day, ZoneHistory
from bot.game.store import servers
from bot.platform.clock import Clock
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
        monday = days.monday_of(days.today(self._clock(), zones.zone))
        running_week = monday if self._clock() >= zones.settles_at(monday - 1) else monday - 7
        if week := await self._regrouper.carry_over(server, running_week):
            moments.append(zones.settles_at(week + 6))
        return min(moments, default=None)

    async def _settle(self, server: int, day: Day, zones: ZoneHistory) -> bool:
        """False if it must wait to hear from Discord that a champion is still on the server."""
        playing = await daily_store.still_playing(self._db, server, day)
        for start in range(0, len(playing), _TRIES_AT_ONCE):
            some = playing[start : start + _TRIES_AT_ONCE]
            await asyncio.gather(*(self._count_as_it_stands(server, p, day, zones) for p in some))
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
        await self._store(server, await self._summary(server, day), leaders)
        for unit, kept_days in KEPT_DAYS.items():
            first_kept = ScoringWindow.around(day + 1 - kept_days, unit)
            await standings_store.delete_before(self._db, first_kept.table(server))
        return True

    async def _count_as_it_stands(
        self, server: int, player: int, day: Day, zones: ZoneHistory
    ) -> None:
        async with self._db.transaction(player) as tx:
            stood = await daily_store.as_it_stands(tx, player, day)
            if stood and zones.counts(day, stood.began_at):
                await store.add_late_try(tx, server, player, day, stood)
                await totals.refresh(tx, player)

    async def _leaders(
        self, server: int, ending: Sequence[ScoringWindow]
    ) -> dict[ScoringWindow, list[Contender]]:
        """The contenders for each title, but for one that a restore or an upgrade has stored."""
        return {
            window: await contenders(self._db, server, window)
            for window in ending
            if window.unit is not Unit.DAY
            and not await store.has_contenders(self._db, window.table(server))
        }

    async def _summary(self, server: int, day: Day) -> SettledDay:
        return SettledDay(
            day=day,
            has_table=await periods.is_whole(self._db, server, day),
            streak=await self._streaks.of_server(await servers.load(self._db, server), day),
        )

    async def _store(
        self, server: int, settled: SettledDay, leaders: Mapping[ScoringWindow, list[Contender]]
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
            await store.delete_days_before(tx, server, settled.day + 1 - KEPT_DAYS[Unit.DAY])
            for listener in self._listeners:
                await listener(tx, server, settled.day)
        if leaders:
            await self._journal.save()
