"""Why a press on a board may be refused."""

from dataclasses import dataclass

from bot.errors import Refused
from bot.game.kinds import Kind
from bot.game.model import Board, Game


@dataclass(eq=False)
class Stale(Refused):
    """The press was made on an older state of this board."""

    board: Board


@dataclass(eq=False)
class NotYours(Refused):
    """The game belongs to another player."""

    kind: Kind
    game: int | None  # None if its deal is sealed


class GameGone(Refused):
    """The game was deleted, or expired unplayed."""


class GameLost(GameGone):
    """The game was dealt on a database that the host has since replaced."""


class Sealed(Refused):
    """The request would give away a deal that others have yet to play."""


@dataclass(eq=False)
class CountAtStake(Refused):
    """Help with this deal would cost the player a count of rescues, so they must be asked first."""

    lost: Game
    wanted: Game | None = None  # the help, if that is another board of the deal


class SecondChanceBegun(Refused):
    """A lost game cannot be undone once its second chance has begun."""


class NothingToUndo(Refused):
    """The game has no move that may be taken back."""


@dataclass(eq=False)
class TooManyPosts(Refused):
    """The player has reached the limit on posts in this channel."""

    until: int  # Unix seconds


class HiddenHere(Refused):
    """An admin has hidden the player on this server."""
