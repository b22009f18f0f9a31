"""A database that is run somewhere new: as a test copy, or on PostgreSQL."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import discord

from bot.cli.advice import LAUNCH
from bot.config.model import Config
from bot.errors import DatabaseUnavailable, SetupError
from bot.platform import installation
from bot.platform.clock import Clock
from bot.platform.database import journal_file, sqlite_files
from bot.platform.database.connect import is_postgres
from bot.platform.database.sql import Database, Sql
from bot.platform.discord.network import wait_for_discord

log = logging.getLogger(__name__)

_PLACE = "place"  # where a bot last ran on it
_COPIED_FROM = "copied from"  # a SQLite file, until a bot has run on the copy


def _place_of(db: Database) -> str:
    return db.name if is_postgres(db.name) else str(Path(db.name).resolve())


async def _application_id(config: Config, clock: Clock) -> int | None:
    await wait_for_discord(clock)
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(config.required_token())
        return client.application_id


async def note_place(config: Config, db: Database, clock: Clock) -> None:
    """In a new place and under another application it is a test copy, and takes a new id.

    With the old one, the real bot would share its journal and its backups.
    """
    place = await installation.fact(db, _PLACE)
    if place == _place_of(db):
        return
    history = await installation.history(db)
    # Before version 4 no place was recorded, and only a backup can be told to have moved.
    if (place or history.taken_at) and history.application_id:
        application = await _application_id(config, clock)
        if not history.may_belong_to(application):
            own_id = installation.new_id()
            own = replace(history, database_id=own_id)
            await asyncio.to_thread(journal_file.copy, config.backup_folder(), history, own)
            async with db.transaction() as tx:
                await installation.change_id(tx, own_id)
                await installation.note_application(tx, application)
                await installation.remove_fact(tx, _COPIED_FROM)
            log.info("This is a copy of another bot's database. From now on it has its own journal")
    with suppress(DatabaseUnavailable):  # the next start looks again
        await installation.set_fact(db, _PLACE, _place_of(db))


def note_beside(database: Path) -> Path:
    """The note that a SQLite file is out of date, having been moved to PostgreSQL."""
    return sqlite_files.beside(database.resolve(), ".moved")


async def note_copy(source: Database, target: Sql) -> None:
    if is_postgres(source.name) or (await installation.history(source)).taken_at:
        await installation.remove_fact(target, _COPIED_FROM)
    else:
        await installation.set_fact(target, _COPIED_FROM, _place_of(source))


async def leave_note(db: Database) -> None:
    """Mark the SQLite file of which this database is a copy, if it is on this machine."""
    if source := await installation.fact(db, _COPIED_FROM):
        try:
            if Path(source).exists():
                note_beside(Path(source)).write_text(
                    f"This database was moved to {db.name}, and is out of date.\n", "utf-8"
                )
        except OSError as error:
            log.warning("Cannot mark %s as moved (%s). Never run it again.", source, error.strerror)
        await installation.remove_fact(db, _COPIED_FROM)


def check_not_moved(database: Path) -> None:
    if (note := note_beside(database)).exists():
        raise SetupError(
            f"{database} is out of date: it was moved to PostgreSQL, where a bot has run since. "
            f"Set `database` to that URL, which {note} names.\nTo come back to SQLite, run "
            f"`{LAUNCH} backup FILE` with that URL set, and then `{LAUNCH} restore FILE` without. "
            f"To use this file as it was, delete {note.name}."
        )
