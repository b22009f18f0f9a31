"""`escalator-bot selftest`: trying on real Discord what a simulator cannot vouch for.

Its report names no token, server, channel or person, so it can be pasted into a bug report.
"""

import asyncio
import platform
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeAlias

import discord

from bot.cli.assembly import assembled
from bot.cli.findings import Findings
from bot.cli.logs import start_logging
from bot.cli.serve import WRONG_TOKEN
from bot.config.model import Config
from bot.engine.rules import DRAW
from bot.errors import SetupError
from bot.features.practice import DealOptions, Practice
from bot.game.delivery.emoji import uploaded
from bot.game.model import Board, Player, Style
from bot.game.service.dealer import Dealer
from bot.game.service.play import Play
from bot.game.views.board import BoardScreens
from bot.game.views.emoji import EmojiSet, artwork
from bot.game.views.styles import STYLES, Viewer
from bot.platform.discord import gateway, proxy, replies, rights
from bot.platform.discord.error_handler import DISCORD_ERRORS
from bot.platform.discord.messages import Button, Message, Upload, without_embed
from bot.platform.discord.pictures import with_picture_drawn
from bot.platform.discord.portal import portal_problems

_PLAYER = Player(id=1, name="Self-test")


@dataclass(frozen=True, kw_only=True)
class Sample:
    """A board in one style, before and after a move."""

    style: Style
    dealt: Message
    moved: Message


async def _draw(screens: BoardScreens, board: Board, style: Style) -> Message:
    viewer = Viewer(player=_PLAYER, alone=False)
    message = screens.current(viewer, replace(board, style=style))
    # The running bot does not know this game, so nobody should press it.
    rows = [
        [replace(button, enabled=False) for button in row if isinstance(button, Button)]
        for row in message.rows
    ]
    message = await with_picture_drawn(replace(message, rows=rows))
    return message if STYLES[style].has_embed else without_embed(message)


async def samples(emoji: EmojiSet) -> list[Sample]:
    with TemporaryDirectory() as folder:
        config = Config(database=str(Path(folder) / "selftest.db"))
        async with assembled(config, discord.utils.utcnow) as services:
            services.get(EmojiSet).markup = emoji.markup
            screens = services.get(BoardScreens)
            game = await services.get(Practice).deal(_PLAYER, DealOptions())
            dealt = await services.get(Dealer).start(_PLAYER, game)
            moved = await services.get(Play).move(_PLAYER, dealt.game, dealt.revision, DRAW)
            return [
                Sample(
                    style=style,
                    dealt=await _draw(screens, dealt, style),
                    moved=await _draw(screens, moved, style),
                )
                for style in Style
            ]


STEP_SECONDS = 60
_ID = re.compile(r"<#(\d{1,20})>|(?:https://\S+/channels/\d+/)?(\d{1,20})(?:/\d*)?")
_EMOJI = re.compile(r"<:\w+:\d+>")

Channel: TypeAlias = discord.TextChannel | discord.VoiceChannel | discord.Thread


class StepFailed(Exception):
    """Discord answered without an error, but not as the bot relies on."""


def read_channel_id(typed: str) -> int:
    found = _ID.fullmatch(typed.strip())
    if found is None:
        raise SetupError("--channel takes a channel's id or link. Right-click it, then Copy Link.")
    return int(found[1] or found[2])


def _without_names(error: BaseException) -> str:
    """Only codes and types, since an error's own text can hold a host's or a channel's name."""
    if isinstance(error, discord.HTTPException):
        return f"Discord answered HTTP {error.status}, code {error.code}."
    if isinstance(error, discord.ConnectionClosed):
        return f"Discord closed the connection with code {error.code}."
    return str(error) if isinstance(error, StepFailed) else f"{type(error).__name__}."


def _check_shown(shown: discord.Message, sent: Message) -> None:
    """Raise unless Discord kept what it was sent."""
    wanted = (sent.embed.description if sent.embed else sent.text) or ""
    got = shown.content
    if sent.embed:
        got = (shown.embeds[0].description or "") if shown.embeds else ""
    if len(_EMOJI.findall(got)) != len(_EMOJI.findall(wanted)):
        raise StepFailed("Discord dropped some of its emoji.")
    if got.strip() != wanted.strip():
        raise StepFailed("Discord took it, but shows something else.")
    if len(shown.components) != len(sent.rows):
        raise StepFailed("Discord dropped some of its buttons.")
    # Discord leaves a picture that an embed shows out of the message's attachments.
    if sent.upload and not (shown.attachments or shown.embeds[0].image.url):
        raise StepFailed("Discord dropped its picture.")


