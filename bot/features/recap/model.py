"""The values of the recap."""

from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256

from bot.features.standings.model import Standing
from bot.game.days import Day
from bot.platform.outbox import Topic, Urgency

# For both topics, the subject is the server and the part is the day.
POSTS = Topic(name="recap", urgency=Urgency.SOMETIME, makes_posts=True)
CORRECTIONS = Topic(name="recap correction", urgency=Urgency.SOMETIME)
DEFAULT_HOUR = 9


class RecapProblem(StrEnum):
    """Why the last recap was not posted."""

    FORBIDDEN = "forbidden"
    GONE = "gone"
    FAILING = "failing"
    REFUSED = "refused"


@dataclass(frozen=True, kw_only=True)
class RecapSchedule:
    """Where and when a server gets its recap."""

    server: int
    channel: int | None = None  # None while the recap is off
    hour: int = DEFAULT_HOUR
    last_day: Day = -1  # the latest day that had a recap
    problem: RecapProblem | None = None
    considered_day: Day = -1  # the latest day that was due, even if nobody played it


@dataclass(frozen=True, kw_only=True)
class RecapPost:
    """A recap that was posted before its date closed, and so may need one correction."""

    server: int
    day: Day
    channel: int
    message: int
    digest: str  # of what it says


@dataclass(frozen=True, kw_only=True)
class PodiumStep:
    """One of the top three ranks, with everyone who shares it."""

    rank: int
    score: int
    perfect: bool
    names: list[str]


@dataclass(frozen=True, kw_only=True)
class Recap:
    """What a recap says about one day on one server."""

    day: Day
    podium: list[PodiumStep]
    players: int
    winners: int
    streak: int
    worst_move: int | None  # at which most games were lost; the earliest of a tie
    week: list[Standing]  # its champions, if the day ended one
    month: list[Standing]

    def digest(self) -> str:
        """A hash that changes whenever the recap would read differently."""
        return sha256(repr(self).encode()).hexdigest()
