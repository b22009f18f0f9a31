"""A timeout that blames a server only for the time in which we were ready to hear from it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

_TICK = 0.1


@asynccontextmanager
async def silence_timeout(
    seconds: float, answers: Callable[[], int] = lambda: 0
) -> AsyncIterator[None]:
    """Raise TimeoutError after `seconds` of silence. That starts again when `answers` changes.

    Time is counted in ticks of the event loop's timer. When the process is short of CPU the ticks
    come late, so its own slowness does not count.
    """
    loop = asyncio.get_running_loop()
    timer: asyncio.TimerHandle
    ticks = 0
    answers_before = answers()

    def tick() -> None:
        nonlocal timer, ticks, answers_before
        ticks = ticks + 1 if answers() == answers_before else 0
        answers_before = answers()
        if ticks >= round(seconds / _TICK):
            timeout.reschedule(loop.time())
        else:
            timer = loop.call_later(_TICK, tick)

    async with asyncio.timeout(None) as timeout:
        timer = loop.call_later(_TICK, tick)
        try:
            yield
        finally:
            timer.cancel()
