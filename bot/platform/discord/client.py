"""The bot: takes each interaction to its handler, and sees it answered."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

from bot.errors import DatabaseUnavailable
from bot.platform import cooldown, installation
from bot.platform.clock import Clock
from bot.platform.database.sql import Database
from bot.platform.discord.boundary import Boundary, Wording
from bot.platform.discord.chores import Chore, Chores
from bot.platform.discord.custom_ids import Action, UnknownButton, parse
from bot.platform.discord.metrics import Metrics
from bot.platform.discord.registration import invite_link, register

log = logging.getLogger(__name__)

Handler: TypeAlias = Callable[..., Awaitable[None]]

# Discord takes one login every 5 s.
LOGIN_GAP = 5.2
# Docker kills a container 10 s after asking it to stop.
DRAIN_SECONDS = 8


class Tree(app_commands.CommandTree["EscalatorBot"]):
    async def interaction_check(self, interaction: discord.Interaction["EscalatorBot"]) -> bool:
        self.client.keep_until_done(asyncio.current_task())
        interaction.extras["started"] = time.perf_counter()
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        try:
            self.client.cooldown.charge(interaction.user.id, cooldown.COMMAND)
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
        db: Database,
        clock: Clock,
        wordings: Sequence[Wording],
        *,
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
        self._db, self._clock = db, clock
        self.cooldown = cooldown.Cooldown(clock)
        self.boundary = Boundary(wordings)
        self.metrics = Metrics()
        self.chores = Chores()
        self.chores.add("note that the bot is up", 20, self._while_up)
        self.waiting_cogs: list[commands.Cog] = []  # discord.py takes them only once logged in
        self.routes: dict[str, tuple[Action, Handler]] = {}
        self.after_press: list[Callable[[], Awaitable[None]]] = []
        self._in_flight: set[asyncio.Task[Any]] = set()
        self._logins: set[asyncio.Task[None]] = set()

    async def setup_hook(self) -> None:
        for cog in self.waiting_cogs:
            await self.add_cog(cog)
        # Before the first interaction, so that a streak shown then knows of the outage just ended.
        await self.chores.see_through(Chore("note that the bot is up", 20, self._mark_up))
        self.chores.start()
        registering = partial(register, self.tree, self._db)
        await self.chores.see_through(Chore("register the commands", 60, registering))
        log.info("Add the bot to a server: %s", invite_link(self.application_id))

    def is_connected(self) -> bool:
        return bool(self.shards) and not any(shard.is_closed() for shard in self.shards.values())

    async def _mark_up(self) -> None:
        await installation.mark_up(self._db, int(self._clock().timestamp()))

    async def _while_up(self) -> None:
        self.cooldown.forget_idle()
        if self.is_connected():
            await self._mark_up()

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d server(s)", self.user, len(self.guilds))

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Wait for a lock that every process holds for LOGIN_GAP after each login."""
        turn = asyncio.Event()

        async def hold() -> None:
            try:
                async with self._db.exclusive("login"):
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

    def route(self, action: Action, handler: Handler) -> None:
        """The handler gets the interaction, then the custom id's numbers."""
        if action.name in self.routes:
            raise ValueError(f"Two actions are named {action.name}")
        self.routes[action.name] = action, handler

    def is_weighty(self, action: str) -> bool:
        return self.routes[action][0].weighty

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
        for follow_up in self.after_press:
            await follow_up()

    async def _press(self, interaction: discord.Interaction) -> None:
        self.cooldown.charge(interaction.user.id, cooldown.PRESS)
        name, numbers = parse(interaction.custom_id or "")
        if name not in self.routes:
            raise UnknownButton
        action, handler = self.routes[name]
        if len(numbers) != len(action.numbers):
            raise UnknownButton
        await handler(interaction, *numbers)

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
