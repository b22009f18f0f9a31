"""Deciding each server's divisions once, when its Monday begins."""

import asyncio
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import TypeVar

from bot.features.division import store
from bot.features.division.model import DivisionWeek, Regrouping
from bot.features.division.service.grouping import regroup
from bot.features.division.service.newcomers import enter_where_due
from bot.features.standings import store as standings_store
from bot.features.standings.model import ScoringWindow, Unit
from bot.features.standings.service.champions import Champions
from bot.game import days
from bot.game.days import Day, monday_of
from bot.platform.clock import Clock
from bot.platform.database.sql import Database

# Rows are written in small batches, so that a move never waits long behind them.
_WRITTEN_AT_ONCE = 100
T = TypeVar("T")


def _batches(rows: Sequence[T]) -> Iterator[Sequence[T]]:
    for start in range(0, len(rows), _WRITTEN_AT_ONCE):
        yield rows[start : start + _WRITTEN_AT_ONCE]


class Regrouper:
    """Ends a server's week and begins its next.

    Nothing of the new week is read until its row in `division_weeks` exists, and that is written
    last. So a regrouping that was cut short is simply done again.
    """

    def __init__(self, db: Database, clock: Clock, champions: Champions) -> None:
        self._db = db
        self._clock = clock
        self._champions = champions
        self._last_look: datetime | None = None

    async def regroup_due(self) -> None:
        """This is called every second. It looks each minute while it is Monday anywhere."""
        now = self._clock()
        look = now.replace(second=0, microsecond=0)
        if all(monday_of(day) != day for day in days.open_days(now)):
            look = look.replace(hour=0, minute=0)
        if look == self._last_look:
            return
        for played in await store.undecided(self._db, days.today(now, "UTC")):
            week = played.week + 7
            if monday_of(days.today(now, played.zone)) == week:
                await self._regroup_once(played.server, week)
        self._last_look = look

    async def _regroup_once(self, server: int, week: Day) -> None:
        async with self._db.exclusive("regrouping"):
            if await store.latest_week(self._db, server, week):
                return
            regrouping = await self._decide(server, week - 7)
            await self._save(
                DivisionWeek(server=server, week=week, tiers=regrouping.tiers), regrouping
            )
        # A player in a zone that is ahead, or a quick one, may have begun the new week already.
        for player in await store.not_entered(self._db, server, week) if regrouping.tiers else ():
            async with self._db.transaction(player) as tx:
                await enter_where_due(self._clock, tx, player)

    async def _decide(self, server: int, ended: Day) -> Regrouping:
        window = ScoringWindow.around(ended, Unit.WEEK)
        stored = await standings_store.whole_table(self._db, server, window)
        played = await self._champions.with_unfinished(server, window, stored)
        before = await store.latest_week(self._db, server, ended)
        entered = await store.all_entered(self._db, server, ended) if before else {}
        return await asyncio.to_thread(regroup, played, entered, before.tiers if before else 0)

    async def _save(self, week: DivisionWeek, regrouping: Regrouping) -> None:
        await store.clear_week(self._db, week)
        for results in _batches(regrouping.results):
            async with self._db.transaction() as tx:
                await store.save_results(tx, week.server, week.week - 7, results)
        for division in regrouping.divisions:
            async with self._db.transaction() as tx:
                await store.add_division(tx, week, division)
        async with self._db.transaction(week.server) as tx:
            await store.add_week(tx, week)
