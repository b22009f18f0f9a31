from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from bot.errors import Refused
from bot.features.champion.model import ChampionRole
from bot.features.panel.model import Panel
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
    champion_role: int | None = None
    champion_off: bool | None = None
    panel: int | None = None
    language: str | None = None  # empty to follow Discord's setting for the server


class Hidden(NamedTuple):
    players: list[Player]
    nameless: int  # have deleted their data


class Overview(NamedTuple):
    server: Server
    local_time: datetime
    recap: Schedule
    hidden: Hidden
    champion: ChampionRole | None = None
    panel: Panel | None = None


class NotAnAdmin(Refused):
    pass


@dataclass(eq=False)
class Contradiction(Refused):
    one: str  # options' names
    other: str


class NotHidden(Refused):
    pass
