"""What passes between the services and the messages."""

from enum import StrEnum
from typing import NamedTuple

from bot.engine.grading import Difficulty
from bot.engine.sight import Sight
from bot.errors import Refused
from bot.service.calendar import Day
from bot.store.games import Kind, Outcome


class Player(NamedTuple):
    """Who is asking, and where."""

    id: int
    name: str
    server: int | None = None


class Style(StrEnum):
    EMOJI = "emoji"
    TEXT = "text"
    SPOKEN = "spoken"

    @classmethod
    def stored(cls, value: str | None) -> "Style":
        return cls(value) if value else cls.EMOJI


def kept_by_undo(moves_made: int, outcome: Outcome | None) -> int | None:
    """How many moves one Undo leaves. None if there is nothing to undo."""
    if outcome is Outcome.GAVE_UP:  # undoing a surrender takes back no move
        return moves_made
    return moves_made - 1 if moves_made and outcome is not Outcome.WON else None


class Board(NamedTuple):
    """A game as its player may know it."""

    game: int
    revision: int
    kind: Kind
    sight: Sight
    style: Style
    deal: int | None  # None while it is an open daily's
    day: Day | None
    difficulty: Difficulty | None
    challenge: int | None
    moves_made: int
    assisted: bool
    private: bool
    outcome: Outcome | None
    best: int | None  # None until the game ends
    daily_waiting: bool

    @property
    def can_undo(self) -> bool:
        kept = kept_by_undo(self.moves_made, self.outcome)
        return self.kind is Kind.PRACTICE and kept is not None

    @property
    def can_hint(self) -> bool:
        return self.kind is Kind.PRACTICE and self.deal is not None and not self.outcome


class Stale(Refused):
    """The press was made on an older state of this board."""

    def __init__(self, board: Board) -> None:
        super().__init__("That board has changed.")
        self.board = board


class NotYours(Refused):
    def __init__(self, game: int | None) -> None:
        super().__init__("That is someone else's game.")
        self.game = game  # None if its deal is secret
