"""Discord wants an answer in 3 s. One that may be late is deferred, and none waits for ever."""

import asyncio
from collections.abc import Callable
from contextvars import ContextVar

import discord

from bot.platform import rush

DEFER_AFTER = 2.0
GIVE_UP_AFTER = 45.0

current: ContextVar["Deadline | None"] = ContextVar("deadline", default=None)


class Deadline:
    """For the interaction that the running task is answering."""

    def __init__(
        self,
        interaction: discord.Interaction,
        opens: bool,
        connections: asyncio.Semaphore,
        give_up: Callable[[discord.Interaction], None],
    ) -> None:
        """`opens` if its answer will be a new private message, and not a change to an old one."""
        self._interaction, self._opens = interaction, opens
        self._connections, self._give_up = connections, give_up
        self._task = asyncio.current_task()
        self._deferral: asyncio.Task[None] | None = None
        self._thinking = False
        current.set(self)
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self.defer)

    def defer(self) -> "asyncio.Task[None]":
        if self._deferral is None:
            self._timer.cancel()
            self._timer = asyncio.get_running_loop().call_later(GIVE_UP_AFTER, self._overdue)
            self._deferral = asyncio.create_task(self._acknowledge())
            # Whoever answers is told if it failed; this stops asyncio from reporting it too.
            self._deferral.add_done_callback(lambda task: task.cancelled() or task.exception())
        return self._deferral

    async def _acknowledge(self) -> None:
        async with self._connections:
            await self._interaction.response.defer(ephemeral=self._opens, thinking=self._opens)
        self._thinking = self._opens

    def _overdue(self) -> None:
        if self._task:
            self._task.cancel()
        self._give_up(self._interaction)

    def lift(self, _: object = None) -> None:
        self._timer.cancel()
        self._task = None  # which ends a reference cycle through the task's context

    async def meet(self) -> bool:
        """Call just before answering. True if a "thinking" message is there to be filled in."""
        self.lift()
        rush.step_aside()
        if self._deferral:
            await self._deferral
        thinking, self._thinking = self._thinking, False
        return thinking
