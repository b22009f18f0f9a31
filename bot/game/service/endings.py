"""The end of a game, saved in one transaction with all that it counts for."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeAlias

from bot.engine.rules import Position
from bot.engine.solver import Solution
from bot.game.kinds import Ledger
from bot.game.model import Game, Outcome
from bot.game.store import games
from bot.platform.database.sql import Database, Sql


class Ending(NamedTuple):
    game: Game  # as saved
    position: Position
    name: str  # the player's; empty if the clock ended the game


Listener: TypeAlias = Callable[[Sql, Ending], Awaitable[None]]
Retractor: TypeAlias = Callable[[Sql, Game], Awaitable[None]]


class Endings:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._listeners: list[tuple[Ledger, Listener]] = []
        self._retractors: list[tuple[Ledger, Retractor]] = []

    def listen(self, ledger: Ledger, listener: Listener) -> None:
        """Listeners run in the order of their features. If one fails, the game has not ended."""
        self._listeners.append((ledger, listener))

    def listen_for_reopening(self, ledger: Ledger, retractor: Retractor) -> None:
        """Needed by any ledger of a kind that the clock can end."""
        self._retractors.append((ledger, retractor))

    async def reopen(self, game: Game) -> None:
        """Take back an ending that a wrong clock made."""
        game = game._replace(revision=game.revision + 1, outcome=None, score=None, longest_run=None)
        async with self._db.transaction(game.player) as tx:
            if await games.save(tx, game):
                for ledger, retract in self._retractors:
                    if ledger in game.kind.counts_for:
                        await retract(tx, game)

    async def finish(
        self, game: Game, position: Position, outcome: Outcome, name: str = ""
    ) -> Game | None:
        """None if the game had moved on."""
        best = game.best
        if best is None:
            # A few milliseconds, once a game. Done here, no save ever waits for the helper.
            best = Solution(position.deal, game.wrap).best_score
        game = game._replace(
            revision=game.revision + 1,
            outcome=outcome,
            score=position.score,
            longest_run=position.longest_run,
            best=best,
            expires_at=None,
            origin=game.origin if game.kind.one_try else None,
        )
        listeners = [hear for ledger, hear in self._listeners if ledger in game.kind.counts_for]
        if not listeners:
            return await games.save(self._db, game)
        async with self._db.transaction(game.player) as tx:
            if saved := await games.save(tx, game):
                for hear in listeners:
                    await hear(tx, Ending(saved, position, name))
        return saved
