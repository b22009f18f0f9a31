"""Deciding each server's divisions once, when its Monday begins."""

from datetime import datetime

from bot.features.standings import store as standings_store
from bot.features.standings.division import store
from bot.features.standings.division.model import DivisionWeek, EndedWeek, FinalResult, Regrouping
from bot.features.standings.division.service.grouping import regroup
from bot.features.standings.division.service.newcomers import enter_where_due
from bot.features.standings.model import ScoringWindow, Unit
from bot.features.standings.service.champions import Champions
from bot.game import days
from bot.game.days import Day, monday_of
from bot.game.store import servers
from bot.platform.clock import Clock
from bot.platform.database.sql import Database
from bot.platform.worker import WorkerProcess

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

    async def end_week(self, server: int) -> datetime | None:
        """Regroup if last week has yet to be ended. Returns when this one ends, if it is played."""
        zone = (await servers.load(self._db, server)).zone
        monday = monday_of(days.today(self._clock(), zone))
        if await self._was_played(server, monday - 7) and not await store.latest_week(
            self._db, server, monday
        ):
            await self._regroup_once(server, monday)
        is_played = await self._was_played(server, monday) or await self._was_played(
            server, monday + 7
        )
        return days.begins(monday + 7, zone) if is_played else None

    async def _was_played(self, server: int, monday: Day) -> bool:
        table = ScoringWindow.around(monday, Unit.WEEK).table(server)
        return bool(await standings_store.page(self._db, table, 0, 1))

    async def _regroup_once(self, server: int, week: Day) -> None:
        async with self._db.exclusive("regrouping"):
            if await store.latest_week(self._db, server, week):
                return
            ended = await self._ended_week(server, week - 7)
            regrouping = await self._worker.run(None, regroup, ended)
            decided = DivisionWeek(server=server, week=week, tiers=regrouping.tiers)
            await self._save(decided, ended, regrouping)
        # A player in a zone that is ahead, or a quick one, may have begun the new week already.
        for player in await store.not_entered(self._db, server, week) if regrouping.tiers else ():
            async with self._db.transaction(player) as tx:
                await enter_where_due(self._clock, tx, player)

    async def _ended_week(self, server: int, week: Day) -> EndedWeek:
        window = ScoringWindow.around(week, Unit.WEEK)
        stored = await standings_store.whole_table(self._db, window.table(server))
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
