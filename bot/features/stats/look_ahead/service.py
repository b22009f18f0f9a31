"""Keeping each player's estimate up to date, while the worker has nothing else to do."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.features.stats.look_ahead import store
from bot.features.stats.look_ahead.model import FEWEST_GAMES, MOST_GAMES, LookAhead, fit
from bot.game.kinds import STATS, Kind
from bot.game.model import Game
from bot.game.service.endings import Ending
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Sql
from bot.platform.worker import WorkerProcess

WORKING_OUT = "work out how far players look"  # the dispatcher's task
# A player's games are worked through once they have stopped playing, or when their stats are seen.
_QUIET = timedelta(minutes=2)


class LookAheads:
    """Estimates how far ahead players plan, from their unassisted face-up games."""

    def __init__(
        self, *, db: Database, worker: WorkerProcess, clock: Clock, kinds: Sequence[Kind]
    ) -> None:
        self._db = db
        self._worker = worker
        self._clock = clock
        self._kinds = [kind for kind in kinds if STATS in kind.counts_for]
        self._due_at: dict[int, datetime] = {}  # by player; a restart only puts the work off

    async def after_ending(self, tx: Sql, ending: Ending) -> None:
        self._due_at[ending.game.player] = due_at = self._clock() + _QUIET
        tx.wake(WORKING_OUT, due_at)

    async def _games(self, player: int) -> list[Game]:
        """The games to judge a player by, the oldest first. Empty if there are too few."""
        games = await store.latest_games(self._db, self._kinds, player, MOST_GAMES)
        return games[::-1] if len(games) >= FEWEST_GAMES else []

    async def of(self, player: int) -> LookAhead | None:
        """The estimate from the games worked through so far. None if they have too few games."""
        if not (games := await self._games(player)):
            return None
        fits = await store.fits(self._db, player)
        if any(game.id not in fits for game in games):
            self._due_at[player] = self._clock()
            self._db.wake(WORKING_OUT)
        return LookAhead.of([fits[game.id] for game in games if game.id in fits])

    async def _work_through(self, player: int) -> None:
        games = await self._games(player)
        fits = await store.fits(self._db, player) if games else {}
        for game in (game for game in games if game.id not in fits):
            found = await self._worker.run_when_idle(fit, game.played_line())
            async with self._db.transaction(player) as tx:
                await store.add(tx, player, game.id, found)
        if games and min(fits, default=games[0].id) < games[0].id:
            await store.forget_before(self._db, player, games[0].id)

    async def work_through_due(self) -> datetime | None:
        for player in [each for each, due in self._due_at.items() if due <= self._clock()]:
            del self._due_at[player]
            await self._work_through(player)
        return min(self._due_at.values(), default=None)
