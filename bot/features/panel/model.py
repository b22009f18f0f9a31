from datetime import datetime
from typing import NamedTuple

from bot.game.days import Day
from bot.platform.outbox import Topic, Urgency

UPDATES = Topic("panel", Urgency.SOMETIME)


class Panel(NamedTuple):
    server: int
    channel: int
    message: int | None = None
    day: Day | None = None  # these two are what it shows
    players: int | None = None
    edited_at: int = 0
    asked: bool = True  # an admin has just asked for it, so it is posted if it is not there
    failed: bool = False


class Today(NamedTuple):
    day: Day
    players: int
    next_begins: datetime
