"""The periods that standings cover, and the values in their tables."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import IntEnum, StrEnum
from typing import Self

from bot.features.daily.model import TryResult
from bot.game.days import Day, date_of, day_of, monday_of
from bot.game.ranking import Placing
from bot.platform.timers import Job

PAGE = 10  # rows
BEST_OF_WEEK = 5
BEST_OF_MONTH = 20
_EVER = 1_000_000  # days
RATINGS = "rating"
SETTLING = Job("settle the day")
EVERYONE = 0  # stands for a server, in the totals of all players


def page_count(rows: int) -> int:
    return max(1, math.ceil(rows / PAGE))


def existing_page(page: int | None, rows: int) -> int:
    """The page asked for, or the first if the table has shrunk or a new day has begun."""
    return page if page and page < page_count(rows) else 0


class Unit(StrEnum):
    """The length of a period. The values are stored."""

    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    ALL_TIME = "all"


@dataclass(frozen=True, kw_only=True)
class ScoringWindow:
    """The dates that one table covers."""

    unit: Unit
    first: Day
    last: Day
    best_of: int  # how many of a player's best days count

    def table(self, server: int) -> "TotalKey":
        return TotalKey(server=server, span=self.unit, first_day=self.first)

    @classmethod
    def around(cls, day: Day, unit: Unit) -> Self:
        """The day, week or month that holds `day`, or all time. Weeks start on Monday."""
        when = date_of(day)
        match unit:
            case Unit.DAY:
                return cls(unit=unit, first=day, last=day, best_of=1)
            case Unit.WEEK:
                monday = monday_of(day)
                return cls(unit=unit, first=monday, last=monday + 6, best_of=BEST_OF_WEEK)
            case Unit.MONTH:
                first = when.replace(day=1)
                following = (first + timedelta(days=31)).replace(day=1)
                return cls(
                    unit=unit,
                    first=day_of(first),
                    last=day_of(following) - 1,
                    best_of=BEST_OF_MONTH,
                )
            case Unit.ALL_TIME:
                return cls(unit=unit, first=-_EVER, last=_EVER, best_of=_EVER)


@dataclass(frozen=True, kw_only=True)
class Total:
    """A player's total for one period."""

    score: int
    perfect: int  # how many of the period's games were perfect
    finished: int  # an id that sorts by when the total was reached

    @classmethod
    def of(cls, scores: Sequence[TryResult], window: ScoringWindow) -> "Total | None":
        """Add up the best days in a period. None if the player has no result in it."""
        within = [each for each in scores if window.first <= each.day <= window.last]
        if not within:
            return None
        best = sorted(within, key=lambda each: (-each.score, each.day))[: window.best_of]
        stars = sum(each.perfect for each in within)
        return cls(
            score=sum(each.score for each in best),
            perfect=stars,
            # A further result of 0 does not change when the total was reached.
            finished=max(each.finished for each in best if each.score or each is best[0]),
        )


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
    DIVISION = 8  # these two have screens of their own
    CHAMPIONS = 9

    def table(self, server: int, today: Day) -> "TotalKey":
        window = self.window(today)
        return window.table(server) if window else TotalKey.of_ratings(server)

    def window(self, today: Day) -> ScoringWindow | None:
        """The dates that this tab covers today. Ratings cover none."""
        match self:
            case Tab.TODAY:
                return ScoringWindow.around(today, Unit.DAY)
            case Tab.YESTERDAY:
                return ScoringWindow.around(today - 1, Unit.DAY)
            case Tab.THIS_WEEK | Tab.DIVISION:
                return ScoringWindow.around(today, Unit.WEEK)
            case Tab.THIS_MONTH:
                return ScoringWindow.around(today, Unit.MONTH)
            case Tab.LAST_WEEK:
                return ScoringWindow.around(today - 7, Unit.WEEK)
            case Tab.LAST_MONTH:
                return ScoringWindow.around(today - date_of(today).day, Unit.MONTH)
            case Tab.PUZZLES | Tab.CHAMPIONS:
                return None
            case Tab.ALL_TIME:
                return ScoringWindow.around(today, Unit.ALL_TIME)


@dataclass(frozen=True, kw_only=True)
class TotalKey:
    """Names one stored table: the totals of a period, or the puzzle ratings."""

    server: int
    span: str  # a Unit, or RATINGS
    first_day: Day

    @classmethod
    def of_ratings(cls, server: int) -> Self:
        return cls(server=server, span=RATINGS, first_day=0)

    def ends_by(self, day: Day) -> bool:
        """Whether it covers a period, and no date after `day`."""
        if self.span in (RATINGS, Unit.ALL_TIME):
            return False
        return ScoringWindow.around(self.first_day, Unit(self.span)).last <= day


@dataclass(frozen=True, kw_only=True)
class PlayerTotal:
    """A total, with whose it is."""

    player: int
    name: str | None  # None if they have deleted their data
    total: Total

    def standing(self, rank: int) -> "Standing":
        return Standing(
            rank=rank,
            player=self.player,
            name=self.name,
            score=self.total.score,
            perfect=self.total.perfect,
        )


@dataclass(frozen=True, kw_only=True)
class Standing:
    """One row of a leaderboard."""

    rank: int
    player: int
    name: str | None
    score: int
    perfect: int


@dataclass(frozen=True, kw_only=True)
class Bookmark:
    """A place in a table from which rows can be counted, which is quicker than from the top."""

    score: int
    rows_above: int  # those with a higher score


@dataclass(frozen=True, kw_only=True)
class DayPlace:
    """Where a player's try stands on one date."""

    placing: Placing
    on_server: bool  # or else among everyone


@dataclass(frozen=True, kw_only=True)
class ExportedStanding:
    """One row of an admin's export: a player's place for all time, and their score on each tab."""

    all_time: Standing
    scores: dict[Tab, int | None]


@dataclass(frozen=True, kw_only=True)
class Leaderboard:
    """One page of a table, as one player sees it."""

    tab: Tab | None  # None for a day before yesterday, which only its post leads to
    window: ScoringWindow | None
    players: int
    own: Standing | None
    beaten: int = 0  # players below the viewer
    rows: tuple[Standing, ...] | None = None  # None outside a server, where no names are shown
    page: int = 0
    pages: int = 1
    viewer_hidden: bool = False
    champions: frozenset[int] = frozenset()  # once its week or month is settled
    cleared: frozenset[int] = frozenset()  # in a day's table, who cleared the pyramid in the end
    invites: bool = False  # the viewer is not in it, and could play their way in
