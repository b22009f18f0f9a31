"""`escalator-bot run`."""

import asyncio
import gc
import logging
import os
import sys
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import discord

from bot.cli.assembly import assembled
from bot.cli.logs import start_logging
from bot.cli.signals import stop_requested
from bot.config.model import GET_A_TOKEN, Config
from bot.config.sources import ignored_database_url, misspelt_variables
from bot.errors import DatabaseUnavailable, EscalatorError, SetupError
from bot.platform import installation, shards
from bot.platform.clock import SteadyClock
from bot.platform.database import instance_lock, safeguards
from bot.platform.database.connect import is_postgres
from bot.platform.database.sql import Database
from bot.platform.discord import proxy
from bot.platform.discord.client import EscalatorBot
from bot.platform.discord.error_handler import DISCORD_ERRORS, unreachable
from bot.platform.discord.network import wait_for_discord
from bot.platform.health import Health

log = logging.getLogger(__name__)

WRONG_TOKEN = f"Discord refused the token: it is mistyped, or was reset.\n{GET_A_TOKEN}"
_CLOSE_CODES = {
    4004: WRONG_TOKEN,
    4010: "Discord refused `shard_count` or `shard_ids`. Correct them, or leave both out.",
    4011: "Discord needs more shards. Raise `shard_count`, or leave it out.",
}


async def _wait_if_logins_are_low(bot: EscalatorBot) -> None:
    """Spread out the day's last logins. Discord resets the token of a bot that uses them up."""
    limits = await bot.fetch_session_start_limits()
    if limits.remaining < limits.total // 10:
        wait = limits.reset_after / 1000 / (limits.remaining + 1)
        log.warning("Only %d logins are left today; waiting %.0f s", limits.remaining, wait)
        await asyncio.sleep(wait)


def _tune_garbage_collector() -> None:
    """Make garbage collections shorter, since each one stops every press.

    discord.py leaves cycles behind each press. So leave what was loaded at start out of the
    collections, and let a press end before its objects are judged to be long-lived.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(30_000, 2, 10)


async def _connect(bot: EscalatorBot, config: Config) -> None:
    try:
        await wait_for_discord()
        await bot.login(config.required_token())
        await _wait_if_logins_are_low(bot)
        if config.gateway_url:
            await proxy.fix_shard_count(bot)
        await bot.connect()
    except discord.LoginFailure:
        raise SetupError(WRONG_TOKEN) from None
    except discord.ConnectionClosed as error:
        if error.code in _CLOSE_CODES:
            raise SetupError(_CLOSE_CODES[error.code]) from None
        raise EscalatorError(f"Discord closed the connection with code {error.code}.") from None
    except (discord.GatewayNotFound, *DISCORD_ERRORS) as error:
        raise EscalatorError(unreachable(error)) from None


def sqlite_warnings(config: Config) -> list[str]:
    volume = os.getenv("ESCALATOR_VOLUME")  # set by the Dockerfile
    return safeguards.warnings(Path(config.database), config.backup_folder(), volume)


def how_to_bring_games(config: Config) -> str:
    if is_postgres(config.database):
        return "To bring the games from a SQLite file, give copy-database an empty database."
    return (
        "To bring the games from an earlier folder, stop both bots and run: "
        "python3 launch.py restore EARLIER_FOLDER/escalator.db"
    )


async def _say_if_new(config: Config, db: Database) -> None:
    if (await installation.history(db)).first_seen is None:
        log.info("%s is a new, empty database. %s", db.name, how_to_bring_games(config))


async def _serve(config: Config) -> None:
    """Run the bot until it is asked to stop, or cannot go on."""
    stop = stop_requested()
    start_logging(config.log_level, config.secrets())
    for warning in (*misspelt_variables(os.environ), *ignored_database_url(config, os.environ)):
        log.warning("%s", warning)
    if config.shard_ids and not is_postgres(config.database):
        log.warning("Processes that split the shards need one PostgreSQL `database` between them")
    proxy.redirect(config.api_url, config.gateway_url)
    async with AsyncExitStack() as stack:
        if not is_postgres(config.database):
            file = Path(config.database)
            with suppress(OSError):  # opening the database names that fault
                file.parent.mkdir(parents=True, exist_ok=True)
            own_shards = config.shard_ids or range(config.shard_count or 1)
            stack.enter_context(instance_lock.hold(file, own_shards))
            for warning in sqlite_warnings(config):
                log.warning("%s", warning)
        clock = SteadyClock(discord.utils.utcnow)
        stopping = asyncio.create_task(stop.wait())
        opening = asyncio.create_task(stack.enter_async_context(assembled(config, clock)))
        await asyncio.wait([opening, stopping], return_when=asyncio.FIRST_COMPLETED)
        if opening.cancel():  # it was asked to stop during a long upgrade
            await asyncio.wait([opening])
            log.info("Stopped before the database was ready. The next start goes on from here")
            return
        services = opening.result()
        with suppress(DatabaseUnavailable):
            await _say_if_new(config, services.db)
            await shards.mark_disconnected(services.db, config.shard_ids)
        bot = await stack.enter_async_context(services.bot)
        if config.metrics_port:
            from bot.platform.discord.monitoring import monitoring  # it loads a web server

            endpoint = monitoring(
                bot, services.get(Health), config.metrics_host, config.metrics_port
            )
            await stack.enter_async_context(endpoint)
        _tune_garbage_collector()
        running = asyncio.create_task(_connect(bot, config))
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        running.cancel()
        await bot.drain()
        if config.shard_ids:  # other processes still hold the database, so it must be told
            with suppress(DatabaseUnavailable):
                await shards.mark_disconnected(services.db, config.shard_ids)
        if running.done() and not running.cancelled():
            running.result()
    log.info("Stopped")


def run_bot(config: Config) -> None:
    if sys.platform == "win32":
        asyncio.run(_serve(config))
    else:
        import uvloop

        uvloop.run(_serve(config))
