"""Why a press on a board may come to nothing."""

from dataclasses import dataclass

from bot.errors import Refused
from bot.game.kinds import Kind
from bot.game.model import Board


@dataclass(eq=False)
class Stale(Refused):
    """The press was made on an older state of this board."""

    board: Board


@dataclass(eq=False)
class NotYours(Refused):
    kind: Kind
    game: int | None  # None if its deal is sealed


class GameGone(Refused):
    pass


class Sealed(Refused):
    """It would give away a deal that others have yet to play."""


class NothingToUndo(Refused):
    pass


@dataclass(eq=False)
class TooManyPosts(Refused):
    until: int  # Unix seconds


class HiddenHere(Refused):
    pass
