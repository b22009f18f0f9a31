"""A streak of seven days survives one missed day in seven. The end screen marks a personal best."""

import pytest

from bot.features.daily.model import ExcusedDays
from bot.features.daily.service.streaks import Streaks, count_streak
from tests.support.clock import TODAY
from tests.support.lines import NORMAL, best_line
from tests.support.players import ALICE, SERVER, plain_deal
from tests.support.seeding import add_result


@pytest.mark.parametrize(
    ("calendar", "current", "forgiven"),
    [
        ("xxxxxxx.x", 8, 7),
        ("xxxxxx.x", 1, None),  # too short
        ("xxxxxxx..x", 1, None),
        ("xxxxxxx.xxxxx.x", 1, None),  # six days after the last
        ("xxxxxxx.xxxxxx.x", 14, 14),
        ("xxxxxxx.xxxxxx", 13, 7),
        ("xxxxxxx.xxxxxxx", 14, None),  # another could now be forgiven
        ("xxxxxxx..", 7, 7),  # today is still to be played
    ],
)
def test_which_missed_days_are_forgiven(calendar, current, forgiven):
    played = {day for day, mark in enumerate(calendar) if mark == "x"}
    streak = count_streak(played, ExcusedDays(), len(calendar) - 1, forgiving_from=0)
    assert (streak.current, streak.forgiven) == (current, forgiven)


def test_an_outage_does_not_use_up_the_forgiven_day():
    played = {*range(7), 8, 10}
    assert count_streak(played, ExcusedDays(always=frozenset({7})), 10, 0).current == 9


@pytest.mark.parametrize(("missed", "current"), [(TODAY - 1, 2), (TODAY, 9)])
async def test_a_streak_that_ended_before_the_upgrade_stays_ended(
    services, db, clock, missed, current
):
    streaks = services.get(Streaks)
    await streaks.begin_forgiving()
    for day in range(TODAY - 8, TODAY + 2):
        if day != missed:
            await add_result(db, ALICE, day, 100)
    clock.advance(days=1)
    await streaks.begin_forgiving()  # as after a restart
    assert (await streaks.of_player(ALICE.id, SERVER)).current == current


async def test_the_end_screen_says_that_a_day_was_forgiven(world, alice):
    for day in range(TODAY - 7, TODAY):
        await add_result(world.db, world.player(alice), day, 100)
    world.clock.advance(days=1)
    await world.run_tasks()
    end = await alice.give_up(await alice.slash("escalator-daily"))
    details = await alice.press(end, "Details")
    assert "**8 days**" in details.text and "survived missing Wed 4 Mar" in details.text


@pytest.mark.parametrize(
    ("earlier", "marked"), [([], False), ([10, 1699], True), ([1700, 10], False)]
)
async def test_only_a_score_above_all_earlier_ones_is_a_personal_best(
    world, alice, bob, earlier, marked
):
    await plain_deal(world.db, TODAY + 5)
    world.clock.advance(days=5)
    for day in (TODAY, TODAY + 5):
        await add_result(world.db, world.player(bob), day, 1800)
    for day, score in enumerate(earlier, TODAY):
        await add_result(world.db, world.player(alice), day, score)
    await world.play_daily_unseen(alice, best_line(NORMAL))
    details = await alice.press(await alice.slash("escalator-daily"), "Details")
    assert ("best daily yet" in details.text) is marked


async def test_a_streak_as_it_stood_on_a_date_has_its_forgiven_day(services, db, clock):
    streaks = services.get(Streaks)
    await streaks.begin_forgiving()
    for day in (*range(TODAY - 7, TODAY), TODAY + 1, TODAY + 2):
        await add_result(db, ALICE, day, 100)
    clock.advance(days=2)
    assert (await streaks.of_player(ALICE.id, SERVER, on=TODAY + 1)).current == 8


async def test_a_later_and_higher_score_does_not_make_an_earlier_one_a_personal_best(services, db):
    for day, score in enumerate([500, 400, 900], TODAY - 2):
        await add_result(db, ALICE, day, score)
    assert not (await services.get(Streaks).outlook(ALICE, TODAY - 1)).is_personal_best
