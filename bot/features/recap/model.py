from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from bot.features.standings.model import Standing
from bot.game.days import Day
from bot.platform.outbox import Topic, Urgency

POSTS = Topic("recap", Urgency.SOMETIME)
CORRECTIONS = Topic("recap correction", Urgency.SOMETIME)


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


class Posted(NamedTuple):
    server: int
    day: Day
    channel: int
    message: int
    digest: str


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
    week: list[Standing]  # its champions, if the day ended one
    month: list[Standing]

    def digest(self) -> str:
        return sha256(repr(self).encode()).hexdigest()
