import asyncio

from bot.platform import outbox
from bot.platform.outbox import Topic, Urgency

SLOW, LIVE = Topic(name="slow", urgency=Urgency.SOMETIME), Topic(name="live", urgency=Urgency.LIVE)
NOW = 1_800_000_000_000


async def subjects(db, now, most=9):
    return [item.subject for item in await outbox.claim(db, now, now + 1000, most)]


async def test_the_urgent_go_first_and_a_claim_lasts_until_it_lapses(db):
    for topic, subject in ((SLOW, 1), (LIVE, 2), (SLOW, 1)):
        await outbox.enqueue(db, topic, subject)
    assert [await subjects(db, NOW, 1) for _ in range(3)] == [[2], [1], []]
    assert await subjects(db, NOW + 1000) == [2, 1]


async def test_what_changed_in_flight_is_sent_again_after_the_quiet(db):
    await outbox.enqueue(db, LIVE, 1)
    for sent_at, changed in ((NOW, True), (NOW + 2000, False)):
        (item,) = await outbox.claim(db, sent_at, sent_at + 9000, 9)
        if changed:
            await outbox.enqueue(db, LIVE, 1)
        await outbox.mark_sent(db, item, sent_at + 2000)
        assert await subjects(db, sent_at + 1999) == []
    assert await subjects(db, NOW + 4000) == [] and not await db.read("SELECT 1 FROM outbox")


async def test_racing_claims_and_slots_never_overlap(db):
    for subject in range(30):
        await outbox.enqueue(db, SLOW, subject)
    claims = await asyncio.gather(*(subjects(db, NOW, 20) for _ in range(4)))
    taken = [subject for claim in [*claims, await subjects(db, NOW, 30)] for subject in claim]
    assert sorted(taken) == [*range(30)]
    slots = await asyncio.gather(*(outbox.next_slot(db, NOW, 34) for _ in range(6)))
    assert sorted(slots) == [NOW + 34 * n for n in range(6)]


async def test_times_written_by_a_clock_that_was_ahead_hold_nothing_up(db):
    await outbox.enqueue(db, SLOW, 1)
    for now in (NOW + 30 * 86_400_000, NOW):
        assert (await subjects(db, now), await outbox.next_slot(db, now, 34)) == ([1], now)
