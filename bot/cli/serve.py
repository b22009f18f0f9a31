"""`escalator-bot run`."""

import asyncio
import gc
import logging
import os
import sys
from collections.abc import Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from datetime import date, timedelta
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import discord

from bot.cli import moved_database, new_database
from bot.cli.assembly import assembled
from bot.cli.logs import start_logging
from bot.cli.signals import stop_requested
from bot.config.model import GET_A_TOKEN, Config
from bot.config.sources import ignored_database_url, misspelt_variables
from bot.errors import DatabaseUnavailable, EscalatorError, SetupError
from bot.game.wiring import Services
from bot.platform import shards
from bot.platform.clock import Clock, DiscordClock
from bot.platform.database import mounts, restore, transfer
from bot.platform.database.connect import holding_shards, is_postgres
from bot.platform.database.sqlite import Sqlite
from bot.platform.discord import proxy
from bot.platform.discord.client import EscalatorBot
from bot.platform.discord.dispatcher import Dispatcher
from bot.platform.discord.error_codes import status_of
from bot.platform.discord.error_handler import DISCORD_ERRORS, unreachable
from bot.platform.discord.network import wait_for_discord, wait_out
from bot.platform.health import Health
from bot.text.formats import short_date

log = logging.getLogger(__name__)

T = TypeVar("T")

WRONG_TOKEN = f"Discord refused the token: it is mistyped, or was reset.\n{GET_A_TOKEN}"
_CLOSE_CODES = {
    4004: WRONG_TOKEN,
    4010: "Discord refused `shard_count` or `shard_ids`. Correct them, or leave both out.",
    4011: "Discord needs more shards. Raise `shard_count`, or leave it out.",
}


class _Stopped(Exception):
    """The bot was asked to stop."""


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
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    gc.set_threshold(30_000, 2, 10)


async def _after_servers_load() -> None:
    """Collecting the objects of thousands of servers would stall the bot again and again."""
    _tune_garbage_collector()


async def _collect_garbage(generation: int) -> None:
    gc.collect(generation)


def _collect_garbage_early(dispatcher: Dispatcher) -> None:
    """Left to reach its threshold, a collection stalls even a quiet bot for 30 to 60 ms.

    A quiet bot then never reaches it, so what outlives these is collected once a day.
    """
    dispatcher.add("collect new garbage", partial(_collect_garbage, 1), every=timedelta(seconds=5))
    dispatcher.add("collect all garbage", partial(_collect_garbage, 2), every=timedelta(days=1))


@contextmanager
def _explaining_failures() -> Iterator[None]:
    """Put what Discord refuses at start into words. A 429 is passed on, to be waited out."""
    try:
        yield
    except discord.LoginFailure:
        raise SetupError(WRONG_TOKEN) from None
    except discord.ConnectionClosed as error:
        if error.code in _CLOSE_CODES:
            raise SetupError(_CLOSE_CODES[error.code]) from None
        raise EscalatorError(f"Discord closed the connection with code {error.code}.") from None
    except (discord.GatewayNotFound, *DISCORD_ERRORS) as error:
        refusal = error.__cause__ if isinstance(error, discord.GatewayNotFound) else error
        if refusal and status_of(refusal) == 429:
            raise refusal from None
        raise EscalatorError(unreachable(error)) from None


async def _connect(services: Services) -> None:
    bot = services.bot
    await wait_for_discord(services.clock)
    await services.journal.catch_up()
    await bot.login(services.config.required_token())
    await _wait_if_logins_are_low(bot)
    if services.config.gateway_url:
        await proxy.fix_shard_count(bot)
    bot.add_listener(_after_servers_load, "on_ready")
    await bot.connect()


async def _unless_stopped(stop: asyncio.Event, work: Coroutine[Any, Any, T]) -> T:
    """Cancel `work` and raise _Stopped if the bot is asked to stop meanwhile."""
    working = asyncio.create_task(work)
    stopping = asyncio.create_task(stop.wait())
    await asyncio.wait([working, stopping], return_when=asyncio.FIRST_COMPLETED)
    stopping.cancel()
    if working.cancel():
        await asyncio.wait([working])
        raise _Stopped
    return working.result()


