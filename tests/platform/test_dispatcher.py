import asyncio
from datetime import timedelta

import pytest

from bot.errors import SetupError
from bot.platform import timers
from bot.platform.clock import DiscordClock
from bot.platform.discord.dispatcher import Dispatcher
from bot.platform.timers import Job
from tests.support.process import until

JOB = Job("water the plants")
HOUR = timedelta(hours=1)


def dispatcher_of(db, clock, work):
    dispatcher = Dispatcher(db, clock)
    dispatcher.add_job(JOB, work)
    return dispatcher


class Gardener:
    def __init__(self, next_due=None):
        self.servers, self.next_due = [], next_due

    async def __call__(self, server):
        self.servers.append(server)
        return self.next_due


async def test_a_timer_runs_when_it_is_due_and_then_when_its_job_says(db, clock):
    work = Gardener(next_due=clock() + 3 * HOUR)
    await timers.schedule(db, JOB, {1: clock() + HOUR, 2: clock() + 9 * HOUR})
    await timers.schedule(db, JOB, {1: clock() + 2 * HOUR})  # the earlier moment stands
    runs = []
    for _ in range(4):
        await dispatcher_of(db, clock, work).run_now()  # as after a restart
        runs.append(len(work.servers))
        clock.advance(hours=1)
        work.next_due = None if work.servers else work.next_due
    assert (runs, work.servers) == ([0, 1, 1, 2], [1, 1])


async def test_two_processes_run_each_timer_once(db, clock):
    work = Gardener()
    await timers.schedule(db, JOB, dict.fromkeys(range(40)))
    await asyncio.gather(*(dispatcher_of(db, clock, work).run_now() for _ in range(2)))
    assert sorted(work.servers) == list(range(40))


async def test_a_timer_that_is_set_while_its_job_runs_is_not_lost(db, clock):
    async def work(server):
        await timers.schedule(db, JOB, {server: clock() + timedelta(seconds=5)})
        return clock() + HOUR

    await timers.schedule(db, JOB, {1: None})
    await dispatcher_of(db, clock, work).run_now()
    assert await timers.first_due(db, JOB) == clock() + timedelta(seconds=5)


async def test_one_servers_failure_holds_up_no_other_and_is_tried_again(db, clock):
    tried = []

    async def work(server):
        tried.append(server)
        if tried.count(1) == 1 and server == 1:
            raise SetupError("No water")

    await timers.schedule(db, JOB, {1: None, 2: None})
    dispatcher = dispatcher_of(db, clock, work)
    await dispatcher.run_now()
    clock.now += timers.TAKEN_FOR
    await dispatcher.run_now()
    assert sorted(tried) == [1, 1, 2]


@pytest.fixture
async def running(db):
    """The real loop, with a count of how often it has read its clock."""

    class CountingClock(DiscordClock):
        readings = 0

        def __call__(self):
            self.readings += 1
            return super().__call__()

    work = Gardener()
    work.clock = CountingClock()
    dispatcher = dispatcher_of(db, work.clock, work)
    dispatcher.start()
    yield work
    await asyncio.wait(dispatcher.stop())


async def test_it_is_woken_by_a_commit_and_then_sleeps(db, running):
    async with db.transaction() as tx:
        await asyncio.sleep(0.1)
        await timers.schedule(tx, JOB, {7: None})
        await asyncio.sleep(0.1)
        assert running.servers == []
    await until(lambda: running.servers == [7], seconds=10)
    while await timers.first_due(db, JOB):
        await asyncio.sleep(0.01)
    readings = running.clock.readings
    await asyncio.sleep(0.5)
    assert running.clock.readings - readings < 5


async def test_it_is_woken_when_the_clock_leaps(db, running):
    await timers.schedule(db, JOB, {7: running.clock() + HOUR})
    await asyncio.sleep(0.1)
    running.clock.follow_event((running.clock() + HOUR).timestamp())
    await until(lambda: running.servers == [7], seconds=10)
