from collections.abc import Sequence
from datetime import timedelta
from enum import IntEnum, StrEnum
from typing import NamedTuple, Self

from bot.engine.rules import Mode
from bot.features.daily.model import Score, Streak
from bot.features.puzzle.model import PuzzleRecord
from bot.features.race.model import RaceRecord
from bot.game.days import Day, date_of, day_of

BEST_OF_WEEK = 5
BEST_OF_MONTH = 20
_EVER = 1_000_000  # days
EVERYONE = 0  # in place of a server


class Unit(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    ALL_TIME = "all"


class ScoringWindow(NamedTuple):
    """The dates that one table covers."""

    unit: Unit
    first: Day
    last: Day
    best_of: int  # how many of a player's best days count

    @classmethod
    def around(cls, day: Day, unit: Unit) -> Self:
        """Weeks start on Monday."""
        when = date_of(day)
        match unit:
            case Unit.DAY:
                return cls(unit, day, day, 1)
            case Unit.WEEK:
                monday = day - when.weekday()
                return cls(unit, monday, monday + 6, BEST_OF_WEEK)
            case Unit.MONTH:
                first = when.replace(day=1)
                following = (first + timedelta(days=31)).replace(day=1)
                return cls(unit, day_of(first), day_of(following) - 1, BEST_OF_MONTH)
            case Unit.ALL_TIME:
                return cls(unit, -_EVER, _EVER, _EVER)


class Total(NamedTuple):
    score: int
    perfect: int
    finished: int

    @classmethod
    def of(cls, scores: Sequence[Score], window: ScoringWindow) -> "Total | None":
        within = [each for each in scores if window.first <= each.day <= window.last]
        if not within:
            return None
        best = sorted(within, key=lambda each: (-each.score, each.day))[: window.best_of]
        stars = sum(each.perfect for each in within)
        return cls(sum(each.score for each in best), stars, max(each.finished for each in best))


class Tab(IntEnum):
    """A choice in the leaderboard's menu. The numbers are in posted custom ids."""

    TODAY = 0
    YESTERDAY = 1
    THIS_WEEK = 2
    THIS_MONTH = 3
    ALL_TIME = 4
    LAST_WEEK = 5
    LAST_MONTH = 6
    PUZZLES = 7  # ratings, where the rest are the daily's totals

    def window(self, today: Day) -> ScoringWindow:
        match self:
            case Tab.TODAY:
                return ScoringWindow.around(today, Unit.DAY)
            case Tab.YESTERDAY:
                return ScoringWindow.around(today - 1, Unit.DAY)
            case Tab.THIS_WEEK:
                return ScoringWindow.around(today, Unit.WEEK)
            case Tab.THIS_MONTH:
                return ScoringWindow.around(today, Unit.MONTH)
            case Tab.LAST_WEEK:
                return ScoringWindow.around(today - 7, Unit.WEEK)
            case Tab.LAST_MONTH:
                return ScoringWindow.around(today - date_of(today).day, Unit.MONTH)
            case Tab.ALL_TIME | Tab.PUZZLES:
                return ScoringWindow.around(today, Unit.ALL_TIME)


class Standing(NamedTuple):
    rank: int
    player: int
    name: str
    score: int
    perfect: int


class Leaderboard(NamedTuple):
    tab: Tab
    window: ScoringWindow
    players: int
    own: Standing | None
    beaten: int = 0  # players below the viewer
    rows: tuple[Standing, ...] | None = None  # None outside a server, where no names are shown
    page: int = 0
    pages: int = 1
    viewer_hidden: bool = False


class ModeTotals(NamedTuple):
    """A player's finished games in one mode, with or without help."""

    mode: Mode
    assisted: bool
    games: int
    wins: int
    perfect: int
    best_score: int
    longest_run: int


class Played(NamedTuple):
    day: Day
    score: int
    best: int


class Stats(NamedTuple):
    totals: list[ModeTotals]
    streak: Streak
    days: range  # those that are plotted
    dailies: list[Played]
    puzzles: PuzzleRecord | None
    races: RaceRecord


class Inspected(NamedTuple):
    played: Played
    began_at: int
    seconds: int | None  # to its last move; None if that was not kept
