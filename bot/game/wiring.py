"""How a feature declares itself, and gets the services that it is built from."""

from collections.abc import Callable, Sequence
from dataclasses import MISSING, dataclass, field, fields
from typing import Any, TypeVar, cast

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

    Services and cogs are given what they need from it, by type, so a missing one fails at start.
    """

    config: Config
    db: Database
    worker: WorkerProcess
    clock: Clock
    bot: EscalatorBot
    journal: Journal
    tables: Sequence[StoredTable]
    kinds: Sequence[Kind]
    by_type: dict[object, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.by_type |= {each.type: getattr(self, each.name) for each in fields(self)}

    def build(self, service: type[T]) -> T:
        """Make a service and add it. Each of its fields that has no default is filled by type."""
        declared = fields(cast(Any, service))
        needed = [each for each in declared if each.default is each.default_factory is MISSING]
        return self.add(service(**{each.name: self.get(cast(Any, each.type)) for each in needed}))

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
