"""The end of a game, saved in one transaction with all that it counts for."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from bot.engine.rules import Position
from bot.engine.solver import Solution
from bot.game.kinds import ResultCategory
from bot.game.model import Game, Outcome
from bot.game.store import games as game_store
from bot.platform.database.sql import Database, Sql


@dataclass(frozen=True, kw_only=True)
class Ending:
    """A game that has just ended, as listeners are told of it."""

    game: Game  # as saved
    position: Position
    name: str  # the player's; empty if the clock ended the game


Listener: TypeAlias = Callable[[Sql, Ending], Awaitable[None]]


@dataclass
class Endings:
    """Ends games, and tells the features that record their results."""

    _db: Database
    _listeners: list[tuple[ResultCategory, Listener]] = field(default_factory=list)

    def listen(self, category: ResultCategory, listener: Listener) -> None:
        """Call `listener` in the transaction that ends a game of this category.

        Listeners run in the order of their features. If one fails, the game has not ended.
        """
        self._listeners.append((category, listener))

    async def finish(
        self, game: Game, position: Position, outcome: Outcome, name: str = ""
    ) -> Game | None:
        """Save a game as ended, and return it. None if another press changed it first."""
        best = game.best
        if best is None:
            # This takes a few milliseconds. It is done here so that no save waits for the worker.
            best = Solution(position.deal, game.wrap).best_score
        game = replace(
            game,
            revision=game.revision + 1,
            outcome=outcome,
            score=position.score,
            longest_run=position.longest_run,
            best=best,
            expires_at=None,
            origin=game.origin if game.kind.one_try else None,
        )
        listeners = [
            listener for category, listener in self._listeners if category in game.kind.counts_for
        ]
        if not listeners:
            return await game_store.save(self._db, game)
        async with self._db.transaction(game.player) as tx:
            if saved := await game_store.save(tx, game):
                for listener in listeners:
                    await listener(tx, Ending(game=saved, position=position, name=name))
        return saved
