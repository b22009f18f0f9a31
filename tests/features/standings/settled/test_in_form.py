"""Who was in form."""

from unittest.mock import patch

import pytest

from bot.features.standings.model import Tab
from bot.features.standings.settled import service as settled_service
from bot.features.standings.settled.model import InForm
from tests.support.clock import TODAY
from tests.support.divisions import NEXT_MONDAY, pass_midnight, set_date, settle
from tests.support.players import ALICE, BOB, SERVER, player
from tests.support.seeding import add_result

WEEK = Tab.THIS_WEEK.window(TODAY)
CAROL, DAVE = player(3), player(4)


async def add_week(db, who, monday, total):
    for day, score in enumerate([total - 2, 1, 1], monday):
        await add_result(db, who, day, score)


async def in_form(services):
    pass_midnight(services.clock, NEXT_MONDAY)
    await settle(services)
    return (await services.post_contents.yesterday(SERVER, WEEK.last)).in_form


@pytest.fixture
async def friends(db):
    """Alice is champion, and far above her own best. Dave's two earlier days are no measure."""
    for who, earlier, now in ((ALICE, 10, 900), (BOB, 1000, 800), (CAROL, 200, 180)):
        await add_week(db, who, WEEK.first - 56, earlier)
        await add_result(db, who, WEEK.first, now)
    for day in (WEEK.first - 7, WEEK.first - 6):
        await add_result(db, DAVE, day, 40)
    await add_result(db, DAVE, WEEK.first, 500)


async def test_it_goes_by_a_players_own_best_even_from_below_it(services, friends):
    assert await in_form(services) == InForm(name="p3", total=180, earlier_best=200)


async def test_nobody_is_in_form_far_below_their_best(services, db, friends):
    await add_week(db, BOB, WEEK.first - 14, 1070)
    await add_week(db, CAROL, WEEK.first - 14, 250)
    assert await in_form(services) is None


async def test_losing_on_purpose_does_not_help(services, db, friends):
    await add_week(db, BOB, WEEK.first - 7, 10)
    assert (await in_form(services)).name == "p3"


async def test_the_yardstick_is_the_best_five_days_of_one_of_eight_weeks(services, db, friends):
    await add_week(db, CAROL, WEEK.first - 63, 5000)
    for day, score in enumerate([41, 41, 1, 41, 41, 41, 2, 41], WEEK.first - 8):
        await add_result(db, CAROL, day, score)
    assert (await in_form(services)).earlier_best == 205


async def test_a_very_large_server_names_nobody(services, friends):
    with patch.object(settled_service, "MOST_FOR_FORM", 3):
        assert await in_form(services) is None


async def test_it_is_not_shown_while_they_are_hidden(services, friends):
    assert await in_form(services)
    await services.configure(SERVER, hide=CAROL)
    assert await in_form(services) is None


async def test_mondays_post_names_who_was_in_form_and_tuesdays_says_face_down(
    world, admin, alice, bob
):
    await admin.slash("escalator-admin", recap_channel=world.channel)
    await add_week(world.db, world.player(bob), WEEK.first - 7, 400)
    for person, score in ((alice, 900), (bob, 300)):
        await add_result(world.db, world.player(person), TODAY, score)
    set_date(world.clock, NEXT_MONDAY, hours=10)
    await world.run_tasks()
    monday = world.posts()[-1]
    assert "📈 **In form**\nbob, with **300** points\n" in monday.text  # his best was 400
    assert "face down" not in monday.text and "Division winners" not in monday.labels
    await add_result(world.db, world.player(bob), NEXT_MONDAY, 10)
    world.clock.advance(days=1)
    await world.run_tasks()
    assert "**Today** · face down" in world.posts()[-1].text
