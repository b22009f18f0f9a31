"""The values in a player's stats."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from statistics import fmean

from bot.engine.rules import Mode
from bot.errors import Refused
from bot.features.daily.model import Streak
from bot.features.puzzle.model import PuzzleRecord
from bot.features.race.model import RaceRecord
from bot.features.standings.settled.model import Honours
from bot.features.stats.look_ahead import LookAhead
from bot.game.days import Day

MOST_RESCUES = 4  # in the distribution, this stands for any more too


class Page(IntEnum):
    """A choice in the menu. The numbers are in posted custom ids."""

    OVERVIEW = 0
    DAILIES = 1
    PRACTICE = 2
    PUZZLES = 3


class Span(IntEnum):
    """How many days a page covers. The numbers are in posted custom ids."""

    MONTH = 30
    QUARTER = 90
    ALL_TIME = 0


@dataclass(frozen=True, kw_only=True)
class Subject:
    """Whose stats are being shown."""

    id: int
    name: str
    is_viewer: bool


@dataclass(frozen=True, kw_only=True)
class ModeTotals:
    """A player's games in one mode, with or without help."""

    mode: Mode
    assisted: bool
    games: int  # those that have ended
    unfinished: int  # those that have had a move, and have not
    wins: int
    perfect: int
    best_score: int
    longest_run: int


@dataclass(frozen=True, kw_only=True)
class Overview:
    """The first page of a player's stats."""

    totals: list[ModeTotals]
    rescues: dict[int, int]  # how many second chances took each count, up to MOST_RESCUES
    streak: Streak
    puzzles: PuzzleRecord | None
    races: RaceRecord
    honours: Honours
    look_ahead: LookAhead | None
    best_score_game: int | None  # None if that ending has since been undone
    longest_run_game: int | None


@dataclass(frozen=True, kw_only=True)
class DayOfGames:
    """A player's unassisted games on one day."""

    day: Day
    games: int
    wins: int
    perfect: int
    share: float  # their mean score, as a share of each deal's best
    cards: float | None  # their mean of cards cleared; None if their moves were not kept


@dataclass(frozen=True, kw_only=True)
class Results:
    """The page of dailies, or of practice games."""

    days: range  # the dates that it covers
    played: list[DayOfGames]  # within them, in order
    ever_played: bool
    unfinished: int = 0


def mean_share(played: Sequence[DayOfGames]) -> float:
    return sum(each.share * each.games for each in played) / sum(each.games for each in played)


def mean_cards(played: Sequence[DayOfGames]) -> float | None:
    known = {each: each.cards for each in played if each.cards is not None}
    return fmean(known.values(), [each.games for each in known]) if known else None


class NotListedHere(Refused):
    """The player whose stats were asked for is not in this server's standings."""
