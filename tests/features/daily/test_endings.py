"""Where a daily's end screen leads, and what its old buttons do."""

from tests.support.clock import TODAY
from tests.support.lines import best_line
from tests.support.seeding import add_result


async def finish(person):
    return await person.give_up(await person.slash("escalator-daily"))


async def test_it_gives_the_place_who_is_just_above_and_the_streak(world, alice, bob):
    for person, score in ((bob, 300), (world.person("carol"), 900)):
        await add_result(world.db, world.player(person), TODAY, score)
    await add_result(world.db, world.player(alice), TODAY - 1, 10)
    end = await finish(alice)
    assert end.description.splitlines()[:3] == [
        "**0 of 28** cards cleared · you gave up",
        f"Score **0** of a best **{(await world.daily(TODAY)).best}**",
        "You are **#3** of 3 here.",
    ]
    text = (await alice.press(end, "Details")).text
    for line in (
        "**#3** of 3 here",
        "above you: **bob**, with **300** points",
        "Your streak: **2 days**",
    ):
        assert line in text


async def test_it_offers_the_reminder_on_one_daily_only(world, alice):
    assert "Reminder" in (await finish(alice)).labels
    world.clock.advance(days=1)
    assert "Reminder" not in (await finish(alice)).labels


async def test_a_try_finished_after_midnight_keeps_its_date(world, alice):
    board = await alice.slash("escalator-daily")
    world.clock.advance(hours=10)
    end = await alice.give_up(board)
    details = await alice.press(end, "Details")
    assert "has already begun" in details.text
    assert "Standings · Yesterday" in (await alice.press(details, "Standings")).text


async def test_the_latest_open_review_is_offered_until_it_is_seen(world, alice):
    await finish(alice)
    world.clock.advance(hours=20)
    assert "is open" not in (await alice.slash("escalator-daily")).text
    world.clock.advance(hours=1)
    board = await alice.slash("escalator-daily")
    assert "review of Wed 4 Mar is open" in board.text
    board = await alice.play(board, best_line((await world.daily(TODAY + 1)).deal)[:6])
    end = await alice.give_up(board)
    assert "Yesterday" in board.labels and "is open" not in board.text
    assert "Best line" in (await alice.press(end, "Yesterday")).labels
    await world.restart()
    assert "Yesterday" not in (await alice.slash("escalator-daily")).labels


async def test_someone_who_plays_each_morning_is_offered_the_day_before_yesterday(world, alice):
    for hours in (17, 24):
        await finish(alice)
        world.clock.advance(hours=hours)
    shown = await alice.press(await alice.slash("escalator-daily"), "Wed 4 Mar")
    assert "Review · Daily #63" in shown.text and "Best line" in shown.labels


async def test_a_daily_from_a_reminder_keeps_its_servers_date_on_every_screen(world, admin, alice):
    await admin.slash("escalator-admin", timezone="Los Angeles")
    await alice.choose(await alice.set("Reminder"), "20")
    world.clock.advance(hours=13)  # it is tomorrow in UTC
    await world.run_tasks()
    in_dm = world.in_dm(alice)
    end = await in_dm.give_up(await in_dm.press(world.dms(alice)[-1], "Play"))
    assert "Daily #63" in end.text and "Daily" not in end.labels
    standings = await in_dm.choose(
        await in_dm.press(await in_dm.press(end, "Details"), "Standings"), "Today"
    )
    assert "Daily #63" in standings.text and "alice" in standings.text


async def test_a_date_that_cannot_be_read_gets_a_menu_of_the_latest(world, alice):
    await finish(alice)
    world.clock.advance(days=2)
    menu = await alice.slash("escalator-daily", date="the other day")
    board = await alice.choose(menu, str(TODAY))
    assert board.live and "Daily #63" in board.text and board.message.id == menu.message.id


async def test_the_question_of_which_weekday_closes_once_answered(alice):
    question = await alice.slash("escalator-daily", date="wednesday")
    assert (await alice.press(question, "Play today")).message.id == question.message.id
