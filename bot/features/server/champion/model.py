"""The values and refusals of the champion's role."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from bot.errors import Refused
from bot.game.days import Day
from bot.platform.outbox import OutboxItem, Topic, Urgency
from bot.platform.timers import Job

MOVING = Job("move the champion's role")
# The subject is the server.
ROLE_UPDATES = Topic(name="champion's role", urgency=Urgency.SOMETIME)
# The subject is the role, and the part is the player.
ROLE_REMOVALS = Topic(name="former champion's role", urgency=Urgency.SOMETIME)


class RoleProblem(StrEnum):
    """Why a role cannot be the champion's. The values are stored."""

    NO_BOT = "no_bot"
    GONE = "gone"
    AUTOMATIC = "automatic"
    MODERATES = "moderates"
    BOT_MAY_NOT = "bot_may_not"
    ABOVE_BOT = "above_bot"
    ADMIN_MAY_NOT = "admin_may_not"
    TWO_FACTOR = "two_factor"


@dataclass(frozen=True, kw_only=True)
class ChampionRole:
    """The role that a server gives to each week's winners."""

    server: int
    role: int
    set_by: int  # the admin who chose it, or 0 if they have deleted their data
    week: Day | None = None  # the Monday of the week whose winners should hold it
    problem: RoleProblem | None = None


@dataclass(frozen=True, kw_only=True)
class Grant:
    """A role that the bot has given to a player. It takes back only what it gave."""

    server: int
    player: int
    role: int

    @classmethod
    def removed_by(cls, item: OutboxItem) -> Self:
        return cls(server=item.server or 0, player=item.part, role=item.subject)


@dataclass(eq=False)
class RoleRefused(Refused):
    """The admin picked a role that cannot be the champion's."""

    problem: RoleProblem
    application: int | None
