"""Discord wants an answer in 3 s. One that may be late is deferred, and none waits for ever."""

import asyncio
from collections.abc import Callable
from contextvars import ContextVar

import discord

from bot.platform import admission

DEFER_AFTER = 2.0
GIVE_UP_AFTER = 45.0

current: ContextVar["Deadline | None"] = ContextVar("deadline", default=None)


class Deadline:
    """Defers an interaction that is slow to be answered, and gives up on one that never is."""

    def __init__(
        self,
        interaction: discord.Interaction,
        *,
        private_reply: bool,
        deferrals: asyncio.Semaphore,
        on_overdue: Callable[[discord.Interaction], None],
    ) -> None:
        """`private_reply` says that the answer will be a new private message, and not an edit."""
        self._interaction = interaction
        self._private_reply = private_reply
        self._deferrals = deferrals
        self._on_overdue = on_overdue
        self._task = asyncio.current_task()
        self._deferral: asyncio.Task[None] | None = None
        self.thinking = False
        current.set(self)
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self.defer)

    def defer(self) -> "asyncio.Task[None]":
        """Tell Discord that the answer is coming, unless that has been done."""
        if self._deferral is None:
            self._timer.cancel()
            self._timer = asyncio.get_running_loop().call_later(GIVE_UP_AFTER, self._overdue)
            self._deferral = asyncio.create_task(self._acknowledge())
            # Whoever answers is told if it failed; this stops asyncio from reporting it too.
            self._deferral.add_done_callback(lambda task: task.cancelled() or task.exception())
        return self._deferral

    async def _acknowledge(self) -> None:
        async with self._deferrals:
            await self._interaction.response.defer(
                ephemeral=self._private_reply, thinking=self._private_reply
            )
        self.thinking = self._private_reply

    def _overdue(self) -> None:
        if self._task:
            self._task.cancel()
        self._on_overdue(self._interaction)

    def cancel(self) -> None:
        """Stop the timers."""
        self._timer.cancel()
        self._task = None  # this ends a reference cycle through the task's context

    async def finish(self) -> bool:
        """Stop the timers just before answering. True if a "thinking" message awaits the answer."""
        self.cancel()
        admission.release_slot()
        if self._deferral:
            await self._deferral
        return self.thinking
