"""Deciding a server's divisions each week, placing newcomers, and reading the tables."""

from dataclasses import dataclass
from statistics import mean

from bot.features.daily import store as daily_store
from bot.features.standings import store as standings_store
from bot.features.standings.division import model, store
from bot.features.standings.model import (
    BEST_OF_WEEK,
    PAGE,
    Leaderboard,
    ScoringWindow,
    Tab,
    Unit,
    existing_page,
    page_count,
)
from bot.game.days import Day, begins, monday_of
from bot.game.model import Player
from bot.game.ranking import shared_ranks
from bot.game.service.endings import Ending
from bot.game.service.members import Members
from bot.game.store import servers
from bot.platform.database.sql import Database, Sql
from bot.platform.worker import WorkerProcess


async def _tier_for(tx: Sql, week: model.DivisionWeek, player: int) -> int:
    """The tier that they last earned, or else the one that suits their results, or the lowest."""
    if earlier := await store.latest_entry(tx, week.server, player, week.week):
        return min(earlier.earned_tier, week.tiers - 1)
    latest = (await daily_store.results_of(tx, player))[-7:]
    best = sorted((result.score for result in latest), reverse=True)[:BEST_OF_WEEK]
    if not best:
        return 0
    likely_total = mean(best) * BEST_OF_WEEK
    typical = await store.typical_totals(tx, week)
    return min(sorted(typical), key=lambda tier: abs(typical[tier] - likely_total), default=0)


async def enter_where_due(tx: Sql, player: int) -> None:
    """Give a player a division on each server whose week they have begun. `tx` holds their lock."""
    for week in await store.weeks_to_enter(tx, player):
        await store.enter(tx, week, await _tier_for(tx, week, player), player)


async def after_beginning(tx: Sql, player: Player, _: Day) -> None:
    await enter_where_due(tx, player.id)


async def after_ending(tx: Sql, ending: Ending) -> None:
    """This places a player whose try began at the very moment of the regrouping."""
    await enter_where_due(tx, ending.game.player)


# Rows are written in small batches, so that a move never waits long behind them.
_WRITTEN_AT_ONCE = 100


@dataclass
class Regrouper:
    """Ends a server's week and begins its next.

    Nothing of the new week is read until its row in `division_weeks` exists, and that is written
    last. So a regrouping that was cut short is simply done again.
    """

    _db: Database
    _worker: WorkerProcess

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
            and (await standings_store.counts(self._db, table)).total <= model.BEGIN_ABOVE
        ):
            return
        async with self._db.exclusive("regrouping"):
            latest = await store.latest_week(self._db, server)
            if latest and latest.week > week:
                return
            await store.clear_week(self._db, server, week + 7)
            ended = model.EndedWeek(
                totals=await standings_store.scores_in_order(self._db, table),
                tables=await store.all_tables(self._db, server, week),
                earlier_tiers=await store.earlier_tiers(self._db, server, week),
                tiers=latest.tiers if latest else 0,
            )
            regrouping = await self._worker.run(None, model.regroup, ended)
            await self._save(
                model.DivisionWeek(server=server, week=week + 7, tiers=regrouping.tiers), regrouping
            )

    async def _save(self, week: model.DivisionWeek, regrouping: model.Regrouping) -> None:
        for start in range(0, len(regrouping.results), _WRITTEN_AT_ONCE):
            some = regrouping.results[start : start + _WRITTEN_AT_ONCE]
            async with self._db.transaction() as tx:
                await store.save_results(tx, week.server, week.week - 7, some)
        for division in regrouping.divisions:
            async with self._db.transaction() as tx:
                await store.add_division(tx, week, division)
        async with self._db.transaction(week.server) as tx:
            await store.add_week(tx, week)


@dataclass
class Divisions:
    """Reads a server's divisions."""

    _db: Database
    _members: Members

    async def _week(self, player: Player) -> model.DivisionWeek | None:
        return await store.latest_week(self._db, player.server) if player.server else None

    async def _entry(self, week: model.DivisionWeek, player: Player) -> model.Entry | None:
        return await store.shown_entry(self._db, week.server, week.week, player.id)

    async def has_division(self, player: Player) -> bool:
        week = await self._week(player)
        return week is not None and await self._entry(week, player) is not None

    async def table(self, player: Player, page: int | None) -> model.DivisionTable | None:
        """A page of the player's division. With None for `page`, it is the one that they are on."""
        week = await self._week(player)
        if not (week and week.tiers):
            return None
        await self._members.join(player)
        if not (entry := await self._entry(week, player)):
            return None
        table = await store.table(self._db, week, entry.division)
        totals = [row.score for row in table]
        rows = [row.standing(rank) for row, rank in zip(table, shared_ranks(totals), strict=True)]
        own_index = next((at for at, row in enumerate(rows) if row.player == player.id), None)
        if own_index is None:  # they were hidden a moment ago
            return None
        page = existing_page(own_index // PAGE if page is None else page, len(rows))
        board = Leaderboard(
            tab=Tab.DIVISION,
            window=Tab.DIVISION.window(week.week),
            players=len(rows),
            own=rows[own_index],
            rows=tuple(rows[page * PAGE :][:PAGE]),
            page=page,
            pages=page_count(len(rows)),
        )
        moves = model.Moves.of(totals, entry.division.tier, week.tiers)
        return model.DivisionTable(
            division=entry.division,
            moves=moves,
            board=board,
            own_index=own_index,
            points_needed=moves.points_needed(totals, own_index),
            ends_at=begins(week.week + 7, (await servers.load(self._db, week.server)).zone),
        )

    async def table_after(self, player: Player, day: Day) -> model.DivisionTable | None:
        """The player's division, if their try at that date counts for its week."""
        table = await self.table(player, None)
        return table if table and table.board.window == Tab.DIVISION.window(day) else None

    async def last_week(self, player: Player, day: Day) -> model.LastWeek | None:
        """How the week before `day` ended, if this is the player's first daily here since."""
        week = await self._week(player)
        if week is None or week.week != monday_of(day):
            return None
        ended = await store.shown_entry(self._db, week.server, week.week - 7, player.id)
        if ended is None or ended.final_rank is None or ended.told_on not in (None, day):
            return None
        if ended.told_on is None:
            await store.mark_told(self._db, week.server, ended, day)
        return model.LastWeek(
            tier=ended.division.tier,
            rank=ended.final_rank,
            new_tier=ended.earned_tier,
            is_paused=not week.tiers,
        )

    async def winners(self, server: int | None, week: Day, page: int) -> model.WinnersPage:
        """A page of the winners of a week, as they stood when it ended."""
        if server is None or not await store.has_ended(self._db, server, week):
            raise model.WinnersGone
        count = await store.count_divisions(self._db, server, week)
        page = existing_page(page, count)
        winners = await store.winners(self._db, server, week, page * PAGE, PAGE)
        return model.WinnersPage(week=week, winners=winners, page=page, pages=page_count(count))
