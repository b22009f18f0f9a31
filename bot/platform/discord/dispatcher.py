"""The one loop that starts background work. It sleeps until something is due, or it is woken.

All work looks at what is due, so a run that is early, late or repeated does no harm. Work that
fails is tried again, and is recorded in `failures` until it succeeds.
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

from bot.errors import DatabaseUnavailable, EscalatorError, SetupError
from bot.platform import failures, timers
from bot.platform.clock import Clock, DiscordClock, is_sure
from bot.platform.database.sql import Database
from bot.platform.discord.error_handler import DISCORD_ERRORS, describe, log_unavailable

log = logging.getLogger(__name__)

# Each returns when it is next due, if it knows.
Work: TypeAlias = Callable[[], Awaitable[datetime | None]]
ServerWork: TypeAlias = Callable[[int], Awaitable[datetime | None]]

HOUR = timedelta(hours=1)
DEADLINE = timedelta(minutes=10)
# Work waits as long as it has been failing before its next run, within these limits.
SHORTEST_RETRY = timedelta(seconds=10)
LONGEST_RETRY = timedelta(minutes=5)
SERVERS_AT_ONCE = 8  # they share commits
SLOW_SECONDS = 0.5  # a server that takes longer carries on, and the next ones begin beside it


@dataclass(kw_only=True)
class _Task:
    """Background work, and when this process runs it next."""

    name: str
    work: Work
    every: timedelta | None
    deadline: timedelta | None
    needs_sure_clock: bool
    due_at: datetime | None
    retry_at: datetime | None = None  # after a failure, not even a wake has it run sooner
    running: asyncio.Task[None] | None = None

    def run_by(self, moment: datetime | None) -> None:
        self.due_at = self.retry_at or min(filter(None, (self.due_at, moment)), default=None)


class Overdue(EscalatorError):
    """Work was stopped at its deadline."""


async def _within(deadline: timedelta | None, work: Work) -> None:
    seconds = deadline.total_seconds() if deadline else None
    try:
        async with asyncio.timeout(seconds) as timeout:
            await work()
    except TimeoutError:
        if timeout.expired():
            raise Overdue(f"It had not finished after {seconds:.0f} s.") from None
        raise


class Dispatcher:
    """Runs each task, and each server's job, when it is due."""

    def __init__(self, db: Database, clock: Clock) -> None:
        self._db = db
        self._clock = clock
        self._tasks: dict[str, _Task] = {}
        self._woken = asyncio.Event()
        self._loops: set[asyncio.Task[None]] = set()
        self._running_jobs: dict[tuple[timers.Job, int], asyncio.Task[None]] = {}
        self._last_errors: dict[tuple[str, int], str] = {}
        db.on_wake = self.wake
        if isinstance(clock, DiscordClock):
            clock.on_leap = self._wake_all

    def add(
        self,
        name: str,
        work: Work,
        *,
        every: timedelta | None = HOUR,
        deadline: timedelta | None = DEADLINE,
        needs_sure_clock: bool = True,
    ) -> None:
        """Run `work` at start, then when it says or is woken, and at least `every` so often.

        `name` completes the line "Could not …". Work that makes requests of Discord takes no
        `deadline`: each has its own, and discord.py may send no more once one is cancelled.
        """
        if name in self._tasks:
            raise ValueError(f"Two tasks are named {name}")
        self._tasks[name] = _Task(
            name=name,
            work=work,
            every=every,
            deadline=deadline,
            needs_sure_clock=needs_sure_clock,
            due_at=self._clock(),
        )

    def add_job(self, job: timers.Job, work: ServerWork) -> None:
        """Run `work` for each server whose stored timer for this job is due."""
        self.add(job, partial(self._run_timers, job, work), every=timers.LOOK_AGAIN, deadline=None)

    def wake(self, name: str, at: datetime | None = None) -> None:
        """Run a task no later than `at`, or else now."""
        if task := self._tasks.get(name):
            before = task.due_at
            task.run_by(at or self._clock())
            if task.due_at != before:
                self._woken.set()

    def _wake_all(self) -> None:
        for task in self._tasks.values():
            task.retry_at = None
            task.run_by(self._clock())
        self._woken.set()  # its sleep was measured on the time before

    async def run_until_done(self, name: str, seconds: float, work: Work) -> None:
        """Run `work` now, and if it fails retry it in the background until it succeeds once."""

        async def retry() -> None:
            await asyncio.sleep(seconds)
            await self.run_until_done(name, seconds, work)

        if await self._supervise(name, failures.NO_SERVER, work, deadline=None):
            self._start(retry())

    def start(self) -> None:
        self._start(self._dispatch())

    async def run_now(self, *names: str) -> None:
        """In place of the loop: run these tasks, or else all, and again while any is woken."""
        chosen = names or self._tasks.keys()
        for name in chosen:
            self._tasks[name].due_at = self._clock()
        while due := [task for task in self._due() if task.name in chosen]:
            for task in due:
                await self._run(task)
                await asyncio.gather(*self._running_jobs.values())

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

    def _waiting(self) -> list[_Task]:
        """The tasks that may run when their time comes."""
        idle = (task for task in self._tasks.values() if not task.running)
        return [task for task in idle if is_sure(self._clock) or not task.needs_sure_clock]

    def _due(self) -> list[_Task]:
        now = self._clock()
        return [task for task in self._waiting() if task.due_at and task.due_at <= now]

    async def _dispatch(self) -> None:
        with suppress(DatabaseUnavailable):  # work that is no longer done, as with backups off
            await failures.keep_only(self._db, self._tasks.keys())
        while True:
            self._woken.clear()
            for task in self._due():
                task.running = self._start(self._run(task))
            coming = [task.due_at for task in self._waiting() if task.due_at]
            seconds = (min(coming) - self._clock()).total_seconds() if coming else None
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._woken.wait()

    async def _run(self, task: _Task) -> None:
        async def work() -> None:
            task.run_by(await task.work())

        task.due_at = task.retry_at = None
        task.retry_at = await self._supervise(task.name, failures.NO_SERVER, work, task.deadline)
        task.run_by(self._clock() + task.every if task.every else None)
        task.running = None
        self._woken.set()

    async def _run_timers(self, job: timers.Job, work: ServerWork) -> datetime | None:
        while taken := await timers.take_due(self._db, job, self._clock(), SERVERS_AT_ONCE):
            # A lease can lapse under a job that is running here, as when the machine sleeps.
            started = {
                (job, timer.server): self._start(self._run_timer(timer, work))
                for timer in taken
                if (job, timer.server) not in self._running_jobs
            }
            self._running_jobs |= started
            if started:
                await asyncio.wait(started.values(), timeout=SLOW_SECONDS)
        return await timers.first_due(self._db, job, self._clock())

    async def _run_timer(self, timer: timers.Timer, work: ServerWork) -> None:
        async def run() -> None:
            began = self._clock()
            async with timers.renewing(self._db, timer, self._clock):
                next_due = await work(timer.server)
            if next_due and next_due <= began:  # it would run without a pause
                next_due = began + timedelta(seconds=1)
            await timers.finish(self._db, timer, next_due)

        try:
            if retry_at := await self._supervise(timer.job, timer.server, run, DEADLINE):
                with suppress(DatabaseUnavailable):  # then its lease runs out
                    await timers.hold(self._db, timer, retry_at)
        finally:
            del self._running_jobs[timer.job, timer.server]

    async def _supervise(
        self, name: str, server: int, work: Work, deadline: timedelta | None
    ) -> datetime | None:
        """Run `work` once. If it fails, log and record that, and return when to try again."""
        failing_since = self._clock()
        try:
            await _within(deadline, work)
        except Exception as error:
            self._log(name, server, error)
            with suppress(DatabaseUnavailable):
                failing_since = await failures.note(
                    self._db,
                    name,
                    server,
                    failing_since,
                    describe(error),
                    needs_host=isinstance(error, (SetupError, PermissionError)),
                )
            now = self._clock()
            return now + min(max(now - failing_since, SHORTEST_RETRY), LONGEST_RETRY)
        self._last_errors.pop((name, server), None)
        with suppress(DatabaseUnavailable):
            await failures.clear(self._db, name, server)
        return None

    def _log(self, name: str, server: int, error: Exception) -> None:
        why = describe(error)
        if isinstance(error, DatabaseUnavailable):
            log_unavailable(error)
        elif not isinstance(error, (EscalatorError, PermissionError, *DISCORD_ERRORS)):
            log.error("Could not %s", name, exc_info=error)
        elif self._last_errors.get((name, server)) != why:
            self._last_errors[name, server] = why
            log.warning("Could not %s, and will keep trying: %s", name, why)
