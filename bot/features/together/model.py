from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.cards import Card
from bot.errors import Refused
from bot.game.kinds import PRACTICE, Kind
from bot.game.model import Board

SHARED = Kind(
    name="shared",
    undo=True,
    hints=True,
    one_try=False,
    expires=True,
    counts_for=frozenset(),
    shared=True,
    passes_on_rules=True,
    replayed_as=PRACTICE,
)


class Tap(NamedTuple):
    game: int
    revision: int
    made: int
    player: int
    name: str


@dataclass(eq=False)
class Overtaken(Refused):
    """The board changed before this tap arrived."""

    board: Board
    by: str | None  # None if it was no move that changed it
    card: Card | None  # that they played; None for a draw
    just_now: bool  # so that the board's own edit is surely on its way


class NotPrivate(Refused):
    pass