async def _keep_if_replaced(config: Config, db: Sqlite, clock: Clock) -> None:
    if db.was_replaced():
        name = f"escalator-before-replacement-{clock():%Y-%m-%d-%H%M%S}.db"
        await transfer.back_up(db, kept := config.backup_folder() / name, clock())
        raise SetupError(
            f"{db.path} was replaced or removed while the bot ran, as a syncing program may do. "
            "Take its folder out of any syncing. What the bot held is kept as a backup. To go on "
            f"from it, run: {new_database.how_to_bring_games(config, kept)}"
        )


async def _run(config: Config, clock: Clock, stop: asyncio.Event) -> None:
    async with AsyncExitStack() as stack:
        await _unless_stopped(stop, new_database.prepare(config, clock))
        services = await _unless_stopped(stop, stack.enter_async_context(assembled(config, clock)))
        if isinstance(services.db, Sqlite):
            services.db.watch_file(on_replaced=stop.set)
            stack.push_async_callback(_keep_if_replaced, config, services.db, clock)
        with suppress(DatabaseUnavailable):
            await shards.mark_disconnected(services.db, config.shard_ids)
        bot = await stack.enter_async_context(services.bot)
        if config.metrics_port:
            from bot.platform.discord.monitoring import monitoring

            endpoint = monitoring(
                bot, services.get(Health), config.metrics_host, config.metrics_port
            )
            await stack.enter_async_context(endpoint)
        short_date(date.min)  # the first date loads Babel's data, which would stall the bot later
        _tune_garbage_collector()
        _collect_garbage_early(bot.dispatcher)
        try:
            await _unless_stopped(stop, _connect(services))
        finally:
            await bot.drain()
            if config.shard_ids:  # other processes still hold the database, so it must be told
                with suppress(DatabaseUnavailable):
                    await shards.mark_disconnected(services.db, config.shard_ids)


async def _run_when_discord_allows(config: Config, stop: asyncio.Event) -> None:
    clock = DiscordClock()
    for earlier_refusals in count():
        try:
            with _explaining_failures():
                await _run(config, clock, stop)
                return
        except discord.HTTPException as refusal:
            await _unless_stopped(stop, wait_out(refusal, earlier_refusals))


def check_file(config: Config) -> None:
    if not is_postgres(config.database):
        mounts.check(Path(config.database), os.getenv("ESCALATOR_VOLUME"))  # the Dockerfile sets it
        moved_database.check_not_moved(Path(config.database))


async def _serve(config: Config) -> None:
    """Run the bot until it is asked to stop, or cannot go on."""
    stop = stop_requested()
    start_logging(config.log_level, config.secrets())
    for warning in (*misspelt_variables(os.environ), *ignored_database_url(config, os.environ)):
        log.warning("%s", warning)
    if config.shard_ids and not is_postgres(config.database):
        log.warning("Processes that split the shards need one PostgreSQL `database` between them")
    proxy.redirect(config.api_url, config.gateway_url)
    check_file(config)
    with suppress(_Stopped):
        async with AsyncExitStack() as stack:
            lock = holding_shards(config.database, config.shard_count, config.shard_ids, stop.set)
            await _unless_stopped(stop, stack.enter_async_context(lock))
            if not is_postgres(config.database):
                restore.remove_partial(Path(config.database))
            await _run_when_discord_allows(config, stop)
    log.info("Stopped")


def run_bot(config: Config) -> None:
    # By default a database thread waits up to 5 ms for the busy event loop, at every statement.
    sys.setswitchinterval(0.0005)
    if sys.platform == "win32":
        asyncio.run(_serve(config))
    else:
        import uvloop

        uvloop.run(_serve(config))
