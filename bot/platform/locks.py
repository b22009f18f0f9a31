"""Locks within one process, and leases among several."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from weakref import WeakValueDictionary

from bot.errors import DatabaseUnavailable


class KeyedLocks:
    """One asyncio lock for each key, kept only while a task holds it or waits for it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


@asynccontextmanager
async def keeping_lease(
    lease: timedelta, renew: Callable[[], Awaitable[None]]
) -> AsyncIterator[None]:
    """Call `renew` three times in each `lease`, for the length of the block."""
    ended = asyncio.Event()

    async def keep() -> None:
        while not ended.is_set():
            try:
                await asyncio.wait_for(ended.wait(), lease.total_seconds() / 3)
            except TimeoutError:
                with suppress(DatabaseUnavailable):
                    await renew()

    keeping = asyncio.create_task(keep())
    try:
        yield
    finally:
        ended.set()
        await keeping  # or a last renewal could overwrite what the caller stores next
