"""The positions at which a player lost their own games."""

from collections.abc import Sequence

from bot.features.puzzle import store
from bot.features.puzzle.model import Attempt, AttemptState, NoMistakes, PuzzleBoard
from bot.features.puzzle.service.attempts import Attempts, reopen
from bot.features.puzzle.service.solving import lead_ins
from bot.game.kinds import STATS, Kind
from bot.game.store import games as game_store
from bot.platform.clock import Clock
from bot.platform.database.sql import Database
from bot.platform.worker import WorkerProcess

LATEST_LOSSES = 200
_AT_ONCE = 10  # each game takes the worker about 10 ms


class Mistakes:
    """Serves the position before a player's own losing move as an unrated puzzle."""

    def __init__(
        self,
        *,
        db: Database,
        worker: WorkerProcess,
        clock: Clock,
        kinds: Sequence[Kind],
        attempts: Attempts,
    ) -> None:
        self._db = db
        self._worker = worker
        self._clock = clock
        self._attempts = attempts
        self._own_kinds = [kind for kind in kinds if STATS in kind.counts_for]

    async def _new(self, player: int, known: Sequence[Attempt]) -> Attempt | None:
        """An attempt at the latest mistake that has not been served, if there is one."""
        served = {attempt.game for attempt in known}
        now = self._clock()
        positions = {(attempt.deal, attempt.wrap, attempt.lead_in) for attempt in known}
        losses = await game_store.winnable_losses(self._db, self._own_kinds, player, LATEST_LOSSES)
        losses = [game for game in losses if game.id not in served and not game.sealed_until(now)]
        for at in range(0, len(losses), _AT_ONCE):
            some = losses[at : at + _AT_ONCE]
            lines = [game.played_line() for game in some]
            found = await self._worker.run(player, lead_ins, lines)
            for game, line in zip(some, found, strict=True):
                if line is not None and (game.deal, game.wrap, line) not in positions:
                    return Attempt(
                        player=player,
                        puzzle=0,
                        game=game.id,
                        deal=game.deal,
                        wrap=game.wrap,
                        lead_in=line,
                    )
        return None

    async def next(self, player: int) -> PuzzleBoard:
        """The mistake that is open, or else a new one, or else the least tried of those missed."""
        known = await store.mistakes(self._db, player)
        still_open = [attempt for attempt in known if attempt.state is AttemptState.OPEN]
        failed = [attempt for attempt in known if attempt.state is AttemptState.FAILED]
        wanted = still_open[0] if still_open else await self._new(player, known)
        wanted = wanted or min(failed, key=lambda attempt: attempt.revision, default=None)
        if wanted is None:
            raise NoMistakes
        async with self._db.transaction(player) as tx:
            attempt = await reopen(tx, player, wanted.key)
            if attempt is None:
                attempt = wanted
                await store.add(tx, attempt)
            await game_store.mark_open_games_assisted(tx, player, attempt.deal)
        return await self._attempts.show(attempt)
