import asyncio

import pytest

from bot.errors import DatabaseUnavailable
from bot.platform.database.connect import open_database
from bot.platform.discord.dispatcher import Dispatcher


async def test_stopping_waits_for_periodic_work_to_let_go_of_the_database(services):
    working, tidied_up = asyncio.Event(), asyncio.Event()

    async def work():
        try:
            working.set()
            await asyncio.Event().wait()
        finally:
            await asyncio.sleep(0.05)
            tidied_up.set()

    dispatcher = services.bot.dispatcher = Dispatcher(services.db, services.clock)
    dispatcher.add("work", work)
    dispatcher.start()
    await working.wait()
    await services.bot.drain()
    assert tidied_up.is_set()


async def test_a_closed_database_is_not_opened_again_by_a_late_task(sqlite_path):
    async with open_database(str(sqlite_path)) as db:
        pass
    with pytest.raises(DatabaseUnavailable, match="closed"):
        await db.read("SELECT 1")
