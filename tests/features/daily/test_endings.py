"""Where a daily's end screen leads, and what its old buttons do."""

from bot.features.daily import store as daily_store
from bot.game import days
from tests.support.clock import TODAY
from tests.support.divisions import set_date
from tests.support.seeding import add_result


async def finish(person):
    return await person.give_up(await person.slash("escalator-daily"))


async def test_it_gives_the_place_and_then_the_current_streak_with_the_next_daily(
    world, admin, alice, bob
):
    await admin.slash("escalator-admin", timezone="New York")
    for person, score in ((bob, 300), (world.person("carol"), 900)):
        await add_result(world.db, world.player(person), TODAY, score)
    for ago in (9, 8, 7, 6, 2):
        await add_result(world.db, world.player(alice), TODAY - ago, 10)
    end = await finish(alice)
    midnight = int(days.begins(TODAY + 1, "America/New_York").timestamp())
    line = f"🔥 2 days · next daily <t:{midnight}:R>"
    assert end.description.splitlines()[:4] == [
        "**0 of 28** cards cleared · you gave up",
        f"Score **0** of a best **{(await world.daily(TODAY)).best}**",
        "You are **#3** of 3 here.",
        line,
    ]
    assert "Details" not in end.labels and "🔥 2-day" in (await alice.press(end, "Share")).text
    assert line in (await alice.tap_out(await alice.press(end, "Second chance"))).text


async def test_it_offers_the_reminder_on_one_daily_only(world, alice):
    assert "Reminder" in (await finish(alice)).labels
    world.clock.advance(days=1)
    assert "Reminder" not in (await finish(alice)).labels


async def test_just_after_midnight_yesterdays_try_comes_back_and_then_offers_todays(
    world, admin, alice
):
    await admin.slash("escalator-admin", timezone="New York")
    await alice.slash("escalator-daily")
    set_date(world.clock, TODAY + 1, "America/New_York", minutes=5)
    board = await alice.slash("escalator-daily")
    deadline = int(world.clock().timestamp()) + 25 * 60
    assert "Daily #63" in board.text and f"stops counting here <t:{deadline}:R>" in board.text
    assert await daily_store.find_try(world.db, TODAY + 1, alice.id) is None
    end = await alice.give_up(board)
    assert "today's daily is ready" in end.text and {"Second chance", "Share"} < set(end.labels)
    assert "Standings · Yesterday" in (await alice.press(end, "Standings")).text
    assert "Daily #64" in (await alice.press(end, "Play today's daily")).text


async def test_once_it_has_stopped_counting_todays_begins_and_no_closing_time_is_named(
    world, alice
):
    await alice.slash("escalator-daily")
    set_date(world.clock, TODAY + 1, minutes=30)
    board = await alice.slash("escalator-daily")
    assert "Daily #64" in board.text and "Wed 4 Mar is unfinished" in board.text
    assert "<t:" not in board.text and "Daily #63" in (await alice.press(board, "Resume")).text


async def test_a_try_does_not_come_back_on_a_server_where_it_never_counted(world, alice):
    await alice.slash("escalator-daily")
    set_date(world.clock, TODAY + 1, minutes=5)
    away = world.elsewhere(alice)
    await away.slash("escalator-leaderboard")
    assert "Daily #64" in (await away.slash("escalator-daily")).text
    assert "Daily #63" in (await alice.slash("escalator-daily")).text


async def test_a_daily_from_a_reminder_keeps_its_servers_date_on_every_screen(world, admin, alice):
    await admin.slash("escalator-admin", timezone="Los Angeles")
    await alice.choose(await alice.set("Reminder"), "20")
    world.clock.advance(hours=13)  # it is tomorrow in UTC
    await world.run_tasks()
    in_dm = world.in_dm(alice)
    end = await in_dm.give_up(await in_dm.press(world.dms(alice)[-1], "Play"))
    assert "Daily #63" in end.text and "Daily" not in end.labels
    standings = await in_dm.choose(await in_dm.press(end, "Standings"), "Today")
    assert "Daily #63" in standings.text and "alice" in standings.text


async def test_a_date_that_cannot_be_read_gets_a_menu_of_the_latest(world, alice):
    await world.win_daily(alice)
    world.clock.advance(days=2)
    menu = await alice.slash("escalator-daily", date="the other day")
    board = await alice.choose(menu, str(TODAY))
    assert board.live and "Daily #63" in board.text and board.message.id == menu.message.id


async def test_the_question_of_which_weekday_closes_once_answered(alice):
    question = await alice.slash("escalator-daily", date="wednesday")
    assert (await alice.press(question, "Play today")).message.id == question.message.id
