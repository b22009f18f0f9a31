"""Someone who has left a server is dropped from its running tables, and can come back."""

from dataclasses import replace

import pytest

from bot.features.standings.model import SETTLING
from bot.game.store import servers
from bot.platform.timers import TIMERS
from tests.support.clock import TODAY
from tests.support.divisions import NEXT_MONDAY, pass_midnight
from tests.support.seeding import add_result
from tests.support.world import Person


async def shown(viewer, tab):
    return (await viewer.choose(await viewer.slash("escalator-leaderboard"), tab)).text


def questions(world):
    return [r.path for r in world.env.http_requests if r.method == "GET" and "/members/" in r.path]


@pytest.fixture(autouse=True)
async def with_the_bot(world):
    """simcord does not say so."""
    await world.services.departures.joined([world.server.id])


@pytest.fixture
async def leaver(world, alice, bob):
    """Bob leads the week, and has won the last."""
    for day in (TODAY - 7, TODAY - 1):
        await add_result(world.db, world.player(alice), day, 100)
        await add_result(world.db, world.player(bob), day, 900)
    await world.run_tasks()
    away = world.elsewhere(bob)
    await world.env.bot.http.kick(bob.id, world.server.id)
    world.clock.advance(minutes=1)
    return away


async def test_a_daily_begun_elsewhere_never_shows_here_and_their_titles_stay(world, leaver, alice):
    board = await leaver.slash("escalator-daily")
    await world.run_tasks()
    await leaver.give_up(board)
    for tab in ("Today", "This week", "This month", "All time"):
        assert "bob" not in await shown(alice, tab)
    assert "bob 🏆" in await shown(alice, "Last week") and "bob" in await shown(alice, "Yesterday")
    assert "Week of 23 Feb · bob" in await shown(alice, "Champions")


async def test_one_who_stops_playing_is_dropped_once_a_page_has_shown_them(world, leaver, alice):
    world.clock.advance(days=1, hours=1)
    assert "bob" in await shown(alice, "All time")
    await world.run_tasks()
    assert "bob" not in await shown(alice, "All time")


async def test_looking_at_a_page_asks_about_each_player_once_a_day(world, alice, bob):
    await add_result(world.db, world.player(bob), TODAY, 900)
    for hours, asked in ((0, 1), (23, 1), (2, 2)):
        world.clock.advance(hours=hours)
        assert "bob" in await shown(alice, "All time")
        await world.run_tasks()
        assert len(questions(world)) == asked


async def test_the_answers_about_a_page_do_not_wake_settling(world, alice, bob):
    """It reads every member, and on a large server held up the stats."""
    await add_result(world.db, world.player(bob), TODAY, 900)
    await shown(alice, "All time")
    before = dict(await TIMERS.find(world.db, job=SETTLING, server=world.server.id))
    await world.run_tasks()
    assert len(questions(world)) == 1
    assert dict(await TIMERS.find(world.db, job=SETTLING, server=world.server.id)) == before


async def test_playing_here_asks_nothing(world, alice):
    await alice.give_up(await alice.slash("escalator-daily"))
    await world.run_tasks()
    assert questions(world) == []


async def test_a_leader_who_has_left_does_not_win_the_week(world, leaver, alice):
    await add_result(world.db, world.player(world.person("carol")), TODAY, 10)
    pass_midnight(world.clock, NEXT_MONDAY)
    await world.run_tasks()
    assert "alice** (you) 🏆" in await shown(alice, "Last week")
    assert "bob" not in await shown(alice, "Last week")


async def test_a_title_does_not_wait_for_a_discord_that_is_failing(world, leaver, alice):
    pass_midnight(world.clock, NEXT_MONDAY)
    world.env.inject_error("GET", "/guilds/*/members/*", status=503)
    await world.run_tasks()
    assert "bob 🏆" in await shown(alice, "Last week")


@pytest.mark.parametrize("plays_here", [True, False])
async def test_they_come_back_with_their_running_totals(world, leaver, alice, bob, plays_here):
    await leaver.give_up(await leaver.slash("escalator-daily"))
    await world.run_tasks()
    back = Person(world.server.add_member(bob.actor.user), world.channel)
    world.clock.advance(days=1)
    await (back if plays_here else leaver).slash("escalator-daily")
    await world.run_tasks()
    assert "900` bob" in await shown(alice, "This week")
    assert "bob" not in await shown(alice, "Yesterday")


async def test_acting_for_the_server_from_a_dm_does_not_bring_them_back(world, leaver, bob):
    in_dm = replace(world.player(bob), server=None)
    await world.services.tries.play(
        await world.services.members.as_member_of(world.server.id, in_dm)
    )
    await world.run_tasks()
    assert await world.services.members.as_member_of(world.server.id, in_dm) == in_dm
    tries = await world.services.inspections.latest_tries(world.server.id, bob.id)
    assert [each.result.day for each in tries] == [TODAY - 1, TODAY - 7]  # which are settled


async def test_a_server_without_the_bot_is_never_asked_about(world, leaver, alice):
    await servers.note_bot_removed(world.db, world.server.id)
    await leaver.slash("escalator-daily")
    await shown(alice, "All time")
    await world.run_tasks()
    assert questions(world) == [f"/guilds/{world.server.id}/members/{leaver.id}"]  # for his title
