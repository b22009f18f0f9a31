"""One helper process for solving and drawing. In a thread, that work would hold the GIL."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

T = TypeVar("T")
Args = TypeVarTuple("Args")


def _start() -> None:
    # Signals often reach the whole process group; the bot ends us once its presses are done.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    """A bot that was killed cannot tell us to stop."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_start)


class Worker:
    def __init__(self) -> None:
        self._pool = _pool()
        self._queue = asyncio.Lock()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def urgent(self, job: Callable[[*Args], T], *args: *Args) -> T:
        """For what a move is waiting on: it passes everything queued."""
        pool = self._pool
        try:
            return await asyncio.wrap_future(pool.submit(job, *args))
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = _pool()
            return await asyncio.wrap_future(self._pool.submit(job, *args))

    async def queued(self, player: int, job: Callable[[*Args], T], *args: *Args) -> T:
        """Players take turns, so one who asks for much delays only themselves."""
        turn = self._turns.setdefault(player, asyncio.Lock())
        async with turn, self._queue:
            return await self.urgent(job, *args)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
