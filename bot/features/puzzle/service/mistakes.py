"""The positions at which a player lost their own games."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.engine.rules import Line
from bot.features.puzzle import model, store
from bot.features.puzzle.service.attempts import Attempts, reopen
from bot.features.puzzle.service.solving import lead_ins
from bot.game.model import Game
from bot.game.service.games import Games
from bot.game.service.help import Help
from bot.game.store import games as game_store
from bot.platform.database.sql import Database
from bot.platform.worker import WorkerProcess

LATEST_LOSSES = 200
_AT_ONCE = 10  # each game takes the worker about 10 ms


def _attempt_at(game: Game, lead_in: Line) -> model.Attempt:
    return model.Attempt(
        player=game.player, puzzle=0, game=game.id, deal=game.deal, wrap=game.wrap, lead_in=lead_in
    )


@dataclass
class Mistakes:
    """Serves the position before a player's own losing move as an unrated puzzle."""

    _db: Database
    _worker: WorkerProcess
    _games: Games
    _attempts: Attempts
    _help: Help

    async def _new(
        self, player: int, known: Sequence[model.Attempt], after: int
    ) -> model.Attempt | None:
        """An attempt at the latest mistake not yet served, in a game newer than `after`."""
        served = {attempt.game for attempt in known}
        positions = {(attempt.deal, attempt.wrap, attempt.lead_in) for attempt in known}
        losses = await game_store.winnable_losses(
            self._db, self._games.kinds_in_stats, player, LATEST_LOSSES
        )
        losses = [game for game in losses if game.id > after and game.id not in served]
        for at in range(0, len(losses), _AT_ONCE):
            some = losses[at : at + _AT_ONCE]
            lines = [game.played_line() for game in some]
            found = await self._worker.run(player, lead_ins, lines)
            for game, line in zip(some, found, strict=True):
                if line is not None and (game.deal, game.wrap, line) not in positions:
                    return _attempt_at(game, line)
        return None

    async def _open(self, wanted: model.Attempt) -> model.PuzzleBoard:
        async with self._db.transaction(wanted.player) as tx:
            attempt = await reopen(tx, wanted.player, wanted.key)
            if attempt is None:
                attempt = wanted
                await store.add(tx, attempt)
            await self._help.give(tx, wanted.player, attempt.deal)
        return await self._attempts.show(attempt)

    async def _choose(self, player: int, except_game: int = 0) -> model.Attempt | None:
        """The newest unanswered mistake, or else the least tried of the missed and skipped."""
        known = await store.mistakes(self._db, player)
        left = [
            each
            for each in known
            if (each.state is not model.AttemptState.SOLVED or each.rescues)
            and each.game != except_game
        ]
        is_open = (
            each for each in left if each.state is model.AttemptState.OPEN and not each.skipped
        )
        newest_open = next(is_open, None)
        new = await self._new(player, known, after=newest_open.game if newest_open else 0)
        return new or newest_open or min(left, key=lambda each: each.revision, default=None)

    async def next(self, player: int) -> model.PuzzleBoard:
        if wanted := await self._choose(player):
            return await self._open(wanted)
        raise model.NoMistakes

    async def of_game(self, lost: Game) -> model.PuzzleBoard:
        """That game's mistake, or else the next."""
        (line,) = await self._worker.run(lost.player, lead_ins, [lost.played_line()])
        if line is None or not lost.outcome:
            return await self.next(lost.player)
        return await self._open(_attempt_at(lost, line))

    async def skip(self, player: int, game: int) -> model.PuzzleBoard:
        """Put a mistake off until the others have been tried, and serve the next."""
        attempt = await self._attempts.load(player, model.AttemptKey(game=game))
        wanted = await self._choose(player, except_game=game)
        if wanted is None:
            raise model.NoOtherMistake
        if not attempt.skipped:
            await store.save(
                self._db, replace(attempt, skipped=True, revision=attempt.revision + 1)
            )
        return await self._open(wanted)
