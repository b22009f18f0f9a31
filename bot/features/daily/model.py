from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.errors import Refused
from bot.game import days
from bot.game.days import Day
from bot.game.kinds import STATS, Kind, Ledger
from bot.game.model import Board, Game, digest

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
    sealed_review=True,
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
    sealed_review=True,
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
        return digest(player, self.deal)


class Try(NamedTuple):
    day: Day
    game: int
    score: int | None
    perfect: int | None


class Score(NamedTuple):
    """A try, as it ended or as it stands."""

    player: int
    day: Day
    score: int
    perfect: int
    fatal_move: int | None
    began_at: int | None  # None if it is from before the times were kept
    finished: int  # sorts by when its last move was made; 0 if that was not kept


class Ranked(NamedTuple):
    """A player's try, and any other that is still open to them."""

    board: Board
    unfinished: Try | None = None


class Archived(NamedTuple):
    board: Board
    own: Board | None  # the player's ranked try


class BestLine(NamedTuple):
    day: Day
    score: int
    line: list[Card | None]


class Shared(NamedTuple):
    """A result with no cards in it."""

    day: Day
    score: int
    best: int
    cards_left: int
    longest_run: int
    stock_left: int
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


@dataclass(eq=False)
class NeverDealt(Refused):
    first: Day  # of the archive
    has_begun: bool


class NothingToShare(Refused):
    pass


class AlreadyShared(Refused):
    pass
