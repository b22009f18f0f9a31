import asyncio
import os
import signal

import pytest

from bot.engine.grading import best_score
from tests.support.lines import NORMAL, NORMAL_BEST


async def test_a_helper_that_died_is_replaced(helper):
    os.kill(await helper.urgent(os.getpid), signal.SIGKILL)
    assert await helper.urgent(best_score, NORMAL, False) == NORMAL_BEST


async def test_an_error_in_the_helper_reaches_the_caller(helper):
    with pytest.raises(ValueError, match="In the helper"):
        await helper.urgent(int, "x")
    assert await helper.urgent(int, "7") == 7


async def test_a_flood_of_solving_delays_neither_another_player_nor_a_move(helper):
    order = []

    async def note(name, job):
        await job
        order.append(name)

    flood = [note("flood", helper.queued(1, best_score, n, False)) for n in range(1, 11)]
    other = note("other", helper.queued(2, best_score, 1, False))
    await asyncio.gather(*flood, other, note("move", helper.urgent(best_score, 1, False)))
    assert order[:3] == ["flood", "move", "other"]
