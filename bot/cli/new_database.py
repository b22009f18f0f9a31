"""Telling a first run from a bot that has lost its database, before a new one is made."""

import asyncio
import logging
from contextlib import AsyncExitStack
from hashlib import sha256
from io import BytesIO
from pathlib import Path

import discord
from PIL import Image

from bot.cli import moved_database
from bot.cli.advice import LAUNCH
from bot.config.model import Config
from bot.errors import SetupError
from bot.game.delivery.emoji import uploaded
from bot.game.store import games as game_store
from bot.platform import installation
from bot.platform.clock import Clock
from bot.platform.database import backups, schema, sqlite_files
from bot.platform.database.connect import is_postgres, open_database
from bot.platform.database.sql import Database
from bot.platform.discord.error_handler import describe
from bot.platform.discord.network import wait_for_discord
from bot.platform.discord.registration import is_our_command, registered_names

log = logging.getLogger(__name__)

# Each fresh start leaves an emoji with this name and a number, which changes the next code. It is
# kept at Discord because that alone outlasts a lost volume.
_MARKER = "started_afresh_"


def is_missing(location: str) -> bool:
    """It is not opened to find out, since SQLite deletes the -wal of an empty file."""
    if is_postgres(location):
        return False
    try:
        path = Path(location)
        return not path.exists() or (path.is_file() and path.stat().st_size == 0)
    except OSError:
        return False  # opening the database names that fault


async def _was_used(db: Database) -> bool:
    if await schema.readable_version(db, schema.migrations()) == 0:
        return False
    history = await installation.history(db)
    return bool(history.database_id or history.first_seen or await game_store.count_all(db))


async def is_new(location: str) -> bool:
    """Whether the database is missing or empty. Finding out creates nothing."""
    if is_missing(location):
        return True
    async with open_database(location, migrate=False) as db:
        return not await _was_used(db)


def how_to_bring_games(config: Config, file: object = "EARLIER_FOLDER/escalator.db") -> str:
    return f"{LAUNCH} {'copy-database' if is_postgres(config.database) else 'restore'} {file}"


def _signs_on_disk(config: Config, application_id: int | None) -> str | None:
    folder = config.backup_folder()
    if latest := backups.latest_for_application(folder, application_id):
        return (
            f"its backups are in {folder}. To go on from the latest, run: "
            f"{how_to_bring_games(config, latest)}"
        )
    wal = sqlite_files.beside(Path(config.database), "-wal")
    if is_missing(config.database) and wal.exists() and wal.stat().st_size:
        return f"{wal.name} is beside it. Put the database back, or restore a backup."
    return None


async def signs_of_loss(config: Config, client: discord.Client | None) -> str | None:
    """Why a new database should not be made, with the fix. `client` is logged in."""
    signs = await asyncio.to_thread(
        _signs_on_disk, config, client.application_id if client else None
    )
    if client and not signs and any(map(is_our_command, await registered_names(client))):
        signs = (
            "this bot has run before: Discord has its commands. Mount the volume that it had, "
            "set `database` to the earlier one, or bring that here with: "
            f"{how_to_bring_games(config)}"
        )
    name = "" if is_postgres(config.database) else f" {config.database}"
    return signs and f"The database{name} is missing or empty, but {signs}"


def _code(application_id: int | None, markers: list[int]) -> int:
    digest = sha256(repr((application_id, sorted(markers))).encode()).digest()
    return 100_000 + int.from_bytes(digest) % 900_000


async def _use_up_code(config: Config, client: discord.Client, signs: str) -> None:
    """Raise unless the host has asked for this fresh start."""
    markers = [id_ for name, id_ in (await uploaded(client)).items() if name.startswith(_MARKER)]
    code = _code(client.application_id, markers)
    if config.start_afresh != code:
        stale = " The code that is set now is used up or mistyped." if config.start_afresh else ""
        raise SetupError(
            f"{signs}\nTo start with no games instead, set ESCALATOR_START_AFRESH={code}, or "
            f"write  start_afresh = {code}  in config.toml. That code works once.{stale}"
        )
    Image.new("RGB", (32, 32)).save(picture := BytesIO(), "PNG")
    name = f"{_MARKER}{max(markers, default=0) % 10**9}"
    try:
        await client.create_application_emoji(name=name, image=picture.getvalue())
    except discord.HTTPException as error:
        if error.status >= 500 or error.status == 429:
            raise
        raise SetupError(
            f"Discord refused the emoji that marks the code as used ({describe(error)}), so no "
            "database was made. If the application has 2,000 emoji, delete one in the Developer "
            "Portal. Then start again with the same code."
        ) from None


async def _create(config: Config, clock: Clock) -> None:
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(config.required_token())
        if signs := await signs_of_loss(config, client):
            await _use_up_code(config, client, signs)
    async with open_database(config.database) as db:
        await installation.give_id(db)
        await moved_database.note_place(config, db, clock)
        log.info("%s is a new, empty database", db.name)


async def prepare(config: Config, clock: Clock) -> None:
    """Make the database if this is a first run. Have the time first, if it is to be upgraded."""
    async with AsyncExitStack() as stack:
        db = None
        if not is_missing(config.database):
            db = await stack.enter_async_context(open_database(config.database, migrate=False))
        if db and await _was_used(db):
            scripts = schema.migrations()
            if await schema.readable_version(db, scripts) < len(scripts):
                await wait_for_discord(clock)
            await moved_database.note_place(config, db, clock)
            return
        await wait_for_discord(clock)
        if db:
            await stack.enter_async_context(db.exclusive("first run"))
        if await is_new(config.database):  # another shard's process may have come first
            await _create(config, clock)
