"""The one loop that starts background work. It sleeps until something is due, or it is woken.

All work looks at what is due, so a run that is early, late or repeated does no harm.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import TypeAlias

from bot.errors import DatabaseUnavailable, EscalatorError
from bot.platform import timers
from bot.platform.clock import Clock, DiscordClock
from bot.platform.database.sql import Database
from bot.platform.discord.error_handler import DISCORD_ERRORS, describe, log_unavailable
from bot.platform.timers import Job, Timer

log = logging.getLogger(__name__)

# Each returns when it is next due, if it knows.
Work: TypeAlias = Callable[[], Awaitable[datetime | None]]
ServerWork: TypeAlias = Callable[[int], Awaitable[datetime | None]]

HOUR = timedelta(hours=1)
# Work that any process may do is looked for this often, in case the one that knew of it has died.
LOOK_AGAIN = timedelta(minutes=1)
RETRY = timedelta(seconds=10)
SERVERS_AT_ONCE = 8  # they share commits


@dataclass(kw_only=True)
class _Task:
    """Background work, and when this process runs it next."""

    name: str
    work: Work
    every: timedelta | None
    due_at: datetime | None
    running: asyncio.Task[None] | None = None

    def run_by(self, moment: datetime | None) -> None:
        self.due_at = min(filter(None, (self.due_at, moment)), default=None)


class Dispatcher:
    """Runs each task when it is due. One that fails is logged, and tried again."""

    def __init__(self, db: Database, clock: Clock) -> None:
        self._db = db
        self._clock = clock
        self._tasks: dict[str, _Task] = {}
        self._woken = asyncio.Event()
        self._loops: set[asyncio.Task[None]] = set()
        self._last_errors: dict[str, str] = {}
        db.on_wake = self.wake
        if isinstance(clock, DiscordClock):
            clock.on_leap = self._wake_all

    def add(self, name: str, work: Work, *, every: timedelta | None = HOUR) -> None:
        """Run `work` at start, then when it says or is woken, and at least `every` so often.

        `name` completes the log line "Could not …".
        """
        if name in self._tasks:
            raise ValueError(f"Two tasks are named {name}")
        self._tasks[name] = _Task(name=name, work=work, every=every, due_at=self._clock())

    def add_job(self, job: Job, work: ServerWork) -> None:
        """Run `work` for each server whose stored timer for this job is due."""
        self.add(job, partial(self._run_timers, job, work), every=LOOK_AGAIN)

    def wake(self, name: str, at: datetime | None = None) -> None:
        """Run a task no later than `at`, or else now."""
        if task := self._tasks.get(name):
            before = task.due_at
            task.run_by(at or self._clock())
            if task.due_at != before:
                self._woken.set()

    def _wake_all(self) -> None:
        for name in self._tasks:
            self.wake(name)
        self._woken.set()  # its sleep was measured on the time before

    async def run_until_done(self, name: str, seconds: float, work: Work) -> None:
        """Run `work` now, and if it fails retry it in the background until it succeeds once."""

        async def retry() -> None:
            await asyncio.sleep(seconds)
            await self.run_until_done(name, seconds, work)

        try:
            await work()
        except Exception as error:
            self._log(name, error)
            self._start(retry())

    def start(self) -> None:
        self._start(self._dispatch())

    async def run_now(self, *names: str) -> None:
        """In place of the loop: run these tasks, or else all, and again while any is woken."""
        chosen = names or self._tasks.keys()
        for name in chosen:
            self._tasks[name].run_by(self._clock())
        while due := [task for task in self._due() if task.name in chosen]:
            for task in due:
                await self._run(task)

    def stop(self) -> list[asyncio.Task[None]]:
        """Cancel all work. Returns its tasks, which may need a moment to close what they opened."""
        for loop in self._loops:
            loop.cancel()
        return list(self._loops)

    def _start(self, coroutine: Coroutine[None, None, None]) -> asyncio.Task[None]:
        # A new context keeps it from the language and the deadline of whoever started it.
        started = asyncio.create_task(coroutine, context=Context())
        self._loops.add(started)
        started.add_done_callback(self._loops.discard)
        return started

    def _due(self) -> list[_Task]:
        now = self._clock()
        tasks = self._tasks.values()
        return [task for task in tasks if not task.running and task.due_at and task.due_at <= now]

    async def _dispatch(self) -> None:
        while True:
            self._woken.clear()
            for task in self._due():
                task.running = self._start(self._run(task))
            coming = [t.due_at for t in self._tasks.values() if t.due_at and not t.running]
            seconds = (min(coming) - self._clock()).total_seconds() if coming else None
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._woken.wait()

    async def _run(self, task: _Task) -> None:
        task.due_at = None
        try:
            task.run_by(await task.work())
            self._last_errors.pop(task.name, None)
        except Exception as error:
            self._log(task.name, error)
            task.run_by(self._clock() + RETRY)
        task.run_by(self._clock() + task.every if task.every else None)
        task.running = None
        self._woken.set()

    async def _run_timers(self, job: Job, work: ServerWork) -> datetime | None:
        while (first := await timers.first_due(self._db, job)) and first <= self._clock():
            taken = await timers.take_due(self._db, job, self._clock(), SERVERS_AT_ONCE)
            await asyncio.gather(*(self._run_timer(timer, work) for timer in taken))
        return first

    async def _run_timer(self, timer: Timer, work: ServerWork) -> None:
        try:
            await timers.finish(self._db, timer, await work(timer.server))
        except Exception as error:
            self._log(timer.job, error)  # it falls due again, having been taken only for a while

    def _log(self, name: str, error: Exception) -> None:
        if isinstance(error, DatabaseUnavailable):
            log_unavailable(error)
        elif not isinstance(error, (EscalatorError, *DISCORD_ERRORS)):
            log.error("Could not %s", name, exc_info=error)
        elif self._last_errors.get(name) != (why := describe(error)):
            self._last_errors[name] = why
            log.warning("Could not %s, and will keep trying: %s", name, why)
