"""Admission control: only a few interactions work at once, so that moves find the database free.

Moves skip this queue. Every other interaction waits for a slot.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import ContextVar

from bot.errors import Refused

SLOTS = 16
# With more than this waiting, a slot may come too late for Discord, so the answer is deferred.
DEFER_ABOVE = 100
MOST_WAITING = 5000


class Busy(Refused):
    """The bot has too much to do to take this request."""


class _Slot:
    """One task's slot, which is safe to release twice."""

    def __init__(self, slots: asyncio.Semaphore) -> None:
        self._slots = slots
        self._held = True

    def release(self) -> None:
        if self._held:
            self._held = False
            self._slots.release()


_own_slot: ContextVar[_Slot | None] = ContextVar("slot", default=None)


def release_slot() -> None:
    """Give up the running task's slot early, when its remaining work needs few queries."""
    if slot := _own_slot.get():
        slot.release()


def was_admitted() -> bool:
    """Whether the running task came through the queue, and so should let moves go first."""
    return _own_slot.get() is not None


class AdmissionQueue:
    """Hands out the slots, in order of arrival."""

    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(SLOTS)
        self._waiting = 0

    async def enter(self, defer: Callable[[], Awaitable[None]]) -> None:
        """Wait for a slot, which is held until the task ends or calls `release_slot`."""
        if self._waiting >= MOST_WAITING:
            raise Busy
        self._waiting += 1
        try:
            if self._waiting > DEFER_ABOVE:
                await defer()
            await self._slots.acquire()
        finally:
            self._waiting -= 1
        slot = _Slot(self._slots)
        _own_slot.set(slot)
        if task := asyncio.current_task():
            task.add_done_callback(lambda _: slot.release())


async def let_moves_through() -> None:
    """Call this every few milliseconds in a long loop.

    A sleep of 0 is not enough: the loop would take the GIL back before SQLite's thread could save.
    """
    await asyncio.sleep(0.002)
