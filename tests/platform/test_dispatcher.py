import asyncio
from datetime import timedelta

import pytest

from bot.errors import Refused, SetupError
from bot.platform import failures, timers
from bot.platform.clock import DiscordClock, to_milliseconds
from bot.platform.discord import dispatcher as dispatching
from bot.platform.discord.dispatcher import SERVERS_AT_ONCE, SHORTEST_RETRY, Dispatcher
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
    assert await timers.first_due(db, JOB, clock()) == clock() + timedelta(seconds=5)


async def test_one_servers_failure_holds_up_no_other_and_is_tried_again(db, clock):
    tried = []

    async def work(server):
        tried.append(server)
        if tried.count(1) == 1 and server == 1:
            raise SetupError("No water")

    await timers.schedule(db, JOB, {1: None, 2: None})
    dispatcher = dispatcher_of(db, clock, work)
    await dispatcher.run_now()
    clock.now += SHORTEST_RETRY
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
    readings = None
    async with asyncio.timeout(30):  # a loop that polls never stops reading its clock
        while readings != running.clock.readings:
            readings = running.clock.readings
            await asyncio.sleep(0.5)
    assert running.servers == [7]


async def test_it_is_woken_when_the_clock_leaps(db, running):
    await timers.schedule(db, JOB, {7: running.clock() + HOUR})
    await asyncio.sleep(0.1)
    running.clock.follow_event((running.clock() + HOUR).timestamp())
    await until(lambda: running.servers == [7], seconds=10)


async def test_slow_servers_hold_up_no_other(db):
    done, finished = asyncio.Event(), []

    async def work(server):
        if server < 2 * SERVERS_AT_ONCE:
            await done.wait()
        finished.append(server)

    clock = DiscordClock()
    await timers.schedule(db, JOB, dict.fromkeys(range(2 * SERVERS_AT_ONCE)))
    await timers.schedule(db, JOB, {99: clock()})
    (dispatcher := dispatcher_of(db, clock, work)).start()
    await until(lambda: finished == [99], seconds=10)
    await asyncio.wait(dispatcher.stop())


async def test_no_other_process_gets_a_running_job_however_long_it_takes(db, clock, monkeypatch):
    monkeypatch.setattr(timers, "LEASE", timedelta(seconds=0.3))
    other, working, ended = Gardener(), asyncio.Event(), asyncio.Event()

    async def renewed():
        sql = "SELECT 1 FROM timers WHERE taken_until > $1"
        async with asyncio.timeout(30):
            while not await db.read(sql, to_milliseconds(clock())):
                await asyncio.sleep(0.01)

    async def work(server):
        working.set()
        await ended.wait()

    await timers.schedule(db, JOB, {1: None})
    running = asyncio.create_task(dispatcher_of(db, clock, work).run_now())
    await working.wait()
    try:
        for _ in range(3):
            clock.advance(minutes=1)
            await timers.schedule(db, JOB, {1: None})
            await renewed()
            await dispatcher_of(db, clock, other).run_now()
    finally:
        ended.set()
        await running
    assert other.servers == []


async def test_a_failing_job_backs_off_though_it_sets_its_own_timer(db, clock):
    began, runs = clock(), []

    async def work(server):
        runs.append((clock() - began).seconds)
        await timers.schedule(db, JOB, {server: began})
        raise Refused("No water")

    await timers.schedule(db, JOB, {1: None})
    for _ in range(100):
        await dispatcher_of(db, clock, work).run_now()
        clock.advance(seconds=10)
    assert runs == [0, 10, 20, 40, 80, 160, 320, 620, 920]


async def test_a_job_that_is_due_in_the_past_pauses(db, clock):
    work = Gardener(next_due=clock() - HOUR)
    await timers.schedule(db, JOB, {1: None})
    await dispatcher_of(db, clock, work).run_now()
    assert work.servers == [1]


async def test_a_task_that_failed_is_run_again_by_itself(db, monkeypatch):
    monkeypatch.setattr(dispatching, "SHORTEST_RETRY", timedelta(seconds=0.05))
    runs = []

    async def work():
        runs.append(1)
        if len(runs) == 1:
            raise Refused("Not yet")

    dispatcher = Dispatcher(db, DiscordClock())
    dispatcher.add("weed", work, every=None)
    dispatcher.start()
    await until(lambda: len(runs) == 2, seconds=10)
    await asyncio.wait(dispatcher.stop())


async def test_work_that_hangs_is_stopped_and_counts_as_failed(db, clock):
    dispatcher = Dispatcher(db, clock)
    dispatcher.add("weed", asyncio.Event().wait, deadline=timedelta(seconds=0.05))
    await dispatcher.run_now()
    (failure,) = await failures.to_report(db, clock() + HOUR)
    assert failure.work == "weed" and "had not finished" in failure.cause


async def test_only_harmless_tasks_run_while_the_clock_is_in_doubt(db):
    clock, ran = DiscordClock(), []

    async def note(name):
        ran.append(name)

    dispatcher = Dispatcher(db, clock)
    clock.follow_answer(wrong := (clock() + 24 * HOUR).timestamp(), clock.elapsed())
    dispatcher.add("prune", lambda: note("prune"))
    dispatcher.add("look", lambda: note("look"), needs_sure_clock=False)
    dispatcher.start()
    await until(lambda: ran, seconds=10)
    await asyncio.sleep(0.1)
    assert ran == ["look"]
    clock.follow_event(wrong)
    await until(lambda: "prune" in ran, seconds=10)
    await asyncio.wait(dispatcher.stop())


async def test_a_servers_failure_is_no_longer_reported_once_its_job_succeeds(db, clock):
    failing = {1, 2}

    async def work(server):
        if server in failing:
            raise SetupError("No water")

    await timers.schedule(db, JOB, {1: None, 2: None})
    dispatcher = dispatcher_of(db, clock, work)
    for expected in (2, 1):
        await dispatcher.run_now()
        assert [each.servers for each in await failures.to_report(db, clock())] == [expected]
        failing.discard(1)
        clock.now += SHORTEST_RETRY
