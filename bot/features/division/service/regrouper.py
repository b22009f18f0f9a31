"""Deciding each server's divisions once, when its Monday begins."""

from datetime import datetime

from bot.features.division import store
from bot.features.division.model import DivisionWeek, EndedWeek, FinalResult, Regrouping
from bot.features.division.service.grouping import regroup
from bot.features.division.service.newcomers import enter_where_due
from bot.features.standings import store as standings_store
from bot.features.standings.model import ScoringWindow, Unit
from bot.features.standings.service.champions import Champions
from bot.game import days
from bot.game.days import Day, monday_of
from bot.platform.clock import Clock
from bot.platform.database.sql import Database
from bot.platform.worker import NO_PLAYER, WorkerProcess

# Rows are written in small batches, so that a move never waits long behind them.
_WRITTEN_AT_ONCE = 100


class Regrouper:
    """Ends a server's week and begins its next.

    Nothing of the new week is read until its row in `division_weeks` exists, and that is written
    last. So a regrouping that was cut short is simply done again.
    """

    def __init__(
        self, *, db: Database, worker: WorkerProcess, clock: Clock, champions: Champions
    ) -> None:
        self._db = db
        self._worker = worker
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
            ended = await self._ended_week(server, week - 7)
            regrouping = await self._worker.run(NO_PLAYER, regroup, ended)
            decided = DivisionWeek(server=server, week=week, tiers=regrouping.tiers)
            await self._save(decided, ended, regrouping)
        # A player in a zone that is ahead, or a quick one, may have begun the new week already.
        for player in await store.not_entered(self._db, server, week) if regrouping.tiers else ():
            async with self._db.transaction(player) as tx:
                await enter_where_due(self._clock, tx, player)

    async def _ended_week(self, server: int, week: Day) -> EndedWeek:
        window = ScoringWindow.around(week, Unit.WEEK)
        stored = await standings_store.whole_table(self._db, server, window)
        played = await self._champions.with_unfinished(server, window, stored)
        before = await store.latest_week(self._db, server, week)
        return EndedWeek(
            totals={row.player: row.total.score for row in played},
            entered=await store.all_entered(self._db, server, week),
            tiers=before.tiers if before else 0,
        )

    async def _save(self, week: DivisionWeek, ended: EndedWeek, regrouping: Regrouping) -> None:
        await store.clear_week(self._db, week)
        players = list(regrouping.final_ranks)
        for start in range(0, len(players), _WRITTEN_AT_ONCE):
            results = [
                FinalResult(
                    player=player, rank=regrouping.final_ranks[player], total=ended.totals[player]
                )
                for player in players[start : start + _WRITTEN_AT_ONCE]
            ]
            async with self._db.transaction() as tx:
                await store.save_results(tx, week.server, week.week - 7, results)
        for division in regrouping.divisions:
            async with self._db.transaction() as tx:
                await store.add_division(tx, week, division)
        async with self._db.transaction(week.server) as tx:
            await store.add_week(tx, week)
