"""Keeping a player's totals true.

They are worked out afresh from the tries, so they cannot drift.
"""

from collections.abc import Iterable, Sequence

from bot.features.daily import store as daily_store
from bot.features.daily.model import TryResult
from bot.features.puzzle import store as puzzle_store
from bot.features.standings import store
from bot.features.standings.model import (
    END_OF_WEEK,
    EVERYONE,
    RATINGS,
    ScoringWindow,
    Total,
    TotalKey,
    Unit,
)
from bot.game.days import ZoneHistory
from bot.game.service.endings import Ending
from bot.game.store import servers
from bot.platform import timers
from bot.platform.database.sql import Sql

# How many days back a table can still be asked for, from any time zone.
_SHOWN_FOR = {Unit.DAY: 3, Unit.WEEK: 16, Unit.MONTH: 64}


def counted(scores: Sequence[TryResult], history: ZoneHistory) -> list[TryResult]:
    """Those of a player's results that count on a server with this history of time zones."""
    return [each for each in scores if history.counts(each.day, each.began_at)]


def _windows(scores: Sequence[TryResult]) -> set[ScoringWindow]:
    """The periods that hold any of these results and that a leaderboard can still show."""
    if not scores:
        return set()
    latest = scores[-1].day
    windows = {ScoringWindow.around(latest, Unit.ALL_TIME)}
    for unit, back in _SHOWN_FOR.items():
        windows |= {ScoringWindow.around(s.day, unit) for s in scores if s.day >= latest - back}
    return windows


async def _ratings(tx: Sql, player: int, shown_on: Iterable[int]) -> dict[TotalKey, Total]:
    """The player's rows in the tables of puzzle ratings. They have none until theirs settles."""
    rating = await puzzle_store.rating(tx, player)
    if not rating.settled:
        return {}
    total = Total(score=rating.points, perfect=0, finished=0)
    return {TotalKey.of_ratings(server): total for server in (EVERYONE, *shown_on)}


class Totals:
    """Rewrites a player's stored totals whenever their results or their servers change."""

    async def refresh(self, tx: Sql, player: int) -> None:
        """Work out all of a player's totals again. `tx` must hold the player's lock."""
        scores = await daily_store.results_of(tx, player)
        windows = _windows(scores)
        shown = await servers.where_shown(tx, player)
        places = {EVERYONE: scores} | {s: counted(scores, history) for s, history in shown.items()}
        wanted: dict[TotalKey, Total] = {
            window.table(server): total
            for server, there in places.items()
            for window in windows
            if (total := Total.of(there, window))
        }
        await store.replace_totals(tx, player, wanted | await _ratings(tx, player, shown))
        if scores:  # the job itself finds out when the week ends
            await timers.schedule(tx, END_OF_WEEK, dict.fromkeys(shown))

    async def after_rating(self, tx: Sql, player: int) -> None:
        wanted = await _ratings(tx, player, await servers.where_shown(tx, player))
        await store.replace_totals(tx, player, wanted, only=RATINGS)

    async def after_ending(self, tx: Sql, ending: Ending) -> None:
        await self.refresh(tx, ending.game.player)

    async def before_erasing(self, tx: Sql, player: int) -> None:
        await store.replace_totals(tx, player, {})
