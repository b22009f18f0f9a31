"""A face-down hint, which is a guess from the cards showing."""

from collections.abc import Iterable

from bot.engine.cards import RANK
from bot.engine.hints import Hint, Reason, face_down_hint
from bot.engine.rules import DRAW, Line, Position
from bot.engine.sight import see
from bot.features.coach.model import EveryMoveLoses, Guess
from bot.game.model import Game


def _state(position: Position) -> tuple[int, int, int]:
    """All that decides whether a position can be won, whichever line led to it."""
    return position.shape, position.drawn, RANK[position.top]


def guess(game: Game, losing_lines: Iterable[Line]) -> Guess:
    """The rule of thumb's choice, among the moves that the player has not been shown to lose."""
    position = game.position()
    lost = {_state(game.start().replay(line)) for line in losing_lines}
    sight = see(position, game.mode)
    left = tuple(move for move in sight.moves if _state(position.after(move)) not in lost)
    if not left:
        raise EveryMoveLoses
    hint: Hint = face_down_hint(sight._replace(moves=left))
    # These two reasons speak of every card that plays.
    is_last_resort = hint.reason in (Reason.STUCK, Reason.ONLY_PLAY) and bool(
        set(sight.moves) - {*left, DRAW}
    )
    return Guess(hint=hint, is_last_resort=is_last_resort)
