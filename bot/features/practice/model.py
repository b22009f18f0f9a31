from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.errors import Unreadable


class Wish(NamedTuple):
    """The options of /escalator that choose a game. None is an option left out."""

    mode: Mode | None = None
    difficulty: Difficulty | None = None
    deal: str | None = None
    wrap: bool | None = None


@dataclass(eq=False)
class BadDealNumber(Unreadable):
    last_deal: int | None  # set if it was a number, but out of range
