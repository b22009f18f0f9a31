"""The values of reminders."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from bot.game.days import Day
from bot.platform.outbox import Topic, Urgency
from bot.platform.timers import Job

# The subject of each is the player. The part is the moment of asking, or the day.
CONFIRMATIONS = Topic(name="reminder's confirmation", urgency=Urgency.LIVE, makes_posts=True)
REMINDERS = Topic(name="reminder", urgency=Urgency.SOMETIME, makes_posts=True)
STOP_NOTICES = Topic(name="reminder's last notice", urgency=Urgency.SOMETIME, makes_posts=True)
REMINDING = Job("send reminders")
IN_DMS = 0  # stands for a server, in the timer of those who asked in a DM
MOST_IGNORED = 7


class StopReason(StrEnum):
    """Why the bot stopped a reminder by itself. The values are stored."""

    IGNORED = "ignored"
    REFUSED = "refused"
    NO_SHARED_SERVER = "no_shared_server"
    BOT_LEFT = "bot_left"


@dataclass(frozen=True, kw_only=True)
class Reminder:
    """A player's request to be reminded of the daily."""

    player: int
    server: int | None  # where they asked, whose time zone and date it follows
    hour: int
    minute: int = 0
    last_day: Day  # the latest day for which a reminder was sent or skipped
    ignored: int = 0  # reminders in a row that led to no game
    stopped: StopReason | None = None
    locale: str | None = None  # their Discord's language when they asked
    channel: int | None = None  # their DM channel, once a DM has reached it
    untold: bool = False  # it has stopped, and they have yet to be told why


@dataclass(frozen=True, kw_only=True)
class ReminderStatus:
    """A player's reminder, if they have one, with what is needed to describe it."""

    reminder: Reminder | None
    zone: str  # of the reminder, or else of where the player is
    zone_here: str  # of where the player is
    language: str | None
    next_at: datetime | None = None  # when its time next comes
