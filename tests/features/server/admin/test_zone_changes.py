"""A change of zone never keeps a result out of a day that is not yet settled."""

import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from bot.features.server.daily_post.model import POSTING, POSTS
from bot.features.standings.model import SETTLING, Tab
from bot.game import days
from bot.game.days import EarlierZone, ZoneHistory
from bot.game.store import servers
from tests.support.clock import TODAY
from tests.support.divisions import pass_midnight, set_date, settle
from tests.support.lines import NORMAL_BEST
from tests.support.players import ALICE, BOB, OTHER_SERVER, SERVER, plain_deal, play_daily

pytestmark = pytest.mark.usefixtures("known_dailies")
NEW_YORK = "America/New_York"
LAST_OF_MAY = 151  # a Sunday


async def table(services, tab):
    board = await services.leaderboards.leaderboard(BOB, tab)
    return [(row.name, row.score) for row in board.rows]


async def champions(services):
    found = await services.leaderboards.hall_of_fame(SERVER, 0)
    return [[*title.champions.values()] for title in found.titles]


@pytest.mark.parametrize("plays", ["afterwards", "beforehand, elsewhere"])
async def test_an_admin_who_came_before_setting_the_zone_wins_that_evening(
    services, db, clock, plays
):
    for day in (LAST_OF_MAY, LAST_OF_MAY + 1):
        await plain_deal(db, day)
    set_date(clock, LAST_OF_MAY + 1, hours=1)
    await services.configure(OTHER_SERVER, zone="Los Angeles")
    if plays != "afterwards":
        await play_daily(services, db, replace(ALICE, server=OTHER_SERVER), "win")
    await services.daily(ALICE)  # in UTC, that is Monday's
    clock.advance(minutes=2)
    assert (await services.configure(SERVER, zone="New York")).final_until is None
    if plays == "afterwards":
        await play_daily(services, db, ALICE, "win")
    await play_daily(services, db, BOB, "lose")
    for tab in (Tab.TODAY, Tab.THIS_WEEK, Tab.THIS_MONTH):
        assert (await table(services, tab))[0] == ("p1", NORMAL_BEST)
    pass_midnight(clock, LAST_OF_MAY + 1, NEW_YORK)
    await settle(services)
    assert await champions(services) == [["p1"], ["p1"]]


@pytest.mark.parametrize(("minutes", "counts"), [(29, True), (31, False)])
async def test_a_day_that_was_cut_short_takes_results_until_it_is_settled(
    services, db, clock, minutes, counts
):
    await services.leaderboards.leaderboard(ALICE, Tab.TODAY)
    await services.configure(SERVER, zone="Auckland")  # where it is tomorrow already
    clock.advance(minutes=minutes)
    await play_daily(services, db, replace(ALICE, server=None), "win")
    assert await table(services, Tab.YESTERDAY) == [("p1", NORMAL_BEST)] * counts


async def test_the_first_post_comes_although_its_date_was_played_in_utc(services, db, clock):
    set_date(clock, TODAY + 1, hours=1)
    await play_daily(services, db, ALICE)
    settings = await services.configure(SERVER, zone="New York", recap_channel=5, post_now=True)
    await services.run(SETTLING, POSTING)
    clock.now = settings.next_post_at
    await services.run(SETTLING, POSTING)
    assert await services.queued(POSTS) == [(SERVER, TODAY), (SERVER, TODAY + 1)]


async def test_an_admin_is_told_of_a_day_that_is_final_until_it_has_ended_again(
    world, admin, alice
):
    await world.win_daily(alice)
    set_date(world.clock, TODAY + 1, hours=1)
    await world.run_tasks()
    shown = await admin.slash("escalator-admin", timezone="New York")
    midnight = int(days.begins(TODAY + 1, NEW_YORK).timestamp())
    assert f"standings are final. Games count here again <t:{midnight}:R>" in shown.text
    done = await admin.press(shown, "Post here")
    assert "standings are final" in done.text
    world.clock.advance(hours=4)
    assert "final" not in (await admin.slash("escalator-admin")).text


async def test_few_zones_are_kept_and_each_date_ends_when_it_was_last_that_date(
    services, db, clock
):
    chance = random.Random(1)
    zones = ["Pacific/Pago_Pago", NEW_YORK, "UTC", "Asia/Tokyo", "Pacific/Kiritimati"]
    periods = [(datetime(2026, 1, 1, tzinfo=UTC), "UTC")]
    for _ in range(80):
        clock.advance(hours=chance.choice([0.25, 0.25, 1, 7]))
        periods.append((clock.now, chance.choice(zones)))
        await services.configure(SERVER, zone=periods[-1][1])
    history = await servers.zone_history(db, SERVER)
    assert len(history.earlier) < 25

    def date_at(moment):
        return days.today(moment, [zone for since, zone in periods if since <= moment][-1])

    quarter = timedelta(minutes=15)
    moments = [days.begins(TODAY - 2, "UTC") + quarter * n for n in range(96 * 14)]
    dates = {moment: date_at(moment) for moment in moments}
    for day in range(TODAY - 1, TODAY + 9):
        last = max(moment for moment, date in dates.items() if date <= day)
        assert history.ends_at(day) == last + quarter


def test_a_later_zone_reopens_no_date_that_was_over_everywhere():
    moved_back = EarlierZone(zone="UTC", until=int(days.closes(TODAY).timestamp()) + 1)
    history = ZoneHistory(zone=NEW_YORK, earlier=(moved_back,))
    assert history.ends_at(TODAY) == days.begins(TODAY + 1, "UTC")
