"""Reading pages of the leaderboard."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, field, replace

from bot.features.daily import store as daily_store
from bot.features.daily.model import day_of
from bot.features.daily.service.tries import Tries
from bot.features.standings import leavers, model, store
from bot.features.standings.division import store as division_store
from bot.features.standings.settled import store as settled_store
from bot.features.standings.settled.model import HallOfFame, Honours, LateTry, most_titled
from bot.game import days
from bot.game.days import SETTLED_AFTER, Day
from bot.game.ids import seconds_of
from bot.game.model import Board, Player
from bot.game.ranking import shared_ranks
from bot.game.service.members import Members
from bot.game.store import servers
from bot.platform import admission
from bot.platform.clock import Clock, unix_seconds
from bot.platform.database.sql import Database
from bot.platform.locks import KeyedLocks

_EXPORTED_AT_ONCE = 500


@dataclass
class Leaderboards:
    """The tables of a server, or in a DM the viewer's place among everyone."""

    _db: Database
    _clock: Clock
    _tries: Tries
    _members: Members
    _server_locks: KeyedLocks = field(default_factory=KeyedLocks)

    async def leaderboard(
        self, player: Player, tab: model.Tab, page: int | None = 0
    ) -> model.Leaderboard:
        """One page of a table. With None for `page`, it is the page that the player is on."""
        return await self._board(player, tab, tab.window(await self._tries.today(player)), page)

    async def of_day(self, player: Player, day: Day, page: int | None = 0) -> model.Leaderboard:
        """A page of that date's table, or of today's if that one is no longer kept."""
        today = await self._tries.today(player)
        tab = {today: model.Tab.TODAY, today - 1: model.Tab.YESTERDAY}.get(day)
        if tab is None and (
            player.server is None or await settled_store.is_forgotten(self._db, player.server, day)
        ):
            return await self.leaderboard(player, model.Tab.TODAY)
        return await self._board(player, tab, model.ScoringWindow.around(day, model.Unit.DAY), page)

    async def _board(
        self,
        player: Player,
        tab: model.Tab | None,
        window: model.ScoringWindow | None,
        page: int | None,
    ) -> model.Leaderboard:
        server = player.server or model.EVERYONE
        table = window.table(server) if window else model.TotalKey.of_ratings(server)
        # A server's requests go one at a time, so that a crowd there holds up no other server.
        lock = self._server_locks[player.server]
        if lock.locked():
            admission.release_slot()
        async with lock:
            hidden = (await self._members.join(player)).is_hidden
            empty = model.Leaderboard(
                tab=tab, window=window, players=0, own=None, viewer_hidden=hidden
            )
            board = await self._with_totals(empty, table, player, page)
        if not (board.own or hidden):
            invites = tab is model.Tab.PUZZLES or (
                tab is model.Tab.TODAY and await self._tries.is_unplayed(player)
            )
            board = replace(board, invites=invites)
        if tab in (model.Tab.LAST_WEEK, model.Tab.LAST_MONTH):
            title = await settled_store.title_of(self._db, table)
            return replace(board, champions=frozenset(title.champions if title else ()))
        await self.check_for_leavers(player, board)
        if window and window.unit is model.Unit.DAY and board.rows:
            shown = [player.id, *(row.player for row in board.rows)]
            cleared = await daily_store.who_cleared(self._db, window.first, shown)
            return replace(board, cleared=frozenset(cleared))
        return board

    async def check_for_leavers(self, viewer: Player, board: model.Leaderboard) -> None:
        if viewer.server:
            others = [row.player for row in board.rows or () if row.player != viewer.id]
            await leavers.after_showing(self._db, viewer.server, others, self._clock())

    async def hall_of_fame(self, server: int, page: int | None) -> HallOfFame:
        titles = await settled_store.titles_on(self._db, server)
        page = model.existing_page(page, len(titles))
        return HallOfFame(
            titles=titles[page * model.PAGE :][: model.PAGE],
            most_titled=most_titled(titles),
            today=days.today(self._clock(), (await servers.load(self._db, server)).zone),
            page=page,
            pages=model.page_count(len(titles)),
        )

    async def honours(self, player: int, server: int | None) -> Honours:
        """What a player has won on one server, or with None on all."""
        titles = await settled_store.titles_won_by(self._db, player, server)
        weeks = sum(title.window.unit is model.Unit.WEEK for title in titles)
        return Honours(
            weeks=weeks,
            months=len(titles) - weeks,
            highest_tier=await division_store.highest_tier(self._db, player, server),
        )

    async def late_try(self, player: Player, board: Board) -> LateTry | None:
        """How a try counts here, if its day was settled before it ended."""
        age = unix_seconds(self._clock) - seconds_of(board.game)
        # This spares an ordinary move a query.
        is_in_time = not (board.opening or board.outcome) and age < SETTLED_AFTER.total_seconds()
        if player.server is None or is_in_time:
            return None
        return await settled_store.find_late_try(self._db, player.server, player.id, day_of(board))

    async def place_on(self, player: Player, day: Day) -> model.DayPlace | None:
        """None if the player's try is not in that date's table here."""
        table = model.ScoringWindow.around(day, model.Unit.DAY).table(
            player.server or model.EVERYONE
        )
        total = await store.total_of(self._db, table, player.id)
        if total is None:
            return None
        placing = await store.counts(self._db, table, total.score)
        return model.DayPlace(placing=placing, on_server=player.server is not None)

    async def _with_totals(
        self, empty: model.Leaderboard, table: model.TotalKey, player: Player, page: int | None
    ) -> model.Leaderboard:
        total = await store.total_of(self._db, table, player.id)
        placing = await store.counts(self._db, table, total.score if total else 0)
        board = replace(empty, players=placing.total, beaten=placing.below)
        if total:
            own = model.PlayerTotal(player=player.id, name=player.name, total=total)
            board = replace(board, own=own.standing(placing.rank))
        if player.server is None:
            return board
        if total and page is None:
            tied_ahead = await store.tied_ahead(self._db, table, total, player.id)
            page = (placing.above + tied_ahead) // model.PAGE
        page = model.existing_page(page, placing.total)
        near = None
        if total and page:
            near = await store.bookmark_above(self._db, table, total.score, placing.above)
        rows = await self._page(table, page * model.PAGE, model.PAGE, near)
        return replace(board, rows=tuple(rows), page=page, pages=model.page_count(placing.total))

    async def _page(
        self, table: model.TotalKey, skip: int, size: int, near: model.Bookmark | None = None
    ) -> list[model.Standing]:
        rows = await store.page(self._db, table, skip, size, near=near)
        first_rank = 1
        if rows and skip:
            first = rows[0]
            tied_ahead = await store.tied_ahead(self._db, table, first.total, first.player)
            first_rank = skip + 1 - tied_ahead
        ranks = shared_ranks([row.total.score for row in rows], skip, first_rank)
        return [row.standing(rank) for row, rank in zip(rows, ranks, strict=True)]

    async def everyone(self, admin: Player, most: int) -> AsyncIterator[model.ExportedStanding]:
        """A server's players in their all-time order, each with their score on every tab."""
        assert admin.server
        admission.release_slot()
        today = await self._tries.today(admin)
        keys = {tab: tab.table(admin.server, today) for tab in model.Tab if tab.window(today)}
        for skip in range(0, most, _EXPORTED_AT_ONCE):
            rows = await self._page(keys[model.Tab.ALL_TIME], skip, _EXPORTED_AT_ONCE)
            if not rows:
                return
            totals = await store.scores_of(self._db, admin.server, [row.player for row in rows])
            for row in rows:
                scores = {tab: totals[row.player].get(key) for tab, key in keys.items()}
                yield model.ExportedStanding(all_time=row, scores=scores)
