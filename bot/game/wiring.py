"""How a feature declares itself, and gets the services that it is built from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from bot.config.model import Config
from bot.game.kinds import Kind
from bot.platform.clock import Clock
from bot.platform.database.sql import Database
from bot.platform.database.tables import StoredTable
from bot.platform.discord.client import EscalatorBot
from bot.platform.discord.error_handler import Wording
from bot.platform.journal import Journal
from bot.platform.worker import WorkerProcess

T = TypeVar("T")


@dataclass(kw_only=True)
class Services:
    """Everything that has been built so far, used only while the bot is being put together.

    A feature's `install` and a cog's `__init__` take what they need from it, so a missing service
    fails at start.
    """

    config: Config
    db: Database
    worker: WorkerProcess
    clock: Clock
    bot: EscalatorBot
    journal: Journal
    tables: Sequence[StoredTable]
    kinds: Sequence[Kind]
    by_type: dict[type, Any] = field(default_factory=dict)

    def add(self, service: T) -> T:
        """Make a service available to later features and to cogs."""
        if type(service) in self.by_type:
            raise ValueError(f"{type(service).__name__} was added twice")
        self.by_type[type(service)] = service
        return service

    def get(self, wanted: type[T]) -> T:
        if wanted not in self.by_type:
            raise LookupError(f"No feature before this one has added {wanted.__name__}")
        service: T = self.by_type[wanted]
        return service


@dataclass(frozen=True, kw_only=True)
class Feature:
    """What a feature's `feature.py` declares, as `FEATURE`."""

    # This builds its services, and adds its periodic tasks, listeners and buttons on boards.
    install: Callable[[Services], None]
    tables: Sequence[StoredTable] = ()
    kinds: Sequence[Kind] = ()
    wording: Wording | None = None  # puts its refusals into words
