import asyncio
import os
import signal

import pytest

from bot.engine.grading import best_score
from tests.support.lines import NORMAL, NORMAL_BEST


async def test_a_worker_that_died_is_replaced(worker):
    os.kill(await worker.run_now(os.getpid), signal.SIGTERM)
    assert await worker.run_now(best_score, NORMAL, False) == NORMAL_BEST


async def test_an_error_in_the_worker_reaches_the_caller(worker):
    with pytest.raises(ValueError, match="In the worker"):
        await worker.run_now(int, "x")
    assert await worker.run_now(int, "7") == 7


async def test_a_flood_of_solving_delays_neither_another_player_nor_a_move(worker):
    order = []

    async def note(name, job):
        await job
        order.append(name)

    flood = [note("flood", worker.run(1, best_score, n, False)) for n in range(1, 11)]
    other = note("other", worker.run(2, best_score, 1, False))
    await asyncio.gather(*flood, other, note("move", worker.run_now(best_score, 1, False)))
    assert order[:3] == ["flood", "move", "other"]
