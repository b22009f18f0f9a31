import pytest

from tests.support.players import plain_deal


@pytest.fixture(autouse=True)
async def ready_deals(world):
    for day in range(64, 90):
        await plain_deal(world.db, day)


async def ask(person, hour):
    return await person.choose(await person.set("Reminder"), hour)


async def dms_after(world, person, **passing):
    world.clock.advance(**passing)
    await world.chores()
    return len(world.dms(person))


async def test_it_follows_the_server_and_skips_days_already_played(world, admin, alice):
    await admin.slash("escalator-admin", timezone="Tokyo")  # where it is just past midnight
    assert "**Reminder: 07:00** in `Asia/Tokyo`" in (await ask(alice, "07:00")).text
    await ask(alice, "07:00")
    assert await dms_after(world, alice, hours=6, minutes=59) == 1
    assert "will arrive here" in world.dms(alice)[0].text
    assert await dms_after(world, alice, minutes=1) == 2
    await world.restart()
    dm = world.in_dm(alice)
    board = await dm.press(world.dms(alice)[-1], "Play")
    assert "Daily #64" in board.text and len(world.dms(alice)) >= 2  # in UTC it is still #63
    await dm.give_up(board)
    assert "alice" in (await admin.slash("escalator-leaderboard")).text
    before = await dms_after(world, alice, hours=23)
    await alice.slash("escalator-daily")
    assert await dms_after(world, alice, hours=1) == before
    assert (await world.services.exported(alice))["reminders"][0]["hour"] == 7
    await dm.press(world.dms(alice)[0], "Stop")
    assert await dms_after(world, alice, days=1) == before


async def test_it_stops_after_a_week_of_being_ignored_and_a_game_starts_the_week_again(
    world, alice
):
    await ask(alice, "15:00")
    sent = []
    for day in range(12):
        sent.append(await dms_after(world, alice, days=1) - 1)
        if day == 1:
            await alice.slash("escalator-daily")
    assert sent == [1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 9]
    assert "last reminder" in world.dms(alice)[-1].text
    assert "after a week" in (await alice.set("Reminder")).text


async def test_it_stops_when_refused_and_says_why(world, alice):
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50007)
    await ask(alice, "16:00")
    assert [await dms_after(world, alice, hours=hours) for hours in (0, 1, 24)] == [0, 0, 0]
    assert "refused the DM" in (await alice.set("Reminder")).text
    await ask(alice, "09:00")
    assert await dms_after(world, alice) == 1


async def test_deleting_ones_data_stops_it(world, alice):
    await ask(alice, "16:00")
    await world.services.erasure.erase(alice.id)
    await world.chores()
    assert not [request for request in world.env.http_requests if "/messages" in request.path]
