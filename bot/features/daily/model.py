"""The values, kinds of game and refusals of the daily."""

from dataclasses import dataclass
from datetime import datetime

from bot.engine.cards import Card
from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.engine.sight import Sight
from bot.errors import Refused
from bot.game.days import Day
from bot.game.kinds import STATS, Kind, ResultCategory
from bot.game.model import Board, Game

TRIES = ResultCategory("ranked tries")


def day_of(game: Game | Board) -> Day:
    """The day of a ranked try or a replay, which always has one."""
    assert game.day is not None
    return game.day


REPLAY = Kind(
    name="replay",
    undo=True,
    hints=True,
    one_try=False,
    expires=True,
    counts_for=frozenset({STATS}),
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
    ends_when_unsealed=True,
    replayed_as=REPLAY,
)


@dataclass(frozen=True, kw_only=True)
class Daily:
    """One date's deal."""

    day: Day
    deal: int
    mode: Mode
    difficulty: Difficulty
    best: int

    def game(self, player: int, kind: Kind) -> Game:
        """A new game of this deal."""
        return Game(
            player=player,
            kind=kind,
            deal=self.deal,
            mode=self.mode,
            wrap=False,
            difficulty=self.difficulty,
            best=self.best,
            day=self.day,
        )


@dataclass(frozen=True, kw_only=True)
class Try:
    """A player's ranked game for one date."""

    day: Day
    game: int
    score: int | None  # None while it is unfinished


@dataclass(frozen=True, kw_only=True)
class TryResult:
    """A try's result, as it ended or as it stands."""

    player: int
    day: Day
    score: int
    perfect: bool
    began_at: int | None  # None if it is from before the times were kept
    finished: int  # sorts by when its last move was made; 0 if that was not kept


@dataclass(frozen=True, kw_only=True)
class DailyResult:
    """A score on one date, beside that date's best."""

    day: Day
    score: int
    best: int


@dataclass(frozen=True, kw_only=True)
class SuggestedDay:
    """A date to offer while the player types one."""

    day: Day
    unfinished: bool  # their try at it can still be played


@dataclass(frozen=True, kw_only=True)
class RankedBoard:
    """A player's try or its unfinished second chance, with any other try that is unfinished."""

    board: Board
    unfinished: Try | None = None
    counts_until: datetime | None = None  # if it is yesterday's, brought back in place of today's


@dataclass(frozen=True, kw_only=True)
class ArchiveBoard:
    """An unranked game of a closed date's deal."""

    board: Board
    own: Board | None  # the player's ranked try


@dataclass(frozen=True, kw_only=True)
class BestLine:
    """The perfect game of a closed date. None in `line` is a draw."""

    day: Day
    score: int
    line: tuple[Card | None, ...]
    start: Sight  # face up, since the line gives every card away


@dataclass(frozen=True, kw_only=True)
class SharedResult:
    """A result that is safe to post, because it has no cards in it."""

    day: Day
    score: int
    best: int
    cards_left: int
    longest_run: int
    stock_left: int
    rescues: int | None  # its second chance's count, if others may see that
    streak: int


@dataclass(frozen=True, kw_only=True)
class Streak:
    """How many dates were played without missing two in a row."""

    current: int
    longest: int


@dataclass(frozen=True, kw_only=True)
class Outlook:
    """What comes after a finished try."""

    streak: int
    next_begins: datetime | None  # None if today's has yet to be played


class TryUsed(Refused):
    """The player had today's try, and has since deleted their data."""


@dataclass(eq=False)
class NotStarted(Refused):
    """The date asked for is in the future."""

    today: Day


@dataclass(eq=False)
class StillOpen(Refused):
    """The date asked for is still being played in another time zone."""

    day: Day


@dataclass(eq=False)
class NeverDealt(Refused):
    """The date asked for had no daily."""

    first: Day  # the archive's first day
    has_begun: bool  # whether that day has closed


class NothingToShare(Refused):
    """The game is not a finished ranked try."""


class AlreadyShared(Refused):
    """The player has shared this result here before."""
