"""In a rush, work waits its turn here, so that moves find the database free."""

import asyncio
from collections.abc import Callable
from contextvars import ContextVar

from bot.errors import Refused

AT_ONCE = 16
# With more than this waiting, a newcomer's turn may come too late for Discord.
CROWDED = 100
MOST_WAITING = 5000


class Busy(Refused):
    pass


_leave: ContextVar[Callable[[], None] | None] = ContextVar("leave", default=None)


def step_aside() -> None:
    """End this task's turn, if it has one: what is left to do will not need the database much."""
    if leave := _leave.get():
        leave()


def came_through_gate() -> bool:
    """Such work lets moves go ahead of it."""
    return _leave.get() is not None


class Gate:
    def __init__(self) -> None:
        self._places, self._waiting = asyncio.Semaphore(AT_ONCE), 0

    async def enter(self, acknowledge: Callable[[], "asyncio.Future[None]"]) -> None:
        """The turn lasts until the task ends or steps aside."""
        if self._waiting >= MOST_WAITING:
            raise Busy
        self._waiting += 1
        try:
            if self._waiting > CROWDED:
                await acknowledge()
            await self._places.acquire()
        finally:
            self._waiting -= 1
        held = [self._places]

        def leave(_: object = None) -> None:
            if held:
                held.pop().release()

        _leave.set(leave)
        if task := asyncio.current_task():
            task.add_done_callback(leave)