class SelfTest:
    """One run of the checks, by a client that has logged in."""

    def __init__(self, client: discord.Client, config: Config, findings: Findings) -> None:
        self._client = client
        self._config = config
        self._findings = findings
        self._posted: list[discord.Message] = []

    @asynccontextmanager
    async def _step(self, subject: str) -> AsyncIterator[None]:
        """Report the block's failure, and go on to the next."""
        try:
            async with asyncio.timeout(STEP_SECONDS):
                yield
        except (StepFailed, discord.DiscordException, *DISCORD_ERRORS) as error:
            self._findings.fix(subject, _without_names(error))

    async def _find(self, channel_id: int) -> Channel | None:
        async with self._step("channel"):
            try:
                channel = await self._client.fetch_channel(channel_id)
            except (discord.NotFound, discord.Forbidden):
                raise StepFailed("It does not exist, or the bot cannot view it.") from None
            if not isinstance(channel, Channel):
                raise StepFailed("Name a text channel or a thread, in a server.")
            self._findings.ok("channel", f"Its type is {channel.type.name}.")
            return channel
        return None

    async def _see_from_gateway(self, channel: Channel) -> discord.Guild:
        """Log in to the server's shard, and return the server as the gateway describes it."""
        shard_count, _, _ = await self._client.http.get_bot_gateway()
        async with discord.Client(
            intents=discord.Intents(guilds=True),
            shard_id=(channel.guild.id >> 22) % shard_count,
            shard_count=shard_count,
        ) as listener:
            gateway.accept_hidden_channels(listener)
            await listener.login(self._config.required_token())
            connecting = asyncio.create_task(listener.connect(reconnect=False))
            ready = asyncio.create_task(listener.wait_until_ready())
            try:
                await asyncio.wait([connecting, ready], return_when=asyncio.FIRST_COMPLETED)
                if connecting.done():
                    connecting.result()
            finally:
                connecting.cancel()
                ready.cancel()
            guild = listener.get_guild(channel.guild.id)
        if guild is None or guild.me is None:
            raise StepFailed("It did not list the channel's server.")
        return guild

    async def _check_gateway_and_rights(self, channel: Channel) -> bool:
        """False if the bot is known to lack Attach Files."""
        async with self._step("gateway"):
            guild = await self._see_from_gateway(channel)
            self._findings.ok("gateway", "It logged in, and listed the server.")
            holder = channel.parent_id if isinstance(channel, discord.Thread) else channel.id
            cached = guild.get_channel(holder)
            if cached is None:
                raise StepFailed("It did not list the channel.")
            granted = cached.permissions_for(guild.me)
            missing = rights.needed_to_post(channel.type) & ~granted
            if names := [name.replace("_", " ").title() for name, lacks in missing if lacks]:
                self._findings.fix("rights", f"The bot lacks {', '.join(names)} there.")
            else:
                self._findings.ok("rights", "The bot may post there.")
            return granted.attach_files
        return True

    async def _check_emoji(self) -> EmojiSet:
        emoji = EmojiSet()
        async with self._step("emoji"):
            if missing := emoji.update(await uploaded(self._client)):
                raise StepFailed(
                    f"{len(missing)} of {len(artwork())} are missing, so the emoji board below "
                    "is text. Running the bot uploads them."
                )
            self._findings.ok("emoji", f"All {len(artwork())} are uploaded.")
        return emoji

    async def _post(self, channel: Channel, message: Message) -> discord.Message:
        posted = await channel.send(silent=True, **replies.for_sending(message))
        self._posted.append(posted)
        return posted

    async def _check_board(self, channel: Channel, sample: Sample) -> None:
        subject = f"{sample.style} board"
        async with self._step(subject):
            started = time.monotonic()
            posted = await self._post(channel, sample.dealt)
            _check_shown(posted, sample.dealt)
            _check_shown(await posted.edit(**replies.for_editing(sample.moved)), sample.moved)
            self._findings.ok(subject, f"Posted and edited in {time.monotonic() - started:.1f} s.")

    async def _check_upload(self, channel: Channel) -> None:
        async with self._step("upload"):
            picture = next(iter(artwork().values()))
            upload = Upload(filename="card.png", data=picture, alt_text="A playing card")
            posted = await self._post(channel, Message("A test upload", upload=upload))
            if not posted.attachments:
                raise StepFailed("Discord took the message without its picture.")
            self._findings.ok("upload", "A picture was attached.")

    async def _clean_up(self) -> None:
        deleted = 0
        for message in self._posted:
            async with self._step("clean-up"):
                await message.delete()
                deleted += 1
        if deleted < len(self._posted):
            self._findings.fix("clean-up", "Delete the remaining test messages by hand.")
        else:
            self._findings.ok("clean-up", f"All {deleted} test messages were deleted.")

    async def run(self, channel_id: int) -> None:
        for problem in portal_problems(self._client.application):
            self._findings.fix("application", problem)
        channel = await self._find(channel_id)
        if channel is None:
            return
        may_attach = await self._check_gateway_and_rights(channel)
        boards = await samples(await self._check_emoji())
        try:
            for sample in boards:
                if may_attach or not sample.dealt.upload:
                    await self._check_board(channel, sample)
            if may_attach:
                await self._check_upload(channel)
            else:
                self._findings.note("upload", "Not tried. To try it, allow Attach Files there.")
        finally:
            await self._clean_up()


async def run_selftest(config: Config, typed_channel: str) -> bool:
    """False if any check failed."""
    channel_id = read_channel_id(typed_channel)
    token = config.required_token()
    start_logging("critical")
    proxy.redirect(config.api_url, config.gateway_url)
    findings = Findings()
    findings.ok(
        "versions",
        f"escalator-bot {version('escalator-bot')}, discord.py {discord.__version__}, "
        f"Python {platform.python_version()}, {platform.system()} {platform.machine()}",
    )
    async with discord.Client(
        intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
    ) as client:
        try:
            await asyncio.wait_for(client.login(token), STEP_SECONDS)
        except discord.LoginFailure:
            findings.fix("token", WRONG_TOKEN)
        except DISCORD_ERRORS as error:
            findings.fix("Discord", f"Cannot reach it: {_without_names(error)} Try doctor.")
        else:
            findings.ok("token", "Discord accepts it.")
            await SelfTest(client, config, findings).run(channel_id)
    return findings.healthy
