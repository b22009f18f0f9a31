"""The values and refusals of practice games."""

from dataclasses import dataclass

from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.errors import Unreadable
from bot.game.kinds import Kind
from bot.game.model import Board


@dataclass(frozen=True, kw_only=True)
class DealOptions:
    """The options of /escalator that choose a game. None is an option left out."""

    mode: Mode | None = None
    difficulty: Difficulty | None = None
    deal: str | None = None
    wrap: bool | None = None


@dataclass(frozen=True, kw_only=True)
class UnfinishedGame:
    """Another game that the player has in progress."""

    game: int
    kind: Kind


@dataclass(frozen=True, kw_only=True)
class PracticeBoard:
    """The board that /escalator answers with."""

    board: Board
    other: UnfinishedGame | None  # a game that the player may have meant, or have forgotten


@dataclass(eq=False)
class BadDealNumber(Unreadable):
    """The `deal` option is not the number of a deal."""

    last_deal: int | None  # set if it was a number, but out of range
