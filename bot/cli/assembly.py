"""Building the bot from the core and the list of features."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from bot.config.model import Config
from bot.features import FEATURES
from bot.game.feature import FEATURE as CORE
from bot.game.wiring import Feature, Parts
from bot.platform import installation, outbox
from bot.platform.clock import Clock
from bot.platform.database.backups import DailyBackups
from bot.platform.database.connect import open_database
from bot.platform.database.sql import Database
from bot.platform.database.tables import StoredTable
from bot.platform.discord.client import EscalatorBot
from bot.platform.health import Health
from bot.platform.helper import Helper
from cogs.base import Cog


def features() -> list[Feature]:
    return [CORE, *(import_module(f"bot.features.{name}.feature").FEATURE for name in FEATURES)]


def tables() -> list[StoredTable]:
    declared = (table for feature in features() for table in feature.tables)
    return [*installation.TABLES, *outbox.TABLES, *declared]


def cogs() -> list[type[Cog]]:
    names = [f"cogs.{name}" for name in ("game", *FEATURES) if find_spec(f"cogs.{name}")]
    return [
        member
        for name in names
        for member in vars(import_module(name)).values()
        if member in Cog.__subclasses__()
    ]


def build(config: Config, db: Database, helper: Helper, clock: Clock) -> Parts:
    wordings = [feature.wording for feature in features() if feature.wording]
    kinds = [kind for feature in features() for kind in feature.kinds]
    bot = EscalatorBot(
        db, clock, wordings, shard_count=config.shard_count, shard_ids=config.shard_ids
    )
    parts = Parts(config, db, helper, clock, bot, tables(), kinds)
    for feature in features():
        feature.install(parts)
    bot.waiting_cogs += [cog(parts) for cog in cogs()]
    _watch(parts)
    return parts


def _watch(parts: Parts) -> None:
    """Add the daily backup, and what /healthz looks at."""
    config, db, bot, health = parts.config, parts.db, parts.bot, parts.add(Health())

    async def connected() -> bool:
        return bot.is_connected()

    async def posting() -> bool:
        return not bot.courier.is_stuck()

    health.watch("not connected to Discord on every shard", connected)
    health.watch("the database is unavailable", partial(installation.takes_writes, db))
    health.watch("the database's disk is full", db.has_room)
    health.watch("the helper process is not answering", parts.helper.answers)
    health.watch("posts are not getting through to Discord", posting)
    if config.backup_dir:
        folder = Path(config.backup_dir)
        backups = DailyBackups(db, parts.tables, parts.clock, folder, config.backup_keep)
        bot.chores.add("make the daily backup", 600, backups.make_due)
        health.watch("the daily backup failed", backups.are_sound)


@asynccontextmanager
async def assembled(config: Config, clock: Clock) -> AsyncIterator[Parts]:
    async with open_database(config.database) as db:
        with closing(Helper()) as helper:
            yield build(config, db, helper, clock)
