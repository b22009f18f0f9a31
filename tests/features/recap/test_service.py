from bot.features.admin.model import Changes
from tests.support.clock import TODAY
from tests.support.players import BOB, SERVER, player
from tests.support.seeding import add_result


async def test_a_recap_counts_winners_and_the_commonest_fatal_move(services, db, clock):
    await services.admin.change(SERVER, Changes(recap_channel=5, recap_hour=16))
    results = [(1700, True, None), (1500, False, None), (1500, False, None), (400, False, 9)]
    for number, result in enumerate([*results, (300, False, 4), (200, False, 9)], 1):
        await add_result(db, player(number), TODAY - 1, *result)
    for day in (TODAY - 2, TODAY - 4):
        await add_result(db, BOB, day, 10)
    owed = []
    for hours in (0, 1, 1):
        clock.advance(hours=hours)
        await services.recaps.owe_due()
        owed.append(
            [tuple(row) for row in await db.read("SELECT subject, part, version FROM outbox")]
        )
    assert owed == [[], [(SERVER, TODAY - 1, 1)], [(SERVER, TODAY - 1, 1)]]
    recap = await services.recaps.compose(SERVER, TODAY - 1, None)
    assert recap.podium == [(1, 1700, True, ["p1"]), (2, 1500, False, ["p2", "p3"])]
    assert recap[2:6] == (6, 3, 2, 9)
