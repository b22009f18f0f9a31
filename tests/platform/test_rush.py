import asyncio

from bot.platform import rush
from bot.platform.discord import deadlines
from tests.support.lines import NORMAL


async def test_work_takes_turns_the_crowd_is_acknowledged_and_the_rest_are_shed(monkeypatch):
    monkeypatch.setattr(rush, "MOST_WAITING", 150)
    gate, go, inside, acknowledged = rush.Gate(), asyncio.Event(), [], []

    async def acknowledge():
        acknowledged.append(1)

    async def work(aside):
        await gate.enter(acknowledge)
        inside.append(1)
        if aside:
            rush.step_aside()
        await go.wait()

    tasks = [asyncio.create_task(work(number < 4)) for number in range(200)]
    await asyncio.sleep(0)
    assert (len(inside), len(acknowledged)) == (rush.AT_ONCE + 4, 150 - rush.CROWDED)
    go.set()
    results = await asyncio.gather(*tasks, return_exceptions=True)
    assert [type(result) for result in results] == [type(None)] * 170 + [rush.Busy] * 30


async def test_an_answer_that_never_comes_is_given_up_on(world, alice, helper, monkeypatch):
    end = await alice.give_up(await alice.slash(deal=str(NORMAL)))
    monkeypatch.setattr(deadlines, "DEFER_AFTER", 0.01)
    monkeypatch.setattr(deadlines, "GIVE_UP_AFTER", 0.05)
    monkeypatch.setattr(helper, "queued", lambda *_: asyncio.sleep(10))
    reply = await alice.press(end, "Review")
    assert reply.private and "too busy" in reply.text
