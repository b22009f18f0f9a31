"""Building the bot from the core and the list of features."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from datetime import timedelta
from functools import partial
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from bot.cli import moved_database
from bot.config.model import Config
from bot.errors import DatabaseUnavailable
from bot.features import FEATURES
from bot.game.feature import FEATURE as CORE
from bot.game.wiring import Feature, Services
from bot.platform import failures, installation
from bot.platform.clock import Clock
from bot.platform.database import backups as database_backups
from bot.platform.database import restore
from bot.platform.database.backups import BackupFolder, DailyBackups
from bot.platform.database.connect import is_postgres, open_database
from bot.platform.database.sql import Database
from bot.platform.database.tables import StoredTable
from bot.platform.discord.client import EscalatorBot
from bot.platform.health import Health
from bot.platform.journal import JOURNAL, Journal
from bot.platform.outbox import OUTBOX
from bot.platform.pace import PACE
from bot.platform.shards import SHARDS
from bot.platform.timers import TIMERS
from bot.platform.worker import WorkerProcess
from cogs.base import Cog

PLATFORM_TABLES = (*installation.TABLES, failures.FAILURES, JOURNAL, OUTBOX, PACE, SHARDS, TIMERS)


def _feature(name: str) -> Feature:
    """A small feature is one module. A package has a `feature` module."""
    module = import_module(f"bot.features.{name}")
    if hasattr(module, "__path__"):
        module = import_module(f"{module.__name__}.feature")
    feature: Feature = module.FEATURE
    return feature


def features() -> list[Feature]:
    """The core, and then each feature in order."""
    return [CORE, *map(_feature, FEATURES)]


def tables() -> list[StoredTable]:
    """Every table that the platform, the core and the features declare."""
    declared = (table for feature in features() for table in feature.tables)
    return [*PLATFORM_TABLES, *declared]


def cogs() -> list[type[Cog]]:
    """Every cog in the `cogs` package."""
    names = [f"cogs.{module.name}" for module in iter_modules(import_module("cogs").__path__)]
    members = (member for name in names for member in vars(import_module(name)).values())
    return [member for member in members if member in Cog.__subclasses__()]


def _check_unique(what: str, names: list[str]) -> None:
    if repeated := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"Two {what} are named {repeated[0]}")


def build(
    config: Config,
    db: Database,
    worker: WorkerProcess,
    clock: Clock,
    journal_folder: Path | None = None,
) -> Services:
    """Install every feature and cog on a new bot. It connects to nothing."""
    wordings = [feature.wording for feature in features() if feature.wording]
    kinds = [kind for feature in features() for kind in feature.kinds]
    _check_unique("kinds of game", [kind.name for kind in kinds])
    _check_unique("tables", [table.name for table in tables()])
    bot = EscalatorBot(
        db, clock, wordings, shard_count=config.shard_count, shard_ids=config.shard_ids
    )
    services = Services(
        config=config,
        db=db,
        worker=worker,
        clock=clock,
        bot=bot,
        journal=Journal(db, clock, journal_folder),
        tables=tables(),
        kinds=kinds,
    )
    for feature in features():
        feature.install(services)
    bot.pending_cogs += [cog(services) for cog in cogs()]
    _add_health_checks(services)
    return services


def _add_health_checks(services: Services) -> None:
    """Add what /healthz looks at."""
    db = services.db
    bot = services.bot
    health = services.add(Health())

    async def connected() -> bool:
        return bot.is_connected()

    async def failing_work() -> list[str]:
        with suppress(DatabaseUnavailable):  # another check reports that
            return [f"could not {f.work}" for f in await failures.to_report(db, services.clock())]
        return []

    health.watch("not connected to Discord on every shard", connected)
    health.watch("the database is unavailable", partial(installation.takes_writes, db))
    health.watch("the database's disk is full", db.has_room)
    health.watch("the worker process is not answering", services.worker.is_responsive)
    health.watch("posts are not getting through to Discord", bot.outbox_sender.is_draining)
    health.watch_all("background work cannot be checked", failing_work)


def backup_folder(config: Config, db: Database) -> BackupFolder:
    return BackupFolder(db=db, path=config.backup_folder())


def _add_backups(services: Services) -> None:
    config = services.config
    dispatcher = services.bot.dispatcher
    folder = backup_folder(config, services.db)
    expiring = partial(database_backups.delete_expired_upgrades, folder, services.clock)
    dispatcher.add("delete the copies from old upgrades", expiring)
    dispatcher.add("copy the journal to the backups' folder", services.journal.save_all)
    if is_postgres(config.database):
        marking = partial(moved_database.leave_note, services.db)
        dispatcher.add("mark the SQLite file as moved", marking, every=None)
    else:
        replaced = partial(restore.delete_replaced, Path(config.database), services.clock)
        dispatcher.add("delete the databases that restores replaced", replaced)
    if config.makes_daily_backups():
        backups = DailyBackups(folder=folder, clock=services.clock, keep=config.backup_keep)
        dispatcher.add("make the daily backup", backups.make_due, deadline=timedelta(hours=6))


@asynccontextmanager
async def assembled(config: Config, clock: Clock) -> AsyncIterator[Services]:
    """The built bot, with its database and its worker open for the length of the block."""

    async def back_up(db: Database) -> None:
        if config.upgrade_backup:
            await database_backups.back_up_if_outdated(backup_folder(config, db), clock)

    async with open_database(config.database, before_migrating=back_up) as db:
        with closing(WorkerProcess()) as worker:
            services = build(config, db, worker, clock, config.backup_folder())
            _add_backups(services)
            yield services
