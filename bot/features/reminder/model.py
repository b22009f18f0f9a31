from enum import StrEnum
from typing import NamedTuple

from bot.game.days import Day
from bot.platform.outbox import Topic, Urgency

# The subject of each is the player. The part is the moment of asking, or the day.
CONFIRMATIONS = Topic("reminder's confirmation", Urgency.SOON)
REMINDERS = Topic("reminder", Urgency.SOMETIME)
MOST_IGNORED = 7


class Stopped(StrEnum):
    IGNORED = "ignored"
    REFUSED = "refused"


class Reminder(NamedTuple):
    player: int
    server: int | None  # where they asked, whose time zone and date it follows
    hour: int
    last_day: Day  # the latest that was looked at
    ignored: int = 0  # reminders in a row that led to no game
    stopped: Stopped | None = None
    locale: str | None = None  # their Discord's, when they asked


class Status(NamedTuple):
    reminder: Reminder | None
    zone: str  # of the reminder, or else of where the player is
    zone_here: str
    language: str | None
