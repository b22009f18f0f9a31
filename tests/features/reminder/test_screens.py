from bot.features.server.departure import Departures
from bot.game import days
from tests.support.clock import TODAY


async def ask(person, hour):
    return await person.choose(await person.set("Reminder"), hour)


async def dms_after(world, person, **passing):
    world.clock.advance(**passing)
    await world.run_tasks()
    return len(world.dms(person))


async def test_asking_shows_the_hour_and_zone_and_sends_one_confirmation(world, admin, alice):
    await admin.slash("escalator-admin", timezone="Tokyo")
    seven = int(days.at_hour(TODAY + 1, 7, "Asia/Tokyo").timestamp())
    shown = await ask(alice, "07:00")
    assert f"**Reminder: <t:{seven}:t>** your time" in shown.text and "`Asia/Tokyo`" in shown.text
    await ask(alice, "07:00")
    assert await dms_after(world, alice) == 1
    assert "will arrive here" in world.dms(alice)[0].text


async def test_this_time_each_day_takes_one_tap_and_keeps_its_minute(world, admin, alice):
    await admin.slash("escalator-admin", timezone="Kathmandu")
    world.clock.advance(minutes=37, seconds=20)
    shown = await alice.press(await alice.set("Reminder"), "This time each day")
    tomorrow = f"<t:{int(world.clock().timestamp()) - 20 + 86400}:t>"
    assert await dms_after(world, alice) == 1
    assert tomorrow in shown.text and tomorrow in world.dms(alice)[0].text
    await world.restart()
    assert await dms_after(world, alice, hours=23, minutes=59) == 1
    assert await dms_after(world, alice, minutes=1) == 2


async def test_its_button_plays_the_servers_daily_and_counts_there(world, admin, alice):
    await admin.slash("escalator-admin", timezone="Tokyo")  # where it is just past midnight
    await ask(alice, "07:00")
    assert await dms_after(world, alice, hours=7) == 2
    await world.restart()
    (reminder,) = [dm for dm in world.dms(alice) if "waiting for you" in dm.text]
    board = await world.in_dm(alice).press(reminder, "Play")
    assert "Daily #64" in board.text  # in UTC it is still #63
    await world.in_dm(alice).give_up(board)
    assert "alice" in (await admin.slash("escalator-leaderboard")).text


async def test_the_stop_button_on_a_dm_stops_it(world, alice):
    await ask(alice, "16:00")
    await dms_after(world, alice)
    await world.in_dm(alice).press(world.dms(alice)[0], "Stop")
    assert await dms_after(world, alice, days=1) == 1


async def test_it_is_exported(world, alice):
    await ask(alice, "07:00")
    assert (await world.services.exported(alice))["reminders"][0]["hour"] == 7


async def test_the_last_reminder_says_so_and_settings_then_say_why_it_stopped(world, alice):
    await ask(alice, "15:00")
    for _ in range(8):
        await dms_after(world, alice, days=1)
    warned = [dm for dm in world.dms(alice) if "last reminder" in dm.text]
    assert [dm.text for dm in warned] == [world.dms(alice)[-1].text]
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
    assert await dms_after(world, alice, hours=1) == 1


async def test_a_player_who_can_no_longer_be_dmed_is_told_once_at_their_next_daily(world, alice):
    await ask(alice, "16:00")
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50278)
    await dms_after(world, alice, hours=1)
    (notice,) = (await alice.actor.slash(world.channel, "escalator-daily")).followups
    assert "in a server together" in notice.content and notice.ephemeral
    assert not (await alice.actor.slash(world.channel, "escalator-daily")).followups


async def test_the_last_dm_says_that_the_bot_left_and_offers_the_settings(world, alice):
    await ask(alice, "16:00")
    await world.services.get(Departures).removed(world.server.id)
    assert await dms_after(world, alice, hours=1) == 2
    notice = world.dms(alice)[-1]
    assert "the bot left the server" in notice.text
    assert "the bot left" in (await world.in_dm(alice).press(notice, "Reminder")).text
    assert not (await alice.actor.slash(world.channel, "escalator-daily")).followups
