from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.errors import Refused
from bot.game import days
from bot.game.days import Day
from bot.game.kinds import STATS, Kind, Ledger
from bot.game.model import Board, Game

TRIES = Ledger("ranked tries")


def day_of(game: Game | Board) -> Day:
    """For the two kinds below, which always have one."""
    assert game.day is not None
    return game.day


def _closing(game: Game) -> datetime:
    return days.closes(day_of(game))


REPLAY = Kind(
    name="replay",
    undo=True,
    hints=True,
    one_try=False,
    expires=True,
    counts_for=frozenset({STATS}),
    sealed_until=_closing,
    resumes=True,
    can_challenge=True,
)
RANKED = Kind(
    name="daily",
    undo=False,
    hints=False,
    one_try=True,
    expires=False,
    counts_for=frozenset({STATS, TRIES}),
    sealed_until=_closing,
    ends_when_unsealed=True,
    replayed_as=REPLAY,
)


class Daily(NamedTuple):
    day: Day
    deal: int
    mode: Mode
    difficulty: Difficulty
    best: int

    def game(self, player: int, kind: Kind) -> Game:
        rules = (self.deal, self.mode, False, self.difficulty, self.best, self.day)
        return Game(0, player, kind, *rules)

    def digest(self, player: int) -> str:
        """Recognises a deleted player on this one date, without keeping their id."""
        return sha256(f"{self.deal}:{player}".encode()).hexdigest()


class Try(NamedTuple):
    day: Day
    game: int
    score: int | None
    perfect: int | None


class Ranked(NamedTuple):
    """A player's try, and any other that is still open to them."""

    board: Board
    unfinished: Try | None = None


class Archived(NamedTuple):
    board: Board
    best: int
    best_line: list[Card | None]
    own: Board | None  # the player's ranked try


class Shared(NamedTuple):
    """A result with no cards in it."""

    day: Day
    score: int
    best: int
    cards_left: int
    streak: int


class Streak(NamedTuple):
    current: int
    longest: int


class TryUsed(Refused):
    pass


@dataclass(eq=False)
class NotStarted(Refused):
    today: Day


@dataclass(eq=False)
class StillOpen(Refused):
    day: Day


class NeverDealt(Refused):
    pass


class NothingToShare(Refused):
    pass


class AlreadyShared(Refused):
    pass
