from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.errors import Unreadable
from bot.game.kinds import Kind
from bot.game.model import Board


class Wish(NamedTuple):
    """The options of /escalator that choose a game. None is an option left out."""

    mode: Mode | None = None
    difficulty: Difficulty | None = None
    deal: str | None = None
    wrap: bool | None = None


class Unfinished(NamedTuple):
    game: int
    kind: Kind


class Dealt(NamedTuple):
    board: Board
    other: Unfinished | None  # a game that the player may have meant, or have forgotten


@dataclass(eq=False)
class BadDealNumber(Unreadable):
    last_deal: int | None  # set if it was a number, but out of range
