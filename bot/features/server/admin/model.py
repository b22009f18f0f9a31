"""The values and refusals of the admin feature."""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum

from bot.errors import Refused
from bot.features.daily.model import DailyResult
from bot.features.server.champion import ChampionRole
from bot.features.server.daily_post.model import PostedMessage, PostSchedule
from bot.features.server.panel import Panel
from bot.game.model import HiddenPlayers, Player, Server


class Setting(IntEnum):
    """A choice in the admin's menu. The numbers are in posted custom ids."""

    ZONE = 0
    POST_CHANNEL = 1
    POST_HOUR = 2
    PANEL = 3
    CHAMPION = 4
    BOARDS = 5
    LANGUAGE = 6
    INSPECT = 7
    HIDE = 8
    RESTORE = 9
    EXPORT = 10


@dataclass(frozen=True, kw_only=True)
class SettingChanges:
    """What an admin asked to change. None leaves a setting as it is."""

    zone: str | None = None
    recap_channel: int | None = None
    recap_hour: int | None = None
    recap_off: bool | None = None
    post_now: bool = False
    private_boards: bool | None = None
    hide: Player | None = None
    restore: Player | None = None
    champion_role: int | None = None
    champion_off: bool | None = None
    panel: int | None = None
    panel_off: bool = False
    language: str | None = None  # empty to follow Discord's setting for the server


@dataclass(frozen=True, kw_only=True)
class ServerSettings:
    """All of a server's settings, as the admin's screen shows them."""

    server: Server
    local_time: datetime
    final_until: datetime | None  # if a new zone has brought back a day that is settled
    daily_post: PostSchedule
    todays_post: PostedMessage | None = None
    next_post_at: datetime  # the one after today's
    hidden: HiddenPlayers
    champion: ChampionRole | None = None
    panel: Panel | None = None

    @property
    def has_chosen_zone(self) -> bool:
        """A server that has had a daily post in UTC has chosen that."""
        return self.server.zone != "UTC" or self.daily_post.last_day > 0


@dataclass(frozen=True, kw_only=True)
class InspectedTry:
    """One of a member's tries, as an admin may see it."""

    result: DailyResult
    began_at: int
    seconds: int | None  # from its start to its last move; None if that was not stored


class NotAnAdmin(Refused):
    """The user lacks Manage Server, or is not in a server."""


@dataclass(eq=False)
class Contradiction(Refused):
    """Two options ask for opposite things."""

    one: str  # options' names
    other: str


class NotHidden(Refused):
    """The player to restore is not hidden."""
