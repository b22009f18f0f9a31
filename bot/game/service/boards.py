"""From a game to its board. A sealed deal's number goes no further than this."""

from bot.engine.scoring import is_winning
from bot.engine.sight import see
from bot.engine.solver import winnable
from bot.game.model import Board, Game, Preferences, kept_by_undo
from bot.game.progress import Progress
from bot.game.store import players
from bot.platform.clock import Clock
from bot.platform.database.sql import Database


def _known_unwinnable(game: Game, progress: Progress) -> bool:
    """A deal asked for by number says so at its start. Any other keeps the suspense to its end."""
    if game.outcome:
        return not is_winning(game.best or 0)
    asked_for = game.difficulty is None and progress.last_choice is None
    return asked_for and not winnable(progress.position.deal, game.wrap)


class Boards:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._clock = db, clock

    async def preferences(self, player: int) -> Preferences:
        return await players.preferences(self._db, player)

    async def of(self, game: Game) -> Board:
        return self.build(game, game.progress(), await self.preferences(game.player))

    def build(self, game: Game, progress: Progress, preferences: Preferences) -> Board:
        now = self._clock()
        style, auto_draw, newcomer, language = preferences
        auto_draw = auto_draw or game.kind.auto_draw
        return Board(
            game=game.id,
            revision=game.revision,
            kind=game.kind,
            sight=see(progress.position, game.mode),
            style=style,
            auto_draw=auto_draw,
            newcomer=newcomer,
            language=language,
            deal=game.deal if game.shows_number(now) else None,
            sealed_until=game.sealed_until(now),
            day=game.day,
            difficulty=game.difficulty,
            moves_made=len(game.moves),
            opening=progress.last_choice is None,
            went_by=progress.went_by() if auto_draw else (),
            kept_by_undo=kept_by_undo(game, progress, auto_draw),
            unwinnable=_known_unwinnable(game, progress),
            assisted=game.assisted,
            private=game.private,
            outcome=game.outcome,
            best=game.best if game.outcome else None,
        )
