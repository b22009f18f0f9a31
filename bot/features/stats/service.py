"""Gathering a player's stats from the features that keep them."""

from collections.abc import Sequence

from bot.features.daily import store as daily_store
from bot.features.daily.service.streaks import Streaks
from bot.features.daily.service.tries import Tries
from bot.features.puzzle.service.puzzles import Puzzles
from bot.features.race import store as race_store
from bot.features.stats import store
from bot.features.stats.model import Stats
from bot.game.kinds import STATS, Kind
from bot.game.model import Player
from bot.platform.database.sql import Database

PLOTTED_DAYS = 30


class PlayerStats:
    """Looks up any player's stats."""

    def __init__(
        self,
        *,
        db: Database,
        kinds: Sequence[Kind],
        tries: Tries,
        streaks: Streaks,
        puzzles: Puzzles,
    ) -> None:
        self._db = db
        self._counted_kinds = [kind for kind in kinds if STATS in kind.counts_for]
        self._tries = tries
        self._streaks = streaks
        self._puzzles = puzzles

    async def of(self, player: int, viewer: Player) -> Stats:
        """A player's stats, with dates as they are where the viewer is."""
        today = await self._tries.today(viewer)
        plotted = range(today - PLOTTED_DAYS + 1, today + 1)
        tries = await daily_store.results_of(self._db, player)
        recent = [tried for tried in tries if tried.day in plotted]
        return Stats(
            totals=await store.mode_totals(self._db, self._counted_kinds, player),
            streak=await self._streaks.of_player(player, viewer.server),
            days=plotted,
            dailies=await daily_store.with_best_scores(self._db, recent),
            puzzles=await self._puzzles.record(player),
            races=await race_store.record(self._db, player),
        )
