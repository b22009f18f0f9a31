"""Turning a game into its board. A sealed deal's number is left out here."""

from dataclasses import dataclass

from bot.engine.scoring import is_winning
from bot.engine.sight import see
from bot.engine.solver import winnable
from bot.game.model import Board, Game, Outcome, Preferences, Win, moves_after_undo
from bot.game.progress import Progress, gone_by
from bot.game.store import players
from bot.platform.clock import Clock
from bot.platform.database.sql import Database


def _known_unwinnable(game: Game, progress: Progress) -> bool:
    """Whether to say that the deal cannot be won.

    A deal that was asked for by number says so before the first choice. Any other says so only at
    the end.
    """
    if game.outcome:
        return not is_winning(game.best or 0)
    asked_for = game.difficulty is None and progress.last_choice is None
    return asked_for and not winnable(progress.position.deal, game.wrap)


@dataclass
class Boards:
    """Builds what a player may see of a game."""

    _db: Database
    _clock: Clock

    async def of(self, game: Game) -> Board:
        return self.build(game, game.progress(), await players.preferences(self._db, game.player))

    def build(self, game: Game, progress: Progress, preferences: Preferences) -> Board:
        """The board, from values that the caller already has. It makes no query."""
        now = self._clock()
        auto_draw = preferences.auto_draw or game.kind.auto_draw
        return Board(
            game=game.id,
            revision=game.revision,
            kind=game.kind,
            sight=see(progress.position, game.mode),
            gone=gone_by(progress.position, game.mode),
            win=Win.along(game.start(), game.moves) if game.outcome is Outcome.WON else None,
            style=preferences.style,
            auto_draw=auto_draw,
            newcomer=preferences.newcomer,
            language=preferences.language,
            deal=game.deal if game.shows_number(now) else None,
            sealed_until=game.sealed_until(now),
            day=game.day,
            difficulty=game.difficulty,
            moves_made=len(game.moves),
            opening=progress.last_choice is None,
            auto_drawn=progress.auto_drawn() if auto_draw else (),
            moves_after_undo=moves_after_undo(game, progress, auto_draw=auto_draw),
            unwinnable=_known_unwinnable(game, progress),
            assisted=game.assisted,
            private=game.private,
            outcome=game.outcome,
            best=game.best if game.outcome else None,
            crossed=tuple(map(int, game.crossed)),
            rescues=game.rescues,
            continues=game.continues,
            second_chance=game.second_chance,
            offers_second_chance=game.offers_second_chance,
            cleared_with=game.cleared_with if game.kind.one_try else game.public_rescues,
        )
