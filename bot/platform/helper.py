"""One helper process for solving and drawing. In a thread, that work would hold the GIL.

It is a plain child on two pipes. A multiprocessing pool would add a third process, and its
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
from weakref import WeakValueDictionary

from bot.platform import rush

log = logging.getLogger(__name__)

T = TypeVar("T")
Args = TypeVarTuple("Args")

# -P: a folder named `bot` beside the config file must not be imported in our place.
_COMMAND = (sys.executable, "-P", "-m", "bot.platform.helper_process")
# Seconds for a job, and for its second try, which includes starting a process on a busy machine.
DEADLINES = (4, 20)
# About as many jobs as it gets through before their askers have been given up on.
MOST_WAITING = 1000


def _exchange(process: "subprocess.Popen[bytes]", request: bytes) -> Any:
    assert process.stdin and process.stdout
    process.stdin.write(request)
    process.stdin.flush()
    return pickle.load(process.stdout)


def _reap(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:
        pass


class Helper:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = ThreadPoolExecutor(1)  # the only one that touches the pipes
        self._pipes, self._queue, self._waiting = asyncio.Lock(), asyncio.Lock(), 0
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def _attempt(self, request: bytes, seconds: float) -> Any:
        pipe = subprocess.PIPE
        self._process = self._process or subprocess.Popen(_COMMAND, stdin=pipe, stdout=pipe)
        async with asyncio.timeout(seconds):
            return await asyncio.wrap_future(self._thread.submit(_exchange, self._process, request))

    async def urgent(self, job: Callable[[*Args], T], *args: *Args) -> T:
        """Passes everything queued. A helper that has died or hung is replaced."""
        async with self._pipes:
            for seconds in DEADLINES:
                try:
                    answer: T | Exception = await self._attempt(pickle.dumps((job, args)), seconds)
                except (OSError, EOFError, pickle.UnpicklingError):
                    log.warning("The helper process died or hung, and is being replaced")
                    self._end_process()
                    continue
                if isinstance(answer, Exception):
                    raise answer
                return answer
        raise rush.Busy

    async def queued(self, player: int, job: Callable[[*Args], T], *args: *Args) -> T:
        """Players take turns, so one who asks for much delays only themselves."""
        if self._waiting >= MOST_WAITING:
            raise rush.Busy
        rush.step_aside()
        self._waiting += 1
        try:
            async with self._turns.setdefault(player, asyncio.Lock()), self._queue:
                return await self.urgent(job, *args)
        finally:
            self._waiting -= 1

    async def answers(self) -> bool:
        return await self.urgent(bool, True)

    def _end_process(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()  # which frees the thread, if it is waiting on the pipes
            self._thread.submit(_reap, process)

    def close(self) -> None:
        self._end_process()
        self._thread.shutdown()
