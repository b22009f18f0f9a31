"""Work on a timer. Each task looks at what is due, so a missed or repeated run does no harm."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeAlias

from bot.errors import DatabaseUnavailable, EscalatorError
from bot.platform.discord.error_handler import DISCORD_ERRORS, describe, log_unavailable

log = logging.getLogger(__name__)

Work: TypeAlias = Callable[[], Awaitable[None]]


@dataclass(frozen=True, kw_only=True)
class PeriodicTask:
    """Work that is repeated, with a pause of `seconds` between runs."""

    name: str  # completes the log line "Could not …"
    seconds: float
    work: Work


class Scheduler:
    """Runs the periodic tasks. A failure is logged, and the task is run again at its next time."""

    def __init__(self) -> None:
        self._tasks: list[PeriodicTask] = []
        self._loops: list[asyncio.Task[None]] = []
        self._last_errors: dict[str, str] = {}

    def add(self, name: str, seconds: float, work: Work) -> None:
        """Repeat `work` from when the scheduler starts."""
        self._tasks.append(PeriodicTask(name=name, seconds=seconds, work=work))

    async def run_until_done(self, name: str, seconds: float, work: Work) -> None:
        """Run `work` now, and if it fails retry it in the background until it succeeds once."""
        task = PeriodicTask(name=name, seconds=seconds, work=work)
        if not await self._attempt(task):
            self._loops.append(asyncio.create_task(self._retry(task)))

    def start(self) -> None:
        self._loops += [asyncio.create_task(self._repeat(task)) for task in self._tasks]

    async def run_all(self) -> None:
        """Run every task once, in place of the timers."""
        for task in self._tasks:
            await self._attempt(task)

    def stop(self) -> list[asyncio.Task[None]]:
        """Cancel all work. Returns its tasks, which may need a moment to close what they opened."""
        for loop in self._loops:
            loop.cancel()
        return self._loops

    async def _attempt(self, task: PeriodicTask) -> bool:
        try:
            await task.work()
        except DatabaseUnavailable as error:
            log_unavailable(error)
        except (EscalatorError, *DISCORD_ERRORS) as error:
            why = describe(error)
            if self._last_errors.get(task.name) != why:
                self._last_errors[task.name] = why
                log.warning("Could not %s, and will keep trying: %s", task.name, why)
        except Exception:
            log.exception("Could not %s", task.name)
        else:
            self._last_errors.pop(task.name, None)
            return True
        return False

    async def _repeat(self, task: PeriodicTask) -> None:
        while True:
            await self._attempt(task)
            await asyncio.sleep(task.seconds)

    async def _retry(self, task: PeriodicTask) -> None:
        await asyncio.sleep(task.seconds)
        while not await self._attempt(task):
            await asyncio.sleep(task.seconds)
