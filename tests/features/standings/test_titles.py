"""Who was in form, and the champion's mark on last week's table."""

from unittest.mock import patch

import pytest

from bot.features.standings.model import InForm, Tab
from bot.features.standings.service import champions
from tests.support.clock import TODAY
from tests.support.divisions import NEXT_MONDAY, set_date
from tests.support.players import ALICE, BOB, SERVER, player
from tests.support.seeding import add_result

WEEK = Tab.THIS_WEEK.window(TODAY)
CAROL, DAVE = player(3), player(4)


async def in_form(services, gone=()):
    async def is_member(who):
        return who not in gone

    return (await services.post_contents.yesterday(SERVER, WEEK.last, is_member)).in_form


@pytest.fixture
async def friends(db):
    """Alice is champion, and far above her own best. Dave has no earlier week."""
    for who, earlier, now in ((ALICE, 10, 900), (BOB, 1000, 800), (CAROL, 200, 180)):
        await add_result(db, who, WEEK.first - 56, earlier)
        await add_result(db, who, WEEK.first, now)
    await add_result(db, DAVE, WEEK.first, 500)


async def test_it_goes_by_a_players_own_best_even_from_below_it(services, friends):
    assert await in_form(services) == InForm(name="p3", total=180, earlier_best=200)
    assert (await in_form(services, gone=[CAROL.id])).name == "p2"


async def test_losing_on_purpose_does_not_help(services, db, friends):
    await add_result(db, BOB, WEEK.first - 1, 10)
    assert (await in_form(services)).name == "p3"


async def test_the_yardstick_is_the_best_five_days_of_one_of_eight_weeks(services, db, friends):
    await add_result(db, CAROL, WEEK.first - 57, 5000)
    for day, score in enumerate([41, 41, 1, 41, 41, 41, 2, 41], WEEK.first - 8):
        await add_result(db, CAROL, day, score)
    assert (await in_form(services)).earlier_best == 205


async def test_a_very_large_server_names_nobody(services, friends):
    with patch.object(champions, "MOST_FOR_FORM", 3):
        assert await in_form(services) is None


async def test_mondays_post_names_who_was_in_form_and_tuesdays_says_face_down(
    world, admin, alice, bob
):
    await admin.slash("escalator-admin", recap_channel=world.channel)
    for person, day, score in ((alice, TODAY, 900), (bob, TODAY, 300), (bob, TODAY - 7, 400)):
        await add_result(world.db, world.player(person), day, score)
    set_date(world.clock, NEXT_MONDAY, hours=10)
    await world.run_tasks()
    monday = world.posts()[-1]
    assert "bob, at 75% of their best" in monday.text
    assert "face down" not in monday.text and "Division winners" not in monday.labels
    await add_result(world.db, world.player(bob), NEXT_MONDAY, 10)
    world.clock.advance(days=1)
    await world.run_tasks()
    assert "**Today** · face down" in world.posts()[-1].text


async def test_last_weeks_table_marks_its_champion_and_a_leader_who_left(world, alice, bob):
    async def table(tab="Last week"):
        return (await alice.choose(await alice.slash("escalator-leaderboard"), tab)).text

    await add_result(world.db, world.player(bob), TODAY - 7, 900)
    await add_result(world.db, world.player(alice), TODAY - 7, 300)
    assert "bob 🏆" in await table() and "has left" not in await table()
    assert "🏆" not in await table("All time")
    await add_result(world.db, player(9, world.server.id), TODAY - 7, 1000)  # not on the server
    assert "p9\n" in await table() and "bob 🏆" in await table() and "has left" in await table()


async def test_a_later_result_of_0_does_not_lose_a_tie(services, db):
    await add_result(db, BOB, WEEK.first, 500, finished=1)
    await add_result(db, ALICE, WEEK.first, 500, finished=2)
    await add_result(db, BOB, WEEK.first + 1, 0, finished=3)
    assert (await services.leaderboards.leaderboard(BOB, Tab.THIS_WEEK)).rows[0].name == "p2"
