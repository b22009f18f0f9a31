"""How long the first player of a new installation waits for the daily. It runs no Discord."""

import asyncio
import time
from contextlib import closing
from tempfile import TemporaryDirectory

from benchmarks.load import latencies
from bot.config.model import Config
from bot.platform.database.connect import open_database
from bot.platform.worker import WorkerProcess
from tests.support.clock import Clock
from tests.support.players import ALICE
from tests.support.services import NamedServices

RUNS = 10  # for each day of the week


async def _wait(days_later: int) -> float:
    """The worker has yet to start, and the search for fair deals begins at the same moment."""
    clock = Clock()
    clock.advance(days=days_later)
    with TemporaryDirectory() as folder, closing(WorkerProcess()) as worker:
        async with open_database(f"{folder}/new.db") as db:
            services = NamedServices(db, worker, clock, Config())
            services.deal_pool.sizes |= services.pool_sizes
            searching = asyncio.create_task(services.daily_deals.deal_ahead())
            began = time.perf_counter()
            await services.daily(ALICE)
            waited = time.perf_counter() - began
            searching.cancel()
            await asyncio.wait([searching])
    return waited


async def measure() -> None:
    print(latencies([await _wait(days_later) for days_later in range(7 * RUNS)]))
