"""From a game to its board. A sealed deal's number goes no further than this."""

from bot.engine.rules import Position
from bot.engine.sight import see
from bot.game.model import Board, Game, Style
from bot.game.store import players
from bot.platform.clock import Clock
from bot.platform.database.sql import Database


class Boards:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._clock = db, clock

    async def of(
        self, game: Game, position: Position | None = None, style: Style | None = None
    ) -> Board:
        """Pass what is already known, to spare a replay or a query."""
        sealed_until = game.sealed_until(self._clock())
        return Board(
            game=game.id,
            revision=game.revision,
            kind=game.kind,
            sight=see(position or game.position(), game.mode),
            style=style or await players.style(self._db, game.player),
            deal=None if sealed_until else game.deal,
            sealed_until=sealed_until,
            day=game.day,
            difficulty=game.difficulty,
            moves_made=len(game.moves),
            assisted=game.assisted,
            private=game.private,
            outcome=game.outcome,
            best=game.best if game.outcome else None,
        )
