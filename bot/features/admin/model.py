from typing import NamedTuple

from bot.errors import Refused
from bot.features.recap.model import Schedule
from bot.game.model import Player, Server


class Changes(NamedTuple):
    """None leaves a setting as it is."""

    zone: str | None = None
    recap_channel: int | None = None
    recap_hour: int | None = None
    recap_off: bool | None = None
    private_boards: bool | None = None
    hide: Player | None = None
    restore: Player | None = None


class Overview(NamedTuple):
    server: Server
    recap: Schedule
    hidden: list[str]


class NotAnAdmin(Refused):
    pass


class RecapOnAndOff(Refused):
    pass


class NotHidden(Refused):
    pass
