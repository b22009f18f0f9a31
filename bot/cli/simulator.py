"""`escalator-bot demo`: the real bot, in simcord's browser preview."""

import asyncio
import os
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import discord
import simcord
from simcord.preview import _media

from bot.cli.assembly import assembled
from bot.cli.logs import start_logging
from bot.cli.signals import stop_requested
from bot.config.model import Config
from bot.errors import SetupError
from bot.game.views.emoji import artwork, uploaded
from bot.platform.discord.client import EscalatorBot


@asynccontextmanager
async def preview(
    env: simcord.Env,
    channel: simcord.ChannelHandle,
    viewer: simcord.MemberActor,
    port: int | None = None,
) -> AsyncIterator[str]:
    """Serve the channel on loopback with our card art, and give its URL."""
    art = artwork()
    assets = {
        f"https://cdn.simcord.invalid/emojis/{emoji_id}.png": (f"{name}.png", art[name])
        for name, emoji_id in (await uploaded(env.bot)).items()
    }
    in_subprocess = _media.MediaWorker._decode

    async def decode(
        self: _media.MediaWorker, key: str, blob: bytes, media_time: float | None
    ) -> _media.MediaInfo:
        # simcord starts a process for each image, which takes many seconds for one board.
        if blob in art.values():
            return _media._process_media(blob, media_time)
        return await in_subprocess(self, key, blob, media_time)

    _media.MediaWorker._decode = decode  # type: ignore[method-assign]
    try:
        async with env.preview(
            channel, viewers=[viewer], layout="channel", assets=assets, port=port
        ) as page:
            yield page.url
    finally:
        _media.MediaWorker._decode = in_subprocess  # type: ignore[method-assign]


def _has_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser in this terminal."""
    return sys.platform != "linux" or bool(os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY"))


@asynccontextmanager
async def _running(bot: EscalatorBot) -> AsyncIterator[simcord.Env]:
    # simcord gives a bot 5 s to fall idle, and the search for a daily can take longer.
    bot.chores.start = lambda: None  # type: ignore[method-assign]
    async with simcord.run(bot, check_errors=False) as env:
        await bot.chores.run_all()
        yield env


async def show_demo(port: int | None, browser: bool) -> None:
    stop = stop_requested()
    start_logging("warning")
    with TemporaryDirectory() as folder:
        config = Config(database=str(Path(folder) / "demo.db"), shard_count=1)
        # The real clock, because simcord's stands still and a cooldown would never end.
        async with (
            assembled(config, lambda: datetime.now(UTC)) as parts,
            _running(parts.bot) as env,
        ):
            server = env.create_guild("Escalator")
            channel = server.create_text_channel("escalator")
            admin = server.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
            you = server.add_member(env.create_user("you"), roles=[admin])
            await you.slash(channel, "escalator")
            try:
                async with preview(env, channel, you, port) as url:
                    click.echo(f"Play at {url}\nPress Ctrl-C to stop. Nothing is kept.")
                    if browser and _has_desktop():
                        await asyncio.to_thread(webbrowser.open, url)
                    await stop.wait()
            except (OSError, simcord.SetupError) as error:
                raise SetupError(f"Cannot serve the demo: {error}") from None
