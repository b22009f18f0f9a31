"""`escalator-bot doctor`. It changes nothing, and never logs in to the gateway."""

import asyncio
import os
import tempfile
from contextlib import suppress
from pathlib import Path

import discord
from discord import app_commands

from bot.cli import new_database
from bot.cli.assembly import cogs
from bot.cli.findings import Findings
from bot.cli.first_run import CHECK_SECONDS, no_token
from bot.cli.logs import start_logging
from bot.cli.serve import WRONG_TOKEN, check_file
from bot.cli.status import Status, read_status, summary
from bot.config.model import Config
from bot.config.sources import file_at, ignored_database_url, load, misspelt_variables
from bot.errors import DatabaseUnavailable, EscalatorError
from bot.game.delivery.emoji import uploaded
from bot.game.views.emoji import EmojiSet, artwork
from bot.platform import installation
from bot.platform.database import schema, sqlite_files
from bot.platform.database.connect import is_postgres, open_database
from bot.platform.discord import portal, proxy
from bot.platform.discord.error_handler import DISCORD_ERRORS, unreachable
from bot.platform.discord.registration import is_our_command, registered_names


def _writable(subject: str, folder: Path, findings: Findings) -> bool:
    """Try writing in a folder, since permission bits say nothing of a read-only volume."""
    try:
        nearest = next(path for path in (folder, *folder.parents) if path.exists())
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        findings.fix(
            subject,
            f"Cannot write in {folder} ({error.strerror}). Make that folder or volume writable "
            "for the user who runs the bot (in Docker, uid 10001).",
        )
        return False
    return True


def _report_status(status: Status, findings: Findings) -> None:
    # A bot that is down needs no fix here, since doctor is also run before the first start.
    for subject, text in summary(status).items():
        report = findings.note if subject == "bot" and not status.is_up else findings.ok
        report(subject, text)
    for problem in status.stuck:
        findings.note("stuck", problem)


def _check_files(config: Config, findings: Findings) -> bool:
    """False if there is no SQLite database to look into."""
    path = Path(config.database)
    check_file(config)
    if not _writable("database", path.parent, findings):
        return False
    for file in (sqlite_files.beside(path, suffix) for suffix in ("", "-wal", "-shm")):
        if file.exists() and not os.access(file, os.W_OK):
            findings.fix(
                "database", f"{file} is read-only. Give the bot's user write access to it."
            )
            return False
    if new_database.is_missing(config.database):
        findings.ok("database", f"{path} will be created at the first start.")
        return False
    return True


async def _check_not_lost(
    config: Config, client: discord.Client | None, findings: Findings
) -> None:
    with suppress(EscalatorError):  # `_check_database` has reported that
        is_new = await new_database.is_new(config.database)
        if is_new and (signs := await new_database.signs_of_loss(config, client)):
            findings.fix("database", signs)


async def _check_database(config: Config, findings: Findings) -> None:
    location = config.database
    try:
        if not is_postgres(location) and not _check_files(config, findings):
            return
        async with open_database(location, migrate=False) as db:
            if is_postgres(location) and not await schema.may_create_tables(db):
                findings.fix(
                    "database",
                    f"The user of {db.name} cannot create tables. Make them its owner, or run "
                    "GRANT CREATE ON SCHEMA public TO that user.",
                )
            else:
                findings.ok("database", f"{db.name} is sound.")
                now = await installation.estimate_time(db)
                _report_status(await read_status(config, db, now), findings)
    except DatabaseUnavailable as error:
        advice = (
            "Give the bot's user write access to it and its -wal and -shm files, free some disk, "
            "or close whatever holds it."
        )
        if is_postgres(location):
            advice = "Check that the server is up, and the user, password and name in the URL."
        findings.fix("database", f"{error} {advice}")
    except EscalatorError as error:
        findings.fix("database", str(error))


async def _check_application(client: discord.Client, findings: Findings) -> None:
    application = client.application
    findings.ok("token", f"It belongs to {client.user}.")
    for line in portal.install_links(application):
        findings.ok("install", line)
    for problem in portal.portal_problems(application):
        findings.fix("application", problem)
    if application:
        findings.note("application", portal.who_may_add(application))
    if not portal.allows_user_installs(application):
        findings.note("application", portal.USER_INSTALLS_OFF)
    registered = await registered_names(client)
    ours = {
        m.name for cog in cogs() for m in vars(cog).values() if isinstance(m, app_commands.Command)
    }
    if missing := sorted(ours - registered):
        names = ", ".join(missing)
        findings.fix("commands", f"Not registered: {names}. Running the bot registers them.")
    else:
        findings.ok("commands", f"All {len(ours)} are registered.")
    if others := sorted(name for name in registered if not is_our_command(name)):
        findings.note(
            "commands",
            f"Another program uses this token, or once did: {', '.join(others)}. The bot leaves "
            "those commands alone, and does not answer them. It is best to give it an application "
            "of its own.",
        )
    if missing := EmojiSet().update(await uploaded(client)):
        findings.note(
            "emoji",
            f"{len(missing)} of {len(artwork())} are missing, so boards are text. "
            "Running the bot uploads them, and logs why if it cannot.",
        )
    else:
        findings.ok("emoji", f"All {len(artwork())} are uploaded.")


async def _check_discord(config: Config, findings: Findings) -> None:
    proxy.redirect(config.api_url, config.gateway_url)
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        try:
            async with asyncio.timeout(CHECK_SECONDS):
                await client.login(config.required_token())
                await _check_not_lost(config, client, findings)
                await _check_application(client, findings)
        except discord.LoginFailure:
            findings.fix("token", WRONG_TOKEN)
        except DISCORD_ERRORS as error:
            findings.fix("Discord", unreachable(error))


async def examine(path: Path | None) -> bool:
    """Run every check. False if anything needs fixing."""
    findings = Findings()
    try:
        config = load(path, os.environ)
    except EscalatorError as error:
        findings.fix("configuration", str(error))
        return False
    start_logging("error", config.secrets())
    findings.ok("configuration", "It is valid.")
    for warning in misspelt_variables(os.environ):
        findings.fix("configuration", warning)
    for warning in ignored_database_url(config, os.environ):
        findings.note("configuration", warning)
    if not config.contact:
        findings.note("configuration", "Set `contact`, so that players can report a problem.")
    await _check_database(config, findings)
    if not config.makes_daily_backups():
        findings.note(
            "backups",
            "The bot takes no backups. See that something else does, or turn `daily_backups` on, "
            "which on PostgreSQL also needs a `backup_dir`.",
        )
    elif _writable("backups", config.backup_folder(), findings):
        findings.ok("backups", f"{config.backup_folder()} is writable.")
    if config.token:
        await _check_discord(config, findings)
    else:
        await _check_not_lost(config, None, findings)
        findings.fix("token", str(no_token(file_at(path))))
    return findings.healthy
