"""The positions at which a player lost their own games."""

from collections.abc import Sequence

from bot.features.puzzle import store
from bot.features.puzzle.model import Attempt, NoMistakes, Showing, State
from bot.features.puzzle.service.attempts import Attempts, from_the_start
from bot.features.puzzle.service.solving import lead_ins
from bot.game.kinds import STATS, Kind
from bot.game.store import games
from bot.platform.clock import Clock
from bot.platform.database.sql import Database
from bot.platform.helper import Helper

LATEST_LOSSES = 200
_AT_ONCE = 10  # each takes the helper about 10 ms


class Mistakes:
    def __init__(
        self, db: Database, helper: Helper, clock: Clock, kinds: Sequence[Kind], attempts: Attempts
    ) -> None:
        self._db, self._helper, self._clock, self._attempts = db, helper, clock, attempts
        self._own_kinds = [kind for kind in kinds if STATS in kind.counts_for]

    async def _new(self, player: int, known: Sequence[Attempt]) -> Attempt | None:
        served, now = {attempt.game for attempt in known}, self._clock()
        positions = {(attempt.deal, attempt.wrap, attempt.lead_in) for attempt in known}
        losses = await games.winnable_losses(self._db, self._own_kinds, player, LATEST_LOSSES)
        losses = [game for game in losses if game.id not in served and not game.sealed_until(now)]
        for at in range(0, len(losses), _AT_ONCE):
            some = losses[at : at + _AT_ONCE]
            lines = [(game.deal, game.wrap, game.moves) for game in some]
            found = await self._helper.queued(player, lead_ins, lines)
            for game, line in zip(some, found, strict=True):
                if line is not None and (game.deal, game.wrap, line) not in positions:
                    return Attempt(player, 0, game.id, game.deal, game.wrap, line)
        return None

    async def next(self, player: int) -> Showing:
        """One that is open, else the latest not yet served, else one that was failed again."""
        known = await store.mistakes(self._db, player)
        failed = [attempt for attempt in known if attempt.state is State.FAILED]
        wanted = next((attempt for attempt in known if attempt.state is State.OPEN), None)
        wanted = wanted or await self._new(player, known)
        if not (wanted := wanted or min(failed, key=lambda a: a.revision, default=None)):
            raise NoMistakes
        async with self._db.transaction(player) as tx:
            if (attempt := await store.load(tx, player, wanted.source)) is None:
                await store.add(tx, attempt := wanted)
            elif attempt.state is not State.OPEN:
                await store.save(tx, attempt := from_the_start(attempt))
            await games.mark_helped(tx, player, attempt.deal)
        return await self._attempts.show(attempt)
