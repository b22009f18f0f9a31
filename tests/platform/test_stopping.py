import asyncio

from bot.platform.discord.scheduler import Scheduler


async def test_stopping_waits_for_periodic_work_to_let_go_of_the_database(services):
    working, tidied_up = asyncio.Event(), asyncio.Event()

    async def work():
        try:
            working.set()
            await asyncio.Event().wait()
        finally:
            await asyncio.sleep(0.05)
            tidied_up.set()

    scheduler = services.bot.scheduler = Scheduler()
    scheduler.add("work", 60, work)
    scheduler.start()
    await working.wait()
    await services.bot.drain()
    assert tidied_up.is_set()
