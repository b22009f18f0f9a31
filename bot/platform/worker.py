"""The worker process, which solves and draws. In a thread, that work would hold the GIL.

It is a plain child process on two pipes. A multiprocessing pool would add a third process, and its
worker would outlive a bot that was killed; this one ends when its input does.
"""

import asyncio
import logging
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar, TypeVarTuple

from bot.platform import admission
from bot.platform.locks import KeyedLocks

log = logging.getLogger(__name__)

T = TypeVar("T")
Args = TypeVarTuple("Args")

# -P: a folder named `bot` beside the config file must not be imported in our place.
_COMMAND = (sys.executable, "-P", "-m", "bot.platform.worker_main")
# Seconds for a job, and for its second try, which includes starting a process on a busy machine.
DEADLINES = (4, 20)
# Seconds that background work waits for an idle worker, so that on a busy bot it still gets done.
_WAIT_FOR_IDLE = 5


def _exchange(process: "subprocess.Popen[bytes]", request: bytes) -> Any:
    """Send one job and wait for its answer. It blocks."""
    assert process.stdin and process.stdout
    process.stdin.write(request)
    process.stdin.flush()
    return pickle.load(process.stdout)


def _reap(process: "subprocess.Popen[bytes]") -> None:
    """Close the pipes of a killed process, and wait for it to exit."""
    with suppress(OSError), process:
        pass


class WorkerProcess:
    """Runs functions in the worker process, one at a time. It starts with the first job."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = ThreadPoolExecutor(1)  # the only thread that touches the pipes
        self._pipes = asyncio.Lock()
        self._queue = asyncio.Lock()
        self._player_locks = KeyedLocks()
        self._background = asyncio.Lock()

    async def _attempt(self, request: bytes, seconds: float) -> Any:
        pipe = subprocess.PIPE
        self._process = self._process or subprocess.Popen(_COMMAND, stdin=pipe, stdout=pipe)
        async with asyncio.timeout(seconds):
            return await asyncio.wrap_future(self._thread.submit(_exchange, self._process, request))

    async def run_now(self, job: Callable[[*Args], T], *args: *Args) -> T:
        """Run a job ahead of all that are queued. A worker that has died or hung is replaced."""
        async with self._pipes:
            for seconds in DEADLINES:
                try:
                    answer: T | Exception = await self._attempt(pickle.dumps((job, args)), seconds)
                except (OSError, EOFError, pickle.UnpicklingError):
                    log.warning("The worker process died or hung, and is being replaced")
                    self._end_process()
                    continue
                if isinstance(answer, Exception):
                    raise answer
                return answer
        raise admission.Busy

    async def run(self, player: int | None, job: Callable[[*Args], T], *args: *Args) -> T:
        """Queue a job. A player, or the bot itself as None, has one place in the queue."""
        admission.release_slot()
        async with self._player_locks[player], self._queue:
            return await self.run_now(job, *args)

    async def run_when_idle(self, job: Callable[[*Args], T], *args: *Args) -> T:
        """Run a short job of background work, once no other job is queued."""
        async with self._background:
            with suppress(TimeoutError):
                async with asyncio.timeout(_WAIT_FOR_IDLE):
                    while self._queue.locked():
                        async with self._queue:
                            pass
                        await asyncio.sleep(0)  # the next job in the queue takes the lock
            return await self.run_now(job, *args)

    async def is_responsive(self) -> bool:
        """The health check: whether the worker can run a trivial job."""
        return await self.run_now(bool, 1)

    def _end_process(self) -> None:
        process = self._process
        self._process = None
        if process:
            process.kill()  # which frees the thread, if it is waiting on the pipes
            self._thread.submit(_reap, process)

    def close(self) -> None:
        self._end_process()
        self._thread.shutdown()
