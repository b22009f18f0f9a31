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
from bot.platform.discord.courier import Courier
from bot.platform.discord.custom_ids import Action, UnknownButton, parse
from bot.platform.discord.deadlines import Deadline
from bot.platform.discord.languages import PlayerLanguages
from bot.platform.discord.metrics import Metrics
from bot.platform.discord.registration import invite_link, register
from bot.platform.rush import Busy, Gate

log = logging.getLogger(__name__)

Handler: TypeAlias = Callable[..., Awaitable[None]]

# Discord takes one login every 5 s.
LOGIN_GAP = 5.2
# Docker kills a container 10 s after asking it to stop.
DRAIN_SECONDS = 7
# Each needs a connection, and a process may have as few as 1,024 files open.
DEFERRALS_AT_ONCE = 200


class Tree(app_commands.CommandTree["EscalatorBot"]):
    async def interaction_check(self, interaction: discord.Interaction["EscalatorBot"]) -> bool:
        bot, task = self.client, asyncio.current_task()
        bot.keep_until_done(task)
        interaction.extras["started"] = time.perf_counter()
        bot.languages.guess(interaction)
        if interaction.type is discord.InteractionType.autocomplete or task is None:
            await bot.languages.look_up(interaction)
            return True
        try:
            bot.cooldown.charge(interaction.user.id, cooldown.COMMAND)
            task.add_done_callback((deadline := bot.deadline(interaction, opens=True)).lift)
            await bot.gate.enter(deadline.defer)
            await bot.languages.look_up(interaction)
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
        self.cooldown, self.gate = cooldown.Cooldown(clock), Gate()
        self.boundary, self.metrics = Boundary(wordings), Metrics()
        self.languages = PlayerLanguages()
        self.courier = Courier(self, db, clock)
        self.chores = Chores()
        self.chores.add("note that the bot is up", 20, self._while_up)
        self.chores.add("send what is owed", 0.5, self.courier.send_due)
        self.waiting_cogs: list[commands.Cog] = []  # discord.py takes them only once logged in
        self.routes: dict[str, tuple[Action, Handler]] = {}
        # Told the server of every interaction. A listener would cost each press another task.
        self.on_sign_of_life: list[Callable[[int], None]] = []
        self._deferrals = asyncio.Semaphore(DEFERRALS_AT_ONCE)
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
        """On every shard of ours, including those that have yet to log in."""
        shards, ours = self.shards, self.shard_ids or range(self.shard_count or 1)
        return all(shard in shards and not shards[shard].is_closed() for shard in ours)

    async def _mark_up(self) -> None:
        now = int(self._clock().timestamp())
        await installation.note_restore(self._db, now)
        await installation.mark_up(self._db, now)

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

    def deadline(self, interaction: discord.Interaction, *, opens: bool) -> Deadline:
        return Deadline(interaction, opens, self._deferrals, self._give_up)

    def _give_up(self, interaction: discord.Interaction) -> None:
        self.keep_until_done(asyncio.create_task(self.boundary.answer(interaction, Busy())))

    def _handler(self, custom_id: str) -> tuple[Action, Handler, list[int]]:
        name, numbers = parse(custom_id)
        route = self.routes.get(name)
        if route is None or len(numbers) != len(route[0].numbers):
            raise UnknownButton
        return *route, numbers

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.guild_id:
            for hear in self.on_sign_of_life:
                hear(interaction.guild_id)
        if interaction.type is not discord.InteractionType.component:
            return
        self.keep_until_done(asyncio.current_task())
        started, result, move, deadline = time.perf_counter(), "ok", False, None
        self.languages.guess(interaction)
        try:
            self.cooldown.charge(interaction.user.id, cooldown.PRESS)
            action, handler, numbers = self._handler(interaction.custom_id or "")
            move, deadline = action.move, self.deadline(interaction, opens=action.opens)
            if not move:
                await self.gate.enter(deadline.defer)
                await self.languages.look_up(interaction)
            # A move learns its player's language from its save, and so needs no query for it.
            await handler(interaction, *numbers)
        except Exception as error:
            if move and not isinstance(error, DatabaseUnavailable):
                await self.languages.look_up(interaction)
            result = await self.boundary.answer(interaction, error, move=move)
        finally:
            if deadline:
                deadline.lift()
        self.metrics.answered("press", result, started)

    async def on_app_command_completion(self, interaction: discord.Interaction, _: object) -> None:
        self.metrics.answered("command", "ok", interaction.extras["started"])

    async def drain(self) -> None:
        """Take no new interactions, and answer those already taken."""
        self.chores.stop()
        for login in self._logins:
            login.cancel()
        for errand in self.courier.in_flight:
            self.keep_until_done(errand)
        leaving = [asyncio.create_task(shard.disconnect()) for shard in self.shards.values()]
        try:
            async with asyncio.timeout(DRAIN_SECONDS):
                await asyncio.wait([*leaving, asyncio.create_task(asyncio.sleep(0))], timeout=1)
                while self._in_flight:
                    await asyncio.wait(self._in_flight)
        except TimeoutError:
            log.warning("Stopping with %d answers or posts unsent", len(self._in_flight))
            for task in self._in_flight:
                task.cancel()
            await asyncio.sleep(0.1)  # for them to let go of the database
