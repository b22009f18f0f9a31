import asyncio
import math
from collections.abc import AsyncIterator, Sequence
from weakref import WeakValueDictionary

from bot.features.daily.service.tries import Tries
from bot.features.puzzle import store as puzzles
from bot.features.standings import store
from bot.features.standings.model import EVERYONE, Leaderboard, ScoringWindow, Standing, Tab, Total
from bot.game.model import Player
from bot.game.service.members import Members
from bot.platform import rush
from bot.platform.database.sql import Database

PAGE = 10
_EXPORTED_AT_ONCE = 500


def _ranked(rows: Sequence[store.Listed], skipped: int, first_rank: int) -> list[Standing]:
    """The first may be level with some of those skipped."""
    ranked: list[Standing] = []
    for place, (player, name, total) in enumerate(rows, skipped + 1):
        level = ranked and ranked[-1].score == total.score
        rank = ranked[-1].rank if level else place if ranked else first_rank
        ranked.append(Standing(rank, player, name, total.score, total.perfect))
    return ranked


def _paging(page: int | None, players: int) -> tuple[int, int]:
    pages = max(1, math.ceil(players / PAGE))
    return page if page and page < pages else 0, pages  # the board shrank, or a new day began


class Leaderboards:
    def __init__(self, db: Database, tries: Tries, members: Members) -> None:
        self._db, self._tries, self._members = db, tries, members
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def leaderboard(self, player: Player, tab: Tab, page: int | None = 0) -> Leaderboard:
        """With no `page`, the one that the player is on."""
        # One at a time for each server, so that a crowd there holds up no other.
        turn = self._turns.setdefault(player.server or EVERYONE, asyncio.Lock())
        if turn.locked():
            rush.step_aside()
        async with turn:
            if tab is Tab.PUZZLES:
                return await self._by_rating(player, page)
            return await self._read(player, tab, page)

    async def _by_rating(self, player: Player, page: int | None) -> Leaderboard:
        hidden = (await self._members.join(player)).is_hidden
        empty = Leaderboard(Tab.PUZZLES, Tab.PUZZLES.window(0), 0, None, viewer_hidden=hidden)
        if player.server is None:
            rating = await puzzles.rating(self._db, player.id)
            above, level, below = await puzzles.settled_around(self._db, rating.points)
            place = Standing(above + 1, player.id, player.name, rating.points, 0)
            own = place if rating.settled else None
            return empty._replace(players=above + level + below, own=own, beaten=below)
        settled = await puzzles.settled_on(self._db, player.server)
        rows = _ranked([store.Listed(p, name, Total(n, 0, 0)) for p, name, n in settled], 0, 1)
        own = next((row for row in rows if row.player == player.id), None)
        page, pages = _paging(rows.index(own) // PAGE if own and page is None else page, len(rows))
        return empty._replace(
            players=len(rows),
            own=own,
            beaten=sum(row.score < own.score for row in rows) if own else 0,
            rows=tuple(rows[page * PAGE :][:PAGE]),
            page=page,
            pages=pages,
        )

    async def _read(self, player: Player, tab: Tab, page: int | None) -> Leaderboard:
        db, server = self._db, player.server or EVERYONE
        window = tab.window(await self._tries.today(player))
        hidden = (await self._members.join(player)).is_hidden
        total = await store.total_of(db, server, window, player.id)
        above, level, below = await store.counts(db, server, window, total.score if total else 0)
        players = above + level + below
        own = total and Standing(above + 1, player.id, player.name, total.score, total.perfect)
        if player.server is None:
            return Leaderboard(tab, window, players, own, below)
        if page is None and total:
            page = (above + await store.tied_ahead(db, server, window, total, player.id)) // PAGE
        page, pages = _paging(page, players)
        rows = tuple(await self._page(server, window, page * PAGE, PAGE))
        return Leaderboard(tab, window, players, own, below, rows, page, pages, hidden)

    async def _page(
        self, server: int, window: ScoringWindow, skip: int, size: int
    ) -> list[Standing]:
        rows, above = await store.page(self._db, server, window, skip, size), 0
        if rows and skip:
            above, *_ = await store.counts(self._db, server, window, rows[0].total.score)
        return _ranked(rows, skip, above + 1)

    async def everyone(
        self, admin: Player, most: int
    ) -> AsyncIterator[tuple[Standing, dict[Tab, int | None]]]:
        """A server's players in their all-time order, each with their score on every tab."""
        assert admin.server
        rush.step_aside()
        today = await self._tries.today(admin)
        windows = {tab: tab.window(today) for tab in Tab}
        for skip in range(0, most, _EXPORTED_AT_ONCE):
            rows = await self._page(admin.server, windows[Tab.ALL_TIME], skip, _EXPORTED_AT_ONCE)
            if not rows:
                return
            scores = await store.scores_of_some(self._db, admin.server, [r.player for r in rows])
            for row in rows:
                yield (
                    row,
                    {t: scores.get((row.player, w.unit, w.first)) for t, w in windows.items()},
                )
