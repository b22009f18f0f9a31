"""Setting the server up, and keeping it alive while it is looked at."""

import asyncio
import os
import sys
import webbrowser
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import discord
import simcord

from bot.cli.assembly import assembled
from bot.cli.demo_server import history
from bot.cli.demo_server.players import DEPTHS, OCCASIONAL_DEPTHS, Computer, race_on
from bot.cli.demo_server.simulator import LivePage, preview, simulated, with_locales
from bot.cli.logs import start_logging
from bot.cli.signals import stop_requested
from bot.config.model import Config
from bot.errors import SetupError
from bot.features.server.admin.model import SettingChanges
from bot.features.server.admin.service import Admin
from bot.features.server.welcome import Welcomes
from bot.game.delivery.emoji import upload_missing
from bot.game.model import Player
from bot.game.views.emoji import EmojiSet
from bot.game.wiring import Services
from bot.platform.discord.mentions import command_ids
from bot.text.typed_languages import UnknownLanguage, language_names, read_language


def _has_desktop() -> bool:
    """Whether there is a screen. Without one, `webbrowser` starts a text browser here."""
    return sys.platform != "linux" or bool(os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY"))


async def _keep_alive(
    services: Services, page: LivePage, computers: list[Computer], stop: asyncio.Event
) -> None:
    services.bot.dispatcher.start()  # started here, simcord does not wait for the tasks
    try:
        while not stop.is_set():
            await race_on(services, computers)
            page.redraw()
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), 1)
    finally:
        services.bot.dispatcher.stop()


def _discord_locale(typed: str) -> str:
    try:
        code = read_language(typed)
    except UnknownLanguage:
        raise SetupError(
            f"There is no translation for {typed!r}. Choose from {', '.join(language_names())}."
        ) from None
    return next((each.value for each in discord.Locale if each.value.startswith(code)), "en-US")


async def _post_welcome_and_daily(
    services: Services, server: int, channel: int, locale: str
) -> None:
    """The welcome comes last, where a phone shows it, since it says what to type."""
    changes = SettingChanges(recap_channel=channel, recap_hour=0, post_now=True)
    await services.get(Admin).change(server, changes, locale=locale)
    await history.send_outbox(services)
    await services.get(Welcomes).welcome(server, channel)
    await history.send_outbox(services)


def _add_computers(
    env: simcord.Env, server: simcord.GuildHandle, depths: Mapping[str, int | None]
) -> list[Computer]:
    computers = []
    for name, depth in depths.items():
        member = server.add_member(env.create_user(name))
        computers.append(
            Computer(player=Player(id=member.id, name=name, server=server.id), depth=depth)
        )
    return computers


async def show_demo(*, port: int | None, browser: bool, language: str) -> None:
    locale = _discord_locale(language)
    stop = stop_requested()
    clock = history.SettableClock()
    start_logging("warning")
    with TemporaryDirectory() as folder, with_locales(locale, locale):
        config = Config(database=str(Path(folder) / "demo.db"), shard_count=1, daily_backups=False)
        async with assembled(config, clock) as services, simulated(services.bot, clock) as env:
            await upload_missing(services.bot, services.get(EmojiSet), services.db)
            server = env.create_guild("Escalator")
            channel = server.create_text_channel("escalator")
            server.create_role("Champion", permissions=discord.Permissions.none())
            rights = discord.Permissions(manage_guild=True, manage_roles=True)
            admin = server.create_role("Admin", permissions=rights, position=3)
            you = server.add_member(env.create_user("Visitor"), roles=[admin])
            computers = _add_computers(env, server, DEPTHS)
            occasional = _add_computers(env, server, OCCASIONAL_DEPTHS)
            command_ids.clear()  # simcord's page cannot draw a command's mention in an embed
            await history.play_out(services, clock, computers, occasional)
            await _post_welcome_and_daily(services, server.id, channel.id, locale)
            try:
                async with preview(env, channel, you, port, locale) as page:
                    click.echo(f"Play at {page.url}\nType / for the commands, and try a race.")
                    click.echo("Press Ctrl-C to stop. Nothing is kept.")
                    if browser and _has_desktop():
                        await asyncio.to_thread(webbrowser.open, page.url)
                    await _keep_alive(services, LivePage(page), computers, stop)
            except (OSError, simcord.SetupError) as error:
                raise SetupError(f"Cannot serve the demo: {error}") from None
