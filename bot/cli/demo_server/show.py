"""Setting the server up, and keeping it alive while it is looked at."""

import asyncio
import os
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import discord
import simcord

from bot.cli.assembly import assembled
from bot.cli.demo_server import history
from bot.cli.demo_server.players import DEPTHS, Computer, race_on
from bot.cli.demo_server.simulator import LivePage, preview, simulated, with_locales
from bot.cli.logs import start_logging
from bot.cli.signals import stop_requested
from bot.config.model import Config
from bot.errors import SetupError
from bot.features.admin.model import Changes
from bot.features.admin.service import Admin
from bot.game.model import Player
from bot.game.views.emoji import EmojiSet, upload_missing
from bot.game.wiring import Parts
from bot.text.typed_languages import UnknownLanguage, on_offer, read_language


def _has_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser in this terminal."""
    return sys.platform != "linux" or bool(os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY"))


async def _keep_alive(
    parts: Parts, page: LivePage, computers: list[Computer], stop: asyncio.Event
) -> None:
    parts.bot.chores.start()  # from here they are not simcord's to wait for
    try:
        while not stop.is_set():
            await race_on(parts, computers)
            page.redraw()
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), 1)
    finally:
        parts.bot.chores.stop()


def _discord_locale(typed: str) -> str:
    try:
        code = read_language(typed)
    except UnknownLanguage:
        raise SetupError(
            f"There is no translation for {typed!r}. Choose from {', '.join(on_offer())}."
        ) from None
    return next((each.value for each in discord.Locale if each.value.startswith(code)), "en-US")


async def show_demo(port: int | None, browser: bool, language: str) -> None:
    locale = _discord_locale(language)
    stop, clock = stop_requested(), history.TimeMachine()
    start_logging("warning")
    with TemporaryDirectory() as folder, with_locales(lambda _: (locale, locale)):
        config = Config(database=str(Path(folder) / "demo.db"), shard_count=1)
        async with assembled(config, clock) as parts, simulated(parts.bot, clock) as env:
            await upload_missing(parts.bot, parts[EmojiSet], parts.db)
            server = env.create_guild("Escalator")
            channel = server.create_text_channel("escalator")
            admin = server.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
            you = server.add_member(env.create_user("you"), roles=[admin])
            computers = [
                Computer(
                    Player(server.add_member(env.create_user(name)).id, name, server.id), depth
                )
                for name, depth in DEPTHS.items()
            ]
            await parts[Admin].change(
                server.id, Changes(recap_channel=channel.id, recap_hour=0), locale=locale
            )
            await history.play_out(parts, clock, computers)
            await parts[Admin].change(server.id, Changes(panel=channel.id))
            await history.send_what_is_owed(parts)
            await you.slash(channel, "escalator")
            try:
                async with preview(env, channel, you, port, locale) as page:
                    click.echo(f"Play at {page.url}\nType / for the commands, and try a race.")
                    click.echo("Press Ctrl-C to stop. Nothing is kept.")
                    if browser and _has_desktop():
                        await asyncio.to_thread(webbrowser.open, page.url)
                    await _keep_alive(parts, LivePage(page), computers, stop)
            except (OSError, simcord.SetupError) as error:
                raise SetupError(f"Cannot serve the demo: {error}") from None
