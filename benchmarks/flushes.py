"""What flushing every answer costs, on a disk that is made slow."""

import asyncio
import os
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.processes import PLAYERS, Running, compare, running, until_idle
from tests.support.process import PROGRAM
from tests.support.watched_disk import WatchedDisk


async def _on_slow_disk(stack: AsyncExitStack, flush_ms: int) -> dict[str, Running]:
    programs = {"Bot": PROGRAM, "The other version": os.getenv("BENCHMARK_BESIDE")}
    bots = {}
    for name, program in programs.items():
        if program:
            folder = Path(stack.enter_context(TemporaryDirectory()))
            disk = WatchedDisk(folder, flush_ms=flush_ms)
            bot = running(folder / "new.db", 1, (program,), disk)
            bots[name] = await stack.enter_async_context(bot)
    return bots


async def _dailies_together(bot: Running, first_user: int) -> float:
    users = range(first_user, first_user + PLAYERS)
    started = time.perf_counter()
    await asyncio.gather(*(bot.host.discord.slash(user, "escalator-daily") for user in users))
    return time.perf_counter() - started


async def measure() -> None:
    print("With a flush of 10 ms:")
    async with AsyncExitStack() as stack:
        await compare(await _on_slow_disk(stack, 10))
    async with AsyncExitStack() as stack:
        bots = await _on_slow_disk(stack, 50)
        await until_idle([pid for bot in bots.values() for pid in bot.pids])
        for name, bot in bots.items():
            seconds = [await _dailies_together(bot, 1000 * n) for n in range(1, 8)]
            print(
                f"{name}, {PLAYERS} dailies begun together, 50 ms a flush: {median(seconds):.2f} s"
            )
