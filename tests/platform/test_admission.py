import asyncio

from bot.platform import admission
from bot.platform.discord import deadlines
from tests.support.lines import UNWINNABLE


async def test_work_takes_turns_the_crowd_is_acknowledged_and_the_rest_are_shed(monkeypatch):
    monkeypatch.setattr(admission, "MOST_WAITING", 150)
    queue, go, inside, acknowledged = admission.AdmissionQueue(), asyncio.Event(), [], []

    async def acknowledge():
        acknowledged.append(1)

    async def work(releases):
        await queue.enter(acknowledge)
        inside.append(1)
        if releases:
            admission.release_slot()
        await go.wait()

    tasks = [asyncio.create_task(work(number < 4)) for number in range(200)]
    await asyncio.sleep(0)
    assert (len(inside), len(acknowledged)) == (admission.SLOTS + 4, 150 - admission.DEFER_ABOVE)
    go.set()
    results = await asyncio.gather(*tasks, return_exceptions=True)
    assert [type(result) for result in results] == [type(None)] * 170 + [admission.Busy] * 30


async def test_an_answer_that_never_comes_is_given_up_on(world, alice, worker, monkeypatch):
    end = await alice.give_up(await alice.slash(deal=str(UNWINNABLE)))
    monkeypatch.setattr(deadlines, "DEFER_AFTER", 0.01)
    monkeypatch.setattr(deadlines, "GIVE_UP_AFTER", 0.05)
    monkeypatch.setattr(worker, "run", lambda *_: asyncio.sleep(10))
    reply = await alice.press(end, "Review")
    assert reply.private and "too busy" in reply.text
