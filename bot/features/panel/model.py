"""The values of the panel."""

from dataclasses import dataclass
from datetime import datetime

from bot.game.days import Day
from bot.platform.outbox import Topic, Urgency

# The subject is the server.
UPDATES = Topic(name="panel", urgency=Urgency.SOMETIME, makes_posts=True)
# The subject is the message.
REMOVALS = Topic(name="panel's removal", urgency=Urgency.SOON)


@dataclass(frozen=True, kw_only=True)
class Panel:
    """Where a server's panel is, and what it showed when it was last edited."""

    server: int
    channel: int
    message: int | None = None
    day: Day | None = None
    players: int | None = None
    edited_at: int = 0
    asked: bool = True  # an admin has just asked for it, so it is posted if it is not there
    failed: bool = False  # it was deleted, or the bot may not edit it


@dataclass(frozen=True, kw_only=True)
class PanelContent:
    """What a panel should show now."""

    day: Day
    players: int
    next_begins: datetime
