"""What is stored of a period that is settled, and the hall of fame."""

import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.features.standings.model import ScoringWindow, Unit
from bot.game.days import Day

# This many of a period's leaders are stored, so that a title can pass from one who is hidden.
CONTENDERS = 50
FEWEST_FOR_A_TITLE = 2  # players in the table when it is settled
# For how many days after it begins a table is kept. A day's outlasts the edits to its post.
KEPT_DAYS = {Unit.DAY: 10, Unit.WEEK: 21, Unit.MONTH: 70}


def nobodys_id() -> int:
    """A new id for the places of a player who has deleted their data. Discord's are positive."""
    return -1 - secrets.randbits(62)


@dataclass(frozen=True, kw_only=True)
class SettledDay:
    """A date on a server, with which every period that had ended there was settled."""

    day: Day
    has_table: bool  # False if an earlier version had already forgotten some of its results
    streak: int  # the server's


@dataclass(frozen=True, kw_only=True)
class Contender:
    """One of the leaders of a week or a month."""

    player: int
    score: int
    finished: int
    earlier_best: int | None = None  # set for the player who was in form


@dataclass(frozen=True, kw_only=True)
class InForm:
    """The player whose week stands highest against their own best of the weeks before."""

    name: str
    total: int
    earlier_best: int


@dataclass(frozen=True, kw_only=True)
class Title:
    """Who won a week or a month. It is vacant if they have deleted their data."""

    window: ScoringWindow
    score: int
    champions: dict[int, str]  # each one's name, by their id


@dataclass(frozen=True, kw_only=True)
class TitleCount:
    """How many titles one player has."""

    name: str
    titles: int


def most_titled(titles: Sequence[Title]) -> list[TitleCount]:
    """Everyone who has a title, those with most first. Of a tie, the latest winner is first."""
    names = {player: name for title in titles for player, name in title.champions.items()}
    counts = Counter(player for title in titles for player in title.champions)
    return [TitleCount(name=names[player], titles=count) for player, count in counts.most_common()]


@dataclass(frozen=True, kw_only=True)
class HallOfFame:
    """One page of a server's titles, the newest first."""

    titles: Sequence[Title]
    most_titled: list[TitleCount]
    today: Day
    page: int
    pages: int


@dataclass(frozen=True, kw_only=True)
class Honours:
    """A player's titles, and the highest tier that they have reached."""

    weeks: int
    months: int
    highest_tier: int | None


@dataclass(frozen=True, kw_only=True)
class LateTry:
    """A try that had not ended when its day was settled on a server."""

    score: int | None  # as it stood then, or None if it had yet to begin
