"""On a server that has the commands but not the bot, a listing lapses after a week unused."""

from dataclasses import replace

import pytest

from bot.features.compare import store as compare_store
from bot.features.compare.model import NobodyElseYet
from bot.features.standings.model import Tab
from bot.features.stats.model import NotListedHere
from bot.platform import installation
from bot.platform.clock import unix_seconds
from tests.support.clock import TODAY
from tests.support.players import ALICE, BOB, SERVER, play_daily
from tests.support.seeding import add_member

pytestmark = pytest.mark.usefixtures("known_dailies")
IN_A_DM = replace(ALICE, server=None)


async def scores(services, tab):
    board = await services.leaderboards.leaderboard(BOB, tab)
    return {row.name: row.score for row in board.rows}


async def is_listed(services):
    try:
        return bool(await services.player_stats.subject(ALICE.id, BOB, SERVER))
    except NotListedHere:
        return False


@pytest.mark.parametrize("has_bot", [False, True])
async def test_it_keeps_its_results_and_takes_no_more(services, db, clock, has_bot):
    if has_bot:
        await services.departures.joined([SERVER])
    await play_daily(services, db, ALICE, "win")
    clock.advance(days=6, hours=23)
    await play_daily(services, db, IN_A_DM, "win")
    await services.members.join(BOB)
    await compare_store.set_rival(db, BOB.id, SERVER, ALICE.id)
    assert await is_listed(services) and await services.comparisons.rival(BOB, TODAY + 7)
    clock.advance(hours=1)
    assert await is_listed(services) == has_bot
    assert bool(await services.comparisons.rival(BOB, TODAY + 7)) == has_bot
    clock.advance(days=1)
    await play_daily(services, db, IN_A_DM, "win")
    assert (await scores(services, Tab.ALL_TIME))["p1"] == 1700 * (3 if has_bot else 2)


async def test_using_it_renews_it_but_a_reminders_button_does_not(services, clock):
    await services.members.join(ALICE)
    clock.advance(days=5)
    await services.members.join(ALICE)
    clock.advance(days=5)
    assert await is_listed(services)
    await services.members.join(replace(ALICE, from_dm=True))
    clock.advance(days=2)
    assert not await is_listed(services)
    await services.members.join(ALICE)
    assert await is_listed(services)


async def test_an_older_listing_is_counted_from_the_upgrade(services, db, clock):
    await add_member(db, ALICE)
    clock.advance(days=30)
    await installation.note_version_4(db, unix_seconds(clock))
    clock.advance(days=6)
    await installation.note_version_4(db, unix_seconds(clock))
    assert await is_listed(services)
    clock.advance(days=1)
    assert not await is_listed(services)


async def test_a_result_from_before_it_lapsed_cannot_be_compared_with(services, db, clock):
    await services.members.join(ALICE)
    clock.advance(days=6, hours=23)
    await play_daily(services, db, IN_A_DM, "win")
    own = await play_daily(services, db, BOB, "win")
    assert (await services.comparisons.compare(BOB, own.game)).other.name == "p1"
    clock.advance(hours=1)
    with pytest.raises(NobodyElseYet):
        await services.comparisons.compare(BOB, own.game)
