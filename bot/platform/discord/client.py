"""The Discord client: it takes each interaction to its handler, and sees that it is answered."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING, Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.errors import DatabaseUnavailable
from bot.platform import cooldown, installation, shards
from bot.platform.admission import AdmissionQueue, Busy
from bot.platform.clock import Clock, is_sure, unix_seconds
from bot.platform.database.sql import Database
from bot.platform.discord import gateway, timekeeping
from bot.platform.discord.custom_ids import Router, is_our_button, parse
from bot.platform.discord.deadlines import Deadline
from bot.platform.discord.delivery import note_attempts
from bot.platform.discord.dispatcher import Dispatcher
from bot.platform.discord.error_handler import ErrorHandler, Wording
from bot.platform.discord.languages import PlayerLanguages
from bot.platform.discord.outbox_sender import OutboxSender
from bot.platform.discord.portal import install_links, portal_problems
from bot.platform.discord.registration import is_our_command, register
from bot.platform.outbox import SENDING
from bot.platform.timers import LOOK_AGAIN

if TYPE_CHECKING:
    from bot.platform.discord.monitoring import Metrics

log = logging.getLogger(__name__)


# Discord takes one login every 5 s.
LOGIN_GAP = 5.2
# Docker kills a container 10 s after asking it to stop.
DRAIN_SECONDS = 7
# Each needs a connection, and a process may have as few as 1,024 files open.
DEFERRALS_AT_ONCE = 200
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Tree(app_commands.CommandTree["EscalatorBot"]):
    """The command tree. It applies the cooldown, the deadline and the queue to every command."""

    async def interaction_check(self, interaction: discord.Interaction["EscalatorBot"]) -> bool:
        bot = self.client
        if not is_our_command(str(dict(interaction.data or {}).get("name"))):
            return False  # another program that uses this token answers it
        timekeeping.follow_interaction(bot.clock, interaction)
        task = asyncio.current_task()
        bot.keep_until_done(task)
        interaction.extras["started"] = time.perf_counter()
        bot.languages.set_without_lookup(interaction)
        if interaction.type is discord.InteractionType.autocomplete or task is None:
            await bot.languages.look_up(interaction)
            return True
        try:
            bot.cooldown.charge(interaction.user.id, cooldown.COMMAND)
            deadline = bot.deadline(interaction, private_reply=True)
            task.add_done_callback(lambda _: deadline.cancel())
            await bot.admission.enter(deadline.defer)
            await bot.languages.look_up(interaction)
        except Exception as error:
            await self.on_error(interaction, error)
            return False
        return True

    async def on_error(
        self, interaction: discord.Interaction["EscalatorBot"], error: Exception
    ) -> None:
        if interaction.type is not discord.InteractionType.autocomplete:
            result = await self.client.error_handler.answer(interaction, error)
            self.client.count_answer("command", result, interaction.extras["started"])


class EscalatorBot(commands.AutoShardedBot):
    """The bot, with the shared machinery that features add their handlers and tasks to."""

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
            http_trace=note_attempts(timekeeping.following_answers(clock)),
            **sharding,
        )
        gateway.accept_hidden_channels(self)
        gateway.announce_logins(self)
        gateway.announce_memberships(self)
        self._db = db
        self.clock = clock
        self.cooldown = cooldown.Cooldown(clock)
        self.admission = AdmissionQueue()
        self.error_handler = ErrorHandler(wordings)
        self.metrics: Metrics | None = None  # set only if the host has asked for them
        self.languages = PlayerLanguages()
        self.outbox_sender = OutboxSender(self, db, clock)
        self.dispatcher = Dispatcher(db, clock)
        report_every = timedelta(seconds=shards.REPORT_SECONDS)
        self.dispatcher.add(
            "note that the bot is up", self._while_up, every=report_every, needs_sure_clock=False
        )
        asking = partial(timekeeping.ask_if_in_doubt, clock, self)
        self.dispatcher.add(
            "check the time", asking, every=report_every, deadline=None, needs_sure_clock=False
        )
        self.dispatcher.add(SENDING, self.outbox_sender.send_due, every=LOOK_AGAIN, deadline=None)
        self.pending_cogs: list[commands.Cog] = []  # discord.py takes them only once logged in
        self.router = Router()
        # These are called with every interaction on a server. A discord.py listener would cost
        # each press another task.
        self.server_activity_listeners: list[Callable[[discord.Interaction], None]] = []
        self.restore_listeners: list[installation.RestoreListener] = []
        self._deferrals = asyncio.Semaphore(DEFERRALS_AT_ONCE)
        self._in_flight: set[asyncio.Task[Any]] = set()
        self._logins: set[asyncio.Task[None]] = set()

    async def setup_hook(self) -> None:
        for cog in self.pending_cogs:
            await self.add_cog(cog)
        # This comes before any interaction, so that the first streak shown knows of the outage.
        await self.dispatcher.run_until_done("note that the bot is up", 20, self._mark_up)
        noting = partial(installation.note_application, self._db, self.application_id)
        await self.dispatcher.run_until_done("note whose database this is", 20, noting)
        self.dispatcher.start()
        registering = partial(register, self.tree, self._db)
        await self.dispatcher.run_until_done("register the commands", 60, registering)
        for problem in portal_problems(self.application):
            log.warning("%s", problem)
        for line in install_links(self.application):
            log.info("%s", line)

    def _shard_is_connected(self, shard: int) -> bool:
        found = self.get_shard(shard) if shard in self.shards else None
        return found is not None and not found.is_closed()

    def _own_shards(self) -> Sequence[int]:
        return self.shard_ids or range(self.shard_count or 1)

    def is_connected(self) -> bool:
        """Whether every shard of this process is connected, counting any yet to log in."""
        return all(map(self._shard_is_connected, self._own_shards()))

    async def _report_shards(self) -> None:
        if not self.shards:
            return  # how many there are is not known yet
        servers = Counter(guild.shard_id for guild in self.guilds)
        reports = [
            shards.ShardReport(
                shard=shard,
                shard_count=self.shard_count or 1,
                seen_at=unix_seconds(self.clock),
                connected=self._shard_is_connected(shard),
                servers=servers[shard],
            )
            for shard in self._own_shards()
        ]
        await shards.report(self._db, reports)

    async def on_shard_connect(self, _: int) -> None:
        with suppress(DatabaseUnavailable):  # it is reported again in a few seconds
            await self._while_up()

    on_shard_resumed = on_shard_ready = on_shard_connect

    async def _mark_up(self) -> None:
        now = unix_seconds(self.clock)
        await installation.note_restore(self._db, now, self.restore_listeners)
        if is_sure(self.clock):
            await installation.mark_up(self._db, now)
            await installation.note_version_4(self._db, now)
        await installation.note_clock(self._db, now)

    async def _while_up(self) -> None:
        self.cooldown.forget_idle()
        if self.is_connected():
            await self._mark_up()
        await self._report_shards()

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d server(s)", self.user, len(self.guilds))

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Wait for a lock that every process holds for LOGIN_GAP after each login."""
        may_log_in = asyncio.Event()

        async def hold() -> None:
            try:
                async with self._db.exclusive("login"):
                    may_log_in.set()
                    await asyncio.sleep(LOGIN_GAP)
            except DatabaseUnavailable:
                await asyncio.sleep(LOGIN_GAP)
            finally:
                may_log_in.set()

        task = asyncio.create_task(hold())
        self._logins.add(task)
        task.add_done_callback(self._logins.discard)
        await may_log_in.wait()

    def keep_until_done(self, task: "asyncio.Task[Any] | None") -> None:
        """Have `drain` wait for this task."""
        if task:
            self._in_flight.add(task)
            task.add_done_callback(self._in_flight.discard)

    def deadline(self, interaction: discord.Interaction, *, private_reply: bool) -> Deadline:
        """Start the clock on the interaction that the running task is answering."""
        return Deadline(
            interaction,
            private_reply=private_reply,
            deferrals=self._deferrals,
            on_overdue=self._give_up,
        )

    def _give_up(self, interaction: discord.Interaction) -> None:
        self.keep_until_done(asyncio.create_task(self.error_handler.answer(interaction, Busy())))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        timekeeping.follow_interaction(self.clock, interaction)
        if interaction.guild_id:
            for listener in self.server_activity_listeners:
                listener(interaction)
        if interaction.type in _PRESSES and is_our_button(interaction.custom_id or ""):
            task = asyncio.current_task()
            assert task
            self._in_flight.add(task)
            started = time.perf_counter()
            try:
                self.count_answer("press", await self._answer_press(interaction), started)
            finally:
                self._in_flight.discard(task)
            # An interaction is in a reference cycle, so its message would wait for the collector.
            interaction.message = None

    def count_answer(self, kind: str, result: str, started: float) -> None:
        if self.metrics:
            self.metrics.answered(kind, result, started)

    async def _answer_press(self, interaction: discord.Interaction) -> str:
        """Run the pressed button's handler, and return how that ended, for the metrics."""
        is_move = False
        deadline = None
        self.languages.set_without_lookup(interaction)
        try:
            self.cooldown.charge(interaction.user.id, cooldown.PRESS)
            pressed = parse(interaction.custom_id or "")
            route = self.router.find(pressed)
            interaction.extras["for server"] = pressed.server
            is_move = route.action.is_move
            deadline = self.deadline(interaction, private_reply=route.action.private_reply)
            # A move skips the queue, and learns its player's language from its own save.
            if not is_move:
                await self.admission.enter(deadline.defer)
                await self.languages.look_up(interaction)
            await route.handler(interaction, *pressed.numbers)
        except Exception as error:
            if is_move and not isinstance(error, DatabaseUnavailable):
                await self.languages.look_up(interaction)
            return await self.error_handler.answer(interaction, error, move=is_move)
        finally:
            if deadline:
                deadline.cancel()
        return "ok"

    async def on_app_command_completion(self, interaction: discord.Interaction, _: object) -> None:
        self.count_answer("command", "ok", interaction.extras["started"])

    async def drain(self) -> None:
        """Take no new interactions, and answer those already taken."""
        cancelled = self.dispatcher.stop()
        for login in self._logins:
            login.cancel()
        for delivery in self.outbox_sender.in_flight:
            self.keep_until_done(delivery)
        leaving = [asyncio.create_task(shard.disconnect()) for shard in self.shards.values()]
        try:
            async with asyncio.timeout(DRAIN_SECONDS):
                ending = [*leaving, *cancelled, asyncio.create_task(asyncio.sleep(0))]
                await asyncio.wait(ending, timeout=1)
                while self._in_flight:
                    await asyncio.wait(self._in_flight)
        except TimeoutError:
            log.warning("Stopping with %d answers or posts unsent", len(self._in_flight))
            for task in self._in_flight:
                task.cancel()
            await asyncio.sleep(0.1)  # the cancelled tasks must let go of the database
