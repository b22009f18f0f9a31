"""What players see of divisions: their table, how last week ended, and who won."""

from bot.features.standings.division import store
from bot.features.standings.division.model import (
    DivisionTable,
    DivisionWeek,
    Entry,
    LastWeek,
    Moves,
    WinnersGone,
    WinnersPage,
)
from bot.features.standings.model import (
    PAGE,
    Leaderboard,
    Tab,
    existing_page,
    page_count,
)
from bot.game.days import Day, begins, monday_of
from bot.game.model import Player
from bot.game.ranking import shared_ranks
from bot.game.service.members import Members
from bot.game.store import servers
from bot.platform.database.sql import Database


class Divisions:
    """Reads a server's divisions."""

    def __init__(self, db: Database, members: Members) -> None:
        self._db = db
        self._members = members

    async def _week(self, player: Player) -> DivisionWeek | None:
        return await store.latest_week(self._db, player.server) if player.server else None

    async def _entry(self, week: DivisionWeek, player: Player) -> Entry | None:
        return await store.shown_entry(self._db, week.server, week.week, player.id)

    async def has_division(self, player: Player) -> bool:
        week = await self._week(player)
        return week is not None and await self._entry(week, player) is not None

    async def table(self, player: Player, page: int | None) -> DivisionTable | None:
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
        moves = Moves.of(totals, entry.division.tier, week.tiers)
        return DivisionTable(
            division=entry.division,
            moves=moves,
            board=board,
            own_index=own_index,
            points_needed=moves.points_needed(totals, own_index),
            ends_at=begins(week.week + 7, (await servers.load(self._db, week.server)).zone),
        )

    async def table_after(self, player: Player, day: Day) -> DivisionTable | None:
        """The player's division, if their try at that date counts for its week."""
        table = await self.table(player, None)
        return table if table and table.board.window == Tab.DIVISION.window(day) else None

    async def last_week(self, player: Player, day: Day) -> LastWeek | None:
        """How the week before `day` ended, if this is the player's first daily here since."""
        week = await self._week(player)
        if week is None or week.week != monday_of(day):
            return None
        ended = await store.shown_entry(self._db, week.server, week.week - 7, player.id)
        if ended is None or ended.final_rank is None or ended.told_on not in (None, day):
            return None
        if ended.told_on is None:
            await store.mark_told(self._db, week.server, ended, day)
        return LastWeek(
            tier=ended.division.tier,
            rank=ended.final_rank,
            new_tier=ended.earned_tier,
            is_paused=not week.tiers,
        )

    async def winners(self, server: int | None, week: Day, page: int) -> WinnersPage:
        """A page of the winners of a week, as they stood when it ended."""
        if server is None or not await store.has_ended(self._db, server, week):
            raise WinnersGone
        count = await store.count_divisions(self._db, server, week)
        page = existing_page(page, count)
        winners = await store.winners(self._db, server, week, page * PAGE, PAGE)
        return WinnersPage(week=week, winners=winners, page=page, pages=page_count(count))
