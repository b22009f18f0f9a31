"""The values, kind of game and refusals of shared boards."""

from dataclasses import dataclass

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
    new_game_keeps_rules=True,
    replayed_as=PRACTICE,
)


@dataclass(frozen=True, kw_only=True)
class SharedTap:
    """Who made one tap on a shared board."""

    game: int
    revision: int  # the game's revision before the tap
    made: int  # how many moves had been made before it
    player: int
    name: str


@dataclass(eq=False)
class TapTooLate(Refused):
    """The board changed before this tap arrived."""

    board: Board
    by: str | None  # who moved first, or None if something other than a move changed the board
    card: Card | None  # the card that they played, or None for a draw
    just_now: bool  # if so, the edit that shows their move is still on its way


class NotPrivate(Refused):
    """A shared board cannot be private."""


class AlreadyDealt(Refused):
    """This player's New game has already posted the next board."""
