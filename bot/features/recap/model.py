from enum import StrEnum
from typing import NamedTuple

from bot.game.days import Day
from bot.platform.outbox import Topic, Urgency

POSTS = Topic("recap", Urgency.SOMETIME)


class Problem(StrEnum):
    """Why the last recap was not posted."""

    FORBIDDEN = "forbidden"
    GONE = "gone"
    FAILING = "failing"
    REFUSED = "refused"


class Schedule(NamedTuple):
    server: int
    channel: int | None = None  # None while the recap is off
    hour: int = 9
    last_day: Day = -1  # the latest that had a recap
    problem: Problem | None = None
    considered_day: Day = -1  # whether or not anyone had played it


class FinishedTry(NamedTuple):
    name: str
    score: int
    perfect: int
    fatal_move: int | None


class PodiumStep(NamedTuple):
    """Ties share one."""

    rank: int
    score: int
    perfect: bool
    names: list[str]


class Recap(NamedTuple):
    day: Day
    podium: list[PodiumStep]
    players: int
    winners: int
    streak: int
    worst_move: int | None  # at which most games were lost; the earliest of a tie
