from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.errors import Refused
from bot.game.days import Day
from bot.platform.outbox import Topic, Urgency

CROWNINGS = Topic("champion's role", Urgency.SOMETIME)
# Its subject is the role and its part the player.
UNCROWNINGS = Topic("former champion's role", Urgency.SOMETIME)


class Objection(StrEnum):
    """Why a role is not given."""

    NO_BOT = "no_bot"
    GONE = "gone"
    AUTOMATIC = "automatic"
    MODERATES = "moderates"
    BOT_MAY_NOT = "bot_may_not"
    ABOVE_BOT = "above_bot"
    ADMIN_MAY_NOT = "admin_may_not"


class ChampionRole(NamedTuple):
    server: int
    role: int
    set_by: int
    week: Day | None = None  # the Monday of the week last dealt with
    final: bool = False  # whether its result could no longer change
    objection: Objection | None = None


@dataclass(eq=False)
class RoleRefused(Refused):
    objection: Objection
    application: int | None
