"""Work on a timer. Each chore looks at what is due, so a missed or repeated run does no harm."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.errors import DatabaseUnavailable, EscalatorError
from bot.platform.discord.boundary import DISCORD_FAULTS, describe, log_unavailable

log = logging.getLogger(__name__)


class Chore(NamedTuple):
    name: str  # for the log: "Could not <name>"
    seconds: float
    work: Callable[[], Awaitable[None]]


class Chores:
    def __init__(self) -> None:
        self._chores: list[Chore] = []
        self._loops: list[asyncio.Task[None]] = []
        self._failing: dict[str, str] = {}

    def add(self, name: str, seconds: float, work: Callable[[], Awaitable[None]]) -> None:
        self._chores.append(Chore(name, seconds, work))

    async def _attempt(self, chore: Chore) -> bool:
        try:
            await chore.work()
        except DatabaseUnavailable as error:
            log_unavailable(error)
        except (EscalatorError, *DISCORD_FAULTS) as error:
            if self._failing.get(chore.name) != (why := describe(error)):
                self._failing[chore.name] = why
                log.warning("Could not %s, and will keep trying: %s", chore.name, why)
        except Exception:
            log.exception("Could not %s", chore.name)
        else:
            self._failing.pop(chore.name, None)
            return True
        return False

    async def _repeat(self, chore: Chore) -> None:
        while True:
            await self._attempt(chore)
            await asyncio.sleep(chore.seconds)

    async def _until_done(self, chore: Chore) -> None:
        await asyncio.sleep(chore.seconds)
        while not await self._attempt(chore):
            await asyncio.sleep(chore.seconds)

    async def see_through(self, chore: Chore) -> None:
        """Try it now, and if that fails then in the background until it works once."""
        if not await self._attempt(chore):
            self._loops.append(asyncio.create_task(self._until_done(chore)))

    def start(self) -> None:
        self._loops += [asyncio.create_task(self._repeat(chore)) for chore in self._chores]

    async def run_all(self) -> None:
        for chore in self._chores:
            await self._attempt(chore)

    def stop(self) -> None:
        for loop in self._loops:
            loop.cancel()
