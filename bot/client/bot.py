"""The bot: takes each interaction to its handler, and sees it answered."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

from bot.client.boundary import Boundary
from bot.client.chores import Chores
from bot.client.metrics import Metrics
from bot.client.registration import invite_link
from bot.errors import DatabaseUnavailable
from bot.service import cooldown
from bot.service.services import Services
from bot.service.values import Board, Player, Stale
from bot.ui import board as boards
from bot.ui import names, replies
from bot.ui.custom_ids import UnknownButton, parse
from bot.ui.emoji import EmojiSet
from bot.ui.replies import Message

log = logging.getLogger(__name__)

Handler: TypeAlias = Callable[..., Awaitable[None]]

# Discord takes one login every 5 s.
LOGIN_GAP = 5.2
# Docker kills a container 10 s after asking it to stop.
DRAIN_SECONDS = 8


def player_of(interaction: discord.Interaction) -> Player:
    user = interaction.user
    return Player(user.id, names.clean(user.display_name), interaction.guild_id)


class Tree(app_commands.CommandTree["EscalatorBot"]):
    async def interaction_check(self, interaction: discord.Interaction["EscalatorBot"]) -> bool:
        self.client.keep_until_done(asyncio.current_task())
        interaction.extras["started"] = time.perf_counter()
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        try:
            self.client.services.cooldown.charge(interaction.user.id, cooldown.COMMAND)
        except Exception as error:
            await self.on_error(interaction, error)
            return False
        return True

    async def on_error(
        self, interaction: discord.Interaction["EscalatorBot"], error: Exception
    ) -> None:
        if interaction.type is not discord.InteractionType.autocomplete:
            result = await self.client.boundary.answer(interaction, error)
            self.client.metrics.answered("command", result, interaction.extras["started"])


class EscalatorBot(commands.AutoShardedBot):
    def __init__(
        self,
        services: Services,
        cogs: Sequence[Callable[["EscalatorBot"], commands.Cog]],
        *,
        contact: str | None = None,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
    ) -> None:
        sharding: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shard_ids}
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            **sharding,
        )
        self.services, self.contact = services, contact
        self.emoji = EmojiSet()
        self.boundary = Boundary()
        self.metrics = Metrics()
        self.chores = Chores(self, services, self.emoji, self.keep_until_done)
        # By action: the handler, and how many numbers it takes.
        self.presses: dict[str, tuple[Handler, int]] = {}
        self._cogs = cogs
        self._in_flight: set[asyncio.Task[Any]] = set()
        self._logins: set[asyncio.Task[None]] = set()

    async def setup_hook(self) -> None:
        for cog in self._cogs:
            await self.add_cog(cog(self))
        await self.chores.start(self.tree)
        log.info("Add the bot to a server: %s", invite_link(self.application_id))

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d server(s)", self.user, len(self.guilds))

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Wait for a lock that every process holds for LOGIN_GAP after each login."""
        turn = asyncio.Event()

        async def hold() -> None:
            try:
                async with self.services.upkeep.exclusive("login"):
                    turn.set()
                    await asyncio.sleep(LOGIN_GAP)
            except DatabaseUnavailable:
                await asyncio.sleep(LOGIN_GAP)
            finally:
                turn.set()

        self._logins.add(task := asyncio.create_task(hold()))
        task.add_done_callback(self._logins.discard)
        await turn.wait()

    def keep_until_done(self, task: "asyncio.Task[Any] | None") -> None:
        if task:
            self._in_flight.add(task)
            task.add_done_callback(self._in_flight.discard)

    def render(self, interaction: discord.Interaction, board: Board) -> Message:
        name = names.clean(interaction.user.display_name)
        return boards.current(board, name, self.emoji, alone=interaction.context.dm_channel)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is not discord.InteractionType.component:
            return
        self.keep_until_done(asyncio.current_task())
        started, result = time.perf_counter(), "ok"
        try:
            await self._press(interaction)
        except Exception as error:
            result = await self.boundary.answer(interaction, error)
        self.metrics.answered("press", result, started)

    async def _press(self, interaction: discord.Interaction) -> None:
        self.services.cooldown.charge(interaction.user.id, cooldown.PRESS)
        action, numbers = parse(interaction.custom_id or "")
        handler, takes = self.presses.get(action, (None, 0))
        if handler is None or len(numbers) != takes:
            raise UnknownButton
        try:
            await handler(interaction, *numbers)
        except Stale as stale:
            await replies.replace(interaction, self.render(interaction, stale.board))

    async def on_app_command_completion(self, interaction: discord.Interaction, _: object) -> None:
        self.metrics.answered("command", "ok", interaction.extras["started"])

    async def drain(self) -> None:
        """Take no new interactions, and answer those already taken."""
        self.chores.stop()
        for login in self._logins:
            login.cancel()
        leaving = [asyncio.create_task(shard.disconnect()) for shard in self.shards.values()]
        try:
            async with asyncio.timeout(DRAIN_SECONDS):
                await asyncio.wait([*leaving, asyncio.create_task(asyncio.sleep(0))], timeout=1)
                while self._in_flight:
                    await asyncio.wait(self._in_flight)
        except TimeoutError:
            log.warning("Stopping with %d answers unsent", len(self._in_flight))
            for task in self._in_flight:
                task.cancel()
