"""The leaderboard, and a player's own statistics."""

import math
from enum import IntEnum
from typing import NamedTuple

from bot.service import calendar
from bot.service.calendar import Day
from bot.service.streaks import Streak, Streaks
from bot.service.table import Table
from bot.service.values import Player
from bot.store import dailies, games, servers, standings
from bot.store.dailies import Try
from bot.store.games import Record
from bot.store.standings import Span, Standing, Stretch

PAGE = 10
PICTURED_WEEKS = 5


class Period(IntEnum):
    """The numbers are in posted custom ids."""

    TODAY = 0
    YESTERDAY = 1
    WEEK = 2
    MONTH = 3
    ALL_TIME = 4


_SPANS = {Period.WEEK: Span.WEEK, Period.MONTH: Span.MONTH, Period.ALL_TIME: Span.ALL}


class Leaderboard(NamedTuple):
    period: Period
    stretch: Stretch
    players: int
    own: Standing | None
    rows: tuple[Standing, ...] | None = None  # None outside a server, where no names are shown
    page: int = 0
    pages: int = 1
    viewer_hidden: bool = False


class Stats(NamedTuple):
    records: list[Record]
    streak: Streak
    first_day: Day  # a Monday
    today: Day
    tries: list[Try]


class Standings:
    def __init__(self, table: Table, streaks: Streaks) -> None:
        self._table, self._db, self._streaks = table, table.db, streaks

    async def leaderboard(self, player: Player, period: Period, page: int = 0) -> Leaderboard:
        day = await self._table.today(player) - (period is Period.YESTERDAY)
        stretch = calendar.stretch(_SPANS.get(period, Span.DAY), day)
        if player.server is None:
            own, players = await standings.among_everyone(self._db, stretch, player.id)
            return Leaderboard(period, stretch, players, own)
        await servers.join(self._db, player.server, player.id, player.name)
        rows, own, players = await standings.page(
            self._db, player.server, stretch, player.id, page * PAGE, PAGE
        )
        if page and not rows:  # the board shrank, or a new day began
            return await self.leaderboard(player, period)
        hidden = own is None and player.id in await servers.hidden(self._db, player.server)
        pages = max(1, math.ceil(players / PAGE))
        return Leaderboard(period, stretch, players, own, tuple(rows), page, pages, hidden)

    async def stats(self, viewer: Player, player: int) -> Stats:
        today = await self._table.today(viewer)
        first = calendar.stretch(Span.WEEK, today).first - 7 * (PICTURED_WEEKS - 1)
        return Stats(
            await games.records(self._db, player),
            await self._streaks.of_player(player, viewer.server),
            first,
            today,
            await dailies.tries_since(self._db, player, first),
        )
