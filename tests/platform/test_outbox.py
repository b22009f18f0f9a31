import asyncio

import pytest

from bot.platform import outbox
from bot.platform.outbox import STUCK_MS, Topic, Urgency
from bot.platform.pace import Pace

SLOW = Topic(name="slow", urgency=Urgency.SOMETIME)
LIVE = Topic(name="live", urgency=Urgency.LIVE)
NOW = 1_800_000_000_000


async def due(db, now=NOW, most_per_channel=9):
    return [item.subject for item in await outbox.due(db, now, most_per_channel)]


async def claim_all(db, now):
    claims = [
        await outbox.claim(db, item, now, now + 1000) for item in await outbox.due(db, now, 9)
    ]
    return [item for item in claims if item]


async def test_enqueueing_twice_sends_once(db):
    for _ in range(2):
        await outbox.enqueue(db, SLOW, 1)
    assert await due(db) == [1]


async def test_a_claim_lasts_until_it_lapses(db):
    await outbox.enqueue(db, SLOW, 1)
    await claim_all(db, NOW)
    assert await due(db, NOW + 999) == []
    assert await due(db, NOW + 1000) == [1]


async def test_what_changed_in_flight_is_sent_again_after_the_quiet(db):
    await outbox.enqueue(db, LIVE, 1)
    (item,) = await claim_all(db, NOW)
    await outbox.enqueue(db, LIVE, 1)
    await outbox.mark_sent(db, item, NOW + 2000)
    assert await due(db, NOW + 1999) == []
    assert await due(db, NOW + 2000) == [1]


async def test_what_was_sent_is_deleted_after_the_quiet(db):
    await outbox.enqueue(db, LIVE, 1)
    (item,) = await claim_all(db, NOW)
    await outbox.mark_sent(db, item, NOW + 2000)
    assert await due(db, NOW + 2000) == [] and not await db.read("SELECT 1 FROM outbox")


async def test_the_longest_waiting_goes_first(db):
    for offset, subject in enumerate((2, 3, 1)):
        await outbox.enqueue(db, LIVE, subject)
        order = await due(db, NOW + offset)
    assert order == [2, 3, 1]


async def test_servers_take_turns(db):
    for offset, (subject, server) in enumerate({1: 7, 2: 7, 3: 7, 4: 8}.items()):
        await outbox.enqueue(db, LIVE, subject, server=server, channel=subject)
        order = await due(db, NOW + offset)
    assert order == [1, 4, 2, 3]


async def test_a_crowded_channel_hides_no_other(db):
    async with db.transaction() as tx:
        crowd = [outbox.NewItem(subject=n, server=7, channel=70) for n in range(300)]
        await outbox.enqueue_each(tx, LIVE, crowd)
    await due(db)
    await outbox.enqueue(db, LIVE, 999, server=7, channel=71)
    assert (await due(db, NOW + 1, most_per_channel=2))[2:] == [999]


async def test_racing_claims_never_overlap(db):
    for subject in range(30):
        await outbox.enqueue(db, SLOW, subject)
    claims = await asyncio.gather(*(claim_all(db, NOW) for _ in range(4)))
    assert sorted(item.subject for claim in claims for item in claim) == [*range(30)]


@pytest.mark.parametrize(
    ("waited", "progress", "is_stuck"),
    [
        (STUCK_MS, None, False),
        (STUCK_MS + 1, None, True),
        (STUCK_MS + 1, SLOW, False),
        (STUCK_MS + 1, LIVE, True),
    ],
)
async def test_a_topic_is_stuck_when_it_waits_and_none_of_its_items_leaves(
    db, waited, progress, is_stuck
):
    await outbox.enqueue(db, SLOW, 1)
    await due(db)
    if progress:
        await outbox.note_progress(db, progress.name, NOW + 1)
    assert [each.is_stuck for each in await outbox.backlogs(db, NOW + waited)] == [is_stuck]


async def test_racing_requests_get_moments_one_gap_apart(db, clock):
    pace = Pace(db, clock, name="requests", gap_ms=250)
    assert sorted(await asyncio.gather(*(pace.reserve() for _ in range(3)))) == [0, 0.25, 0.5]


async def test_a_pause_holds_up_only_its_own_kind_of_request(db, clock):
    await Pace(db, clock, name="new DMs", gap_ms=1000).pause(60)
    assert await Pace(db, clock, name="new DMs", gap_ms=1000).reserve() == 60
    assert await Pace(db, clock, name="requests", gap_ms=25).reserve() == 0


async def test_one_item_that_keeps_failing_is_stuck_though_others_leave(db):
    await outbox.enqueue(db, SLOW, 1)
    (item,) = await claim_all(db, NOW)
    await outbox.retry_later(db, item, NOW + 1)
    await outbox.note_progress(db, SLOW.name, NOW + 899_000)
    stuck = [(await outbox.backlogs(db, NOW + ms))[0].is_stuck for ms in (899_999, 900_000)]
    assert stuck == [False, True]
