"""The values of the daily post."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from hashlib import sha256

from bot.features.standings.model import Standing
from bot.features.standings.settled.model import InForm, Title
from bot.game.days import Day, ZoneHistory, at_hour
from bot.platform.outbox import Topic, Urgency
from bot.platform.timers import Job

# For both topics, the subject is the server and the part is the day.
POSTS = Topic(name="daily post", urgency=Urgency.SOMETIME, makes_posts=True)
EDITS = Topic(name="daily post's edit", urgency=Urgency.SOMETIME)
POSTING = Job("make the daily post")
EDITING = Job("edit the daily post")
DEFAULT_HOUR = 0  # which is as soon as yesterday is settled
# A post is edited at most once a minute in its first hour, and then every five.
NEW_POST_SECONDS = 3600
NEW_POST_GAP = 60
OLD_POST_GAP = 300
# For this long, a post still loses the name of a player who is hidden or deletes their data.
EDITED_FOR_DAYS = 7


class PostProblem(StrEnum):
    """Why the last post was not made."""

    FORBIDDEN = "forbidden"
    GONE = "gone"
    FAILING = "failing"
    REFUSED = "refused"


@dataclass(frozen=True, kw_only=True)
class PostSchedule:
    """Where and when a server gets its daily post."""

    server: int
    channel: int | None = None  # None while the post is off
    hour: int = DEFAULT_HOUR
    last_day: Day = 0  # the latest day that had a post
    problem: PostProblem | None = None
    considered_day: Day = 0  # the latest day that was due, even if nobody played it
    asked: bool = False  # an admin has pressed Post here, and that post has yet to be made

    def due_at(self, day: Day, zones: ZoneHistory) -> datetime:
        """At its hour, and never before the day before is settled."""
        return max(at_hour(day, self.hour, zones.zone), zones.settles_at(day - 1))


@dataclass(frozen=True, kw_only=True)
class PostedMessage:
    """A daily post that is kept up to date. Times are Unix seconds."""

    server: int
    day: Day
    channel: int
    message: int
    digest: str  # of what it says
    posted_at: int
    checked_at: int  # when it was last compared with what it should say
    changed: bool = False  # whether something that it shows may have changed since then

    @property
    def editable_at(self) -> int:
        soon = self.checked_at + NEW_POST_GAP
        return soon if soon < self.posted_at + NEW_POST_SECONDS else self.checked_at + OLD_POST_GAP


@dataclass(frozen=True, kw_only=True)
class PodiumStep:
    """One of the top three ranks, with everyone who shares it."""

    rank: int
    score: int
    perfect: bool
    names: list[str | None]


@dataclass(frozen=True, kw_only=True)
class Yesterday:
    """What a post says of the day before its own."""

    day: Day
    podium: list[PodiumStep]
    players: int
    winners: int
    streak: int
    titles: list[Title]  # of the week and the month that the day ended
    in_form: InForm | None
    division_week: Day | None  # the week that the day ended, if it had divisions


@dataclass(frozen=True, kw_only=True)
class Finisher:
    """One of the players who have finished the post's own date."""

    standing: Standing
    streak: int
    cleared: bool  # in their try, or in its second chance


@dataclass(frozen=True, kw_only=True)
class DailyPost:
    """What a server's post says on one date."""

    day: Day
    is_face_down: bool
    yesterday: Yesterday | None
    leaders: list[Finisher]
    finishers: int
    language: str
    is_forgotten: bool = False  # its own day's table is no longer kept

    def digest(self) -> str:
        """A hash that changes whenever the post would read differently."""
        return sha256(repr(self).encode()).hexdigest()
