"""Building the bot from its parts."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from bot.client.bot import EscalatorBot
from bot.config.model import Config
from bot.service.calendar import Clock
from bot.service.services import Services
from bot.service.upkeep import Backups
from bot.service.worker import Worker
from bot.store.connect import open_database
from bot.store.database import Database
from cogs.admin import AdminCog
from cogs.challenge import ChallengeCog
from cogs.coach import CoachCog
from cogs.daily import DailyCog
from cogs.play import PlayCog
from cogs.settings import SettingsCog
from cogs.standings import StandingsCog

COGS = (PlayCog, CoachCog, DailyCog, ChallengeCog, StandingsCog, SettingsCog, AdminCog)


def build(config: Config, db: Database, worker: Worker, clock: Clock) -> EscalatorBot:
    backups = Backups(Path(config.backup_dir), config.backup_keep) if config.backup_dir else None
    return EscalatorBot(
        Services(db, worker, clock, config.daily_week(), backups),
        COGS,
        contact=config.contact,
        shard_count=config.shard_count,
        shard_ids=config.shard_ids,
    )


@asynccontextmanager
async def assembled(config: Config, clock: Clock) -> AsyncIterator[EscalatorBot]:
    async with open_database(config.database) as db:
        with closing(Worker()) as worker:
            yield build(config, db, worker, clock)
