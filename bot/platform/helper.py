"""One helper process for solving and drawing. In a thread, that work would hold the GIL.

It is a plain child on two pipes. A multiprocessing pool would add a third process, and its
helper would outlive a bot that was killed; this one ends when its input does.
"""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

T = TypeVar("T")
Args = TypeVarTuple("Args")

# -P: a folder named `bot` beside the config file must not be imported in our place.
_COMMAND = (sys.executable, "-P", "-m", "bot.platform.helper_process")


class Helper:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._courier = ThreadPoolExecutor(1)  # the only thread that touches the pipes
        self._queue = asyncio.Lock()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def _exchange(self, request: bytes) -> Any:
        if self._process is None:
            self._process = subprocess.Popen(
                _COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(request)
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)

    def _call(self, request: bytes) -> Any:
        try:
            answer = self._exchange(request)
        except (OSError, EOFError, pickle.UnpicklingError):  # it was killed, perhaps for memory
            self._end_process()
            answer = self._exchange(request)
        if isinstance(answer, Exception):
            raise answer
        return answer

    async def urgent(self, job: Callable[[*Args], T], *args: *Args) -> T:
        """For what a move is waiting on: it passes everything queued."""
        return await asyncio.wrap_future(
            self._courier.submit(self._call, pickle.dumps((job, args)))
        )

    async def queued(self, player: int, job: Callable[[*Args], T], *args: *Args) -> T:
        """Players take turns, so one who asks for much delays only themselves."""
        turn = self._turns.setdefault(player, asyncio.Lock())
        async with turn, self._queue:
            return await self.urgent(job, *args)

    def _end_process(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def close(self) -> None:
        self._courier.shutdown(cancel_futures=True)
        self._end_process()
