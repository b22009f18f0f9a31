import pytest

from tests.support.divisions import MONDAY, NEXT_MONDAY, add_crowd, set_date
from tests.support.lines import NORMAL, best_line
from tests.support.players import plain_deal
from tests.support.seeding import add_result


@pytest.fixture
async def large(world, alice):
    """Three tiers of 16, with alice in the middle one."""
    await add_crowd(world.db, MONDAY - 1, range(4700, 0, -100), world.server.id)
    await add_result(world.db, world.player(alice), MONDAY - 1, 2450)
    world.clock.advance(days=1)
    await world.run_tasks()


def menu(screen):
    return [option["label"] for option in screen.rows[0][0]["options"]]


async def test_my_division_is_the_first_view_and_has_its_lines(world, large, alice, bob):
    await add_crowd(world.db, MONDAY, range(4700, 0, -100), world.server.id)
    last = await alice.slash("escalator-leaderboard")
    assert menu(last)[0] == "My division" and "Silver, division 1" in last.text
    lines = last.description.splitlines()
    assert "go down to Bronze" in lines[-6] and "(you)" in lines[-1]
    lines = (await alice.press(last, "Previous")).description.splitlines()
    assert lines[7].startswith("`#5 ") and "go up to Gold" in lines[8]
    assert "My division" in menu(await alice.choose(last, "Today"))
    outside = await bob.slash("escalator-leaderboard")
    assert "Today" in outside.embed["title"] and "My division" not in menu(outside)


async def test_the_daily_gives_your_place_and_then_how_the_week_ended(world, large, admin, alice):
    await plain_deal(world.db, NEXT_MONDAY - 1)
    await add_crowd(world.db, MONDAY, [10] * 47, world.server.id)
    set_date(world.clock, NEXT_MONDAY - 1)
    end = await world.skip_ahead(alice, await alice.slash("escalator-daily"), best_line(NORMAL))
    assert "Silver, this week: **#1** of 16 🔼" in end.text
    assert "Silver" in (await alice.press(end, "Standings")).embed["title"]
    await admin.slash("escalator-admin", recap_channel=world.channel)
    set_date(world.clock, NEXT_MONDAY, hours=10)
    await world.run_tasks()
    post = world.posts()[-1]
    assert "**#1** last week: up to **Gold**" in (await alice.press(post, "Play")).text
    assert "**Silver**\nalice · **1700**" in (await alice.press(post, "Division winners")).text
