"""How a feature declares itself, and finds the parts that it is built from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from bot.config.model import Config
from bot.game.kinds import Kind
from bot.platform.clock import Clock
from bot.platform.database.sql import Database
from bot.platform.database.tables import StoredTable
from bot.platform.discord.boundary import Wording
from bot.platform.discord.client import EscalatorBot
from bot.platform.helper import Helper

T = TypeVar("T")


@dataclass
class Parts:
    """Only a feature's `install` and its cog see this. A service is handed just what it uses."""

    config: Config
    db: Database
    helper: Helper
    clock: Clock
    bot: EscalatorBot
    tables: Sequence[StoredTable]
    kinds: Sequence[Kind]
    _by_type: dict[type, Any] = field(default_factory=dict)

    def add(self, part: T) -> T:
        self._by_type[type(part)] = part
        return part

    def __getitem__(self, wanted: type[T]) -> T:
        part: T = self._by_type[wanted]
        return part


@dataclass(frozen=True)
class Feature:
    # Builds its services, and adds its chores, its listeners and its buttons on boards.
    install: Callable[[Parts], None]
    tables: Sequence[StoredTable] = ()
    kinds: Sequence[Kind] = ()
    wording: Wording | None = None
