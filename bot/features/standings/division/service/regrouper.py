"""Deciding each server's divisions once, when its week is settled."""

from bot.features.standings import store as standings_store
from bot.features.standings.division import store
from bot.features.standings.division.model import BEGIN_ABOVE, DivisionWeek, EndedWeek, Regrouping
from bot.features.standings.division.service.grouping import regroup
from bot.features.standings.division.service.newcomers import enter_where_due
from bot.features.standings.model import ScoringWindow, Unit
from bot.game.days import Day
from bot.platform.database.sql import Database
from bot.platform.worker import WorkerProcess

# Rows are written in small batches, so that a move never waits long behind them.
_WRITTEN_AT_ONCE = 100


class Regrouper:
    """Ends a server's week and begins its next.

    Nothing of the new week is read until its row in `division_weeks` exists, and that is written
    last. So a regrouping that was cut short is simply done again.
    """

    def __init__(self, db: Database, worker: WorkerProcess) -> None:
        self._db = db
        self._worker = worker

    async def carry_over(self, server: int, monday: Day) -> Day | None:
        """Divisions in whose week nobody played, as in an outage, go on as they are in this one.

        Returns the week of the divisions that are running, if any are.
        """
        latest = await store.latest_week(self._db, server)
        if latest is None or not latest.tiers:
            return None
        if latest.week < monday:
            async with self._db.transaction(server, long_running=True) as tx:
                await store.move_week(tx, latest, monday)
                for player in sorted(await store.not_entered(tx, server, monday)):
                    await tx.lock(player)
                    await enter_where_due(tx, player)
        return max(latest.week, monday)

    async def end_week(self, server: int, week: Day) -> None:
        """End a week that was played, and place those who have already begun the next."""
        await self._regroup(server, week)
        for player in await store.not_entered(self._db, server, week + 7):
            async with self._db.transaction(player) as tx:
                await enter_where_due(tx, player)

    async def _regroup(self, server: int, week: Day) -> None:
        table = ScoringWindow.around(week, Unit.WEEK).table(server)
        had_divisions = await self.carry_over(server, week) is not None
        if (
            not had_divisions
            and (await standings_store.counts(self._db, table)).total <= BEGIN_ABOVE
        ):
            return
        async with self._db.exclusive("regrouping"):
            latest = await store.latest_week(self._db, server)
            if latest and latest.week > week:
                return
            await store.clear_week(self._db, server, week + 7)
            ended = EndedWeek(
                totals=await standings_store.scores_in_order(self._db, table),
                tables=await store.all_tables(self._db, server, week),
                earlier_tiers=await store.earlier_tiers(self._db, server, week),
                tiers=latest.tiers if latest else 0,
            )
            regrouping = await self._worker.run(None, regroup, ended)
            await self._save(
                DivisionWeek(server=server, week=week + 7, tiers=regrouping.tiers), regrouping
            )

    async def _save(self, week: DivisionWeek, regrouping: Regrouping) -> None:
        for start in range(0, len(regrouping.results), _WRITTEN_AT_ONCE):
            some = regrouping.results[start : start + _WRITTEN_AT_ONCE]
            async with self._db.transaction() as tx:
                await store.save_results(tx, week.server, week.week - 7, some)
        for division in regrouping.divisions:
            async with self._db.transaction() as tx:
                await store.add_division(tx, week, division)
        async with self._db.transaction(week.server) as tx:
            await store.add_week(tx, week)
