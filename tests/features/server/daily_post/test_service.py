import asyncio
from functools import partial

import pytest

from bot.features.server.daily_post import store as post_store
from bot.features.server.daily_post.model import (
    EDITING,
    EDITS,
    POSTING,
    POSTS,
    PodiumStep,
    PostProblem,
)
from bot.features.server.departure import Departures
from bot.features.standings.model import SETTLING
from bot.game.ids import first_id_at
from bot.platform.clock import unix_seconds
from bot.platform.outbox import DeliveryFailure
from tests.support.clock import TODAY
from tests.support.divisions import MONDAY, NEXT_MONDAY, add_crowd, pass_midnight, settle
from tests.support.players import ALICE, BOB, OTHER_SERVER, SERVER, play_daily, player
from tests.support.seeding import add_result
from tests.support.services import outbox_item

YESTERDAY = TODAY - 1
CHANNEL = 5


@pytest.fixture(autouse=True)
async def post_on(services):
    await services.configure(SERVER, recap_channel=CHANNEL)


async def compose(services, day=YESTERDAY):
    await settle(services)
    return await services.post_contents.yesterday(SERVER, day)


async def add_scores(db, *scores):
    for number, score in enumerate(scores, 1):
        await add_result(db, player(number), YESTERDAY, score, score == 1700, finished=-number)


async def test_the_podium_has_the_top_three_ranks_and_a_tie_shares_one(services, db):
    await add_scores(db, 1700, 1500, 1500, 400)
    assert (await compose(services)).podium == [
        PodiumStep(rank=1, score=1700, perfect=True, names=["p1"]),
        PodiumStep(rank=2, score=1500, perfect=False, names=["p3", "p2"]),
    ]


async def test_after_a_tie_for_first_comes_third(services, db):
    await add_scores(db, 1500, 1500, 400)
    assert [step.rank for step in (await compose(services)).podium] == [1, 3]


async def test_only_tuesdays_post_says_face_down(services):
    posts = [await services.post_contents.post(SERVER, day, "en") for day in (YESTERDAY, TODAY)]
    assert [post.is_face_down for post in posts] == [True, False]


async def test_third_place_is_on_the_podium_and_fourth_is_not(services, db):
    await add_scores(db, 10, 40, 30, 20)
    assert [step.names for step in (await compose(services)).podium] == [["p2"], ["p3"], ["p4"]]


async def test_it_counts_the_servers_players_and_its_winners(services, db):
    await add_scores(db, 1700, 1280, 1250, 400, 0)
    await add_result(db, player(9, OTHER_SERVER), YESTERDAY, 1500)
    content = await compose(services)
    assert (content.day, content.players, content.winners) == (YESTERDAY, 5, 2)


async def test_the_post_waits_until_yesterday_is_settled(services, db, clock):
    await add_result(db, ALICE, TODAY, 10)
    pass_midnight(clock, TODAY + 1, seconds=-1)
    await services.run(SETTLING, POSTING)
    clock.advance(seconds=1)
    await services.run(POSTING)
    assert await services.queued(POSTS) == []
    await services.run(SETTLING, POSTING)
    assert await services.queued(POSTS) == [(SERVER, TODAY + 1)]


async def test_the_servers_streak_counts_anyones_days_up_to_the_posts(services, db):
    for who, day in ((ALICE, -1), (BOB, -2), (ALICE, -3), (ALICE, -5), (ALICE, -8), (BOB, 0)):
        await add_result(db, who, TODAY + day, 10)
    assert (await compose(services)).streak == 4


async def test_there_is_nothing_to_say_of_a_day_that_nobody_played(services):
    assert await compose(services) is None


async def test_only_the_last_day_of_a_week_or_a_month_names_its_champions(services, db):
    february_28, sunday = 59, 60
    await add_result(db, ALICE, february_28 - 20, 900)
    await add_result(db, BOB, february_28 - 1, 500)
    await add_result(db, player(3), february_28 - 1, 10)
    friday, month, week = [await compose(services, d) for d in (58, february_28, sunday)]
    named = [
        [(title.window.unit, *title.champions.values()) for title in each.titles]
        for each in (friday, month, week)
    ]
    assert named == [[], [("month", "p1")], [("week", "p2")]]


async def test_it_is_queued_once_and_not_before_the_servers_hour(services, db, clock):
    await services.configure(SERVER, zone="Los Angeles", recap_hour=8)
    await add_scores(db, 10)
    await services.run(SETTLING, POSTING)
    assert await services.queued(POSTS) == []
    for _ in range(2):
        clock.advance(hours=1)
        await services.run(SETTLING, POSTING)
        rows = await db.read("SELECT subject, part, server, version FROM outbox")
        assert [tuple(row) for row in rows] == [(SERVER, TODAY, SERVER, 1)]


async def test_a_post_whose_hour_the_bot_missed_is_still_posted(services, db):
    await services.configure(SERVER, recap_hour=3)
    await add_scores(db, 10)
    await services.run(SETTLING, POSTING)
    assert await services.queued(POSTS) == [(SERVER, TODAY)]


async def test_setting_the_zone_back_does_not_post_a_day_again(services, db):
    for day in (TODAY - 1, TODAY):
        await add_result(db, ALICE, day, 10)
    for zone in ("Tokyo", "UTC", "Tokyo"):
        await services.configure(SERVER, zone=zone)
        services.clock.advance(minutes=30)
        await services.run(SETTLING, POSTING)
    assert [tuple(row) for row in await db.read("SELECT part, version FROM outbox")] == [
        (TODAY + 1, 1)
    ]


@pytest.mark.parametrize(("played", "queued"), [(-1, True), (-2, True), (-3, False)])
async def test_monday_has_a_post_if_anyone_played_that_week(services, db, clock, played, queued):
    await add_result(db, ALICE, TODAY + played, 10)
    clock.advance(days=5)
    await services.run(SETTLING, POSTING)
    assert bool(await services.queued(POSTS)) == queued


@pytest.mark.parametrize(
    ("failure", "problem"),
    [
        (DeliveryFailure.FORBIDDEN, PostProblem.FORBIDDEN),
        (DeliveryFailure.NOT_FOUND, PostProblem.GONE),
        (DeliveryFailure.REJECTED, PostProblem.REFUSED),
        (DeliveryFailure.MAYBE_SENT, PostProblem.FAILING),
    ],
)
async def test_a_failure_is_kept_for_the_admin_until_a_post_is_posted(services, failure, problem):
    await services.daily_posts.on_post_failure(outbox_item(SERVER, TODAY), failure)
    assert (await services.configure(SERVER)).daily_post.problem is problem
    await posted(services)
    assert (await services.configure(SERVER)).daily_post.problem is None


async def content(services):
    return await services.post_contents.post(SERVER, TODAY, "en")


async def posted(services):
    await services.daily_posts.note_posted(SERVER, CHANNEL, 7, await content(services))


async def is_edited_after(services, **passing):
    services.clock.advance(**passing)
    await services.run(EDITING)
    queued = await services.queued(EDITS)
    await services.db.write("DELETE FROM outbox")
    return queued == [(SERVER, TODAY)]


@pytest.mark.parametrize(("age", "gap"), [(60, 60), (3600, 300)])
async def test_a_change_is_shown_after_a_minute_in_the_first_hour_and_then_after_five(
    services, db, known_dailies, age, gap
):
    await posted(services)
    await is_edited_after(services, seconds=age)
    await play_daily(services, db, ALICE)
    assert not await is_edited_after(services, seconds=gap - 1)
    assert await is_edited_after(services, seconds=1)
    assert not await is_edited_after(services, hours=1)


async def test_a_try_on_another_server_changes_nothing(services, db, known_dailies):
    await posted(services)
    await is_edited_after(services, minutes=1)
    await play_daily(services, db, player(9, OTHER_SERVER))
    assert not await is_edited_after(services, minutes=1)


async def test_a_post_is_forgotten_a_week_after_its_date_closes(services):
    await posted(services)
    for days, is_kept in ((7, True), (1, False)):
        await is_edited_after(services, days=days)
        await services.daily_posts.forget_old_posts()
        assert bool(await post_store.find_post(services.db, SERVER, TODAY)) == is_kept


@pytest.mark.parametrize("when", ["before", "after"])
async def test_with_no_news_it_needs_its_hour_and_a_finished_try(
    services, db, clock, known_dailies, when
):
    await services.configure(SERVER, recap_hour=16)
    steps = [
        partial(play_daily, services, db, ALICE),
        partial(asyncio.to_thread, clock.advance, hours=2),
    ]
    for step in steps if when == "before" else steps[::-1]:
        await services.run(SETTLING, POSTING)
        assert await services.queued(POSTS) == []
        await step()
    await services.run(SETTLING, POSTING)
    assert await services.queued(POSTS) == [(SERVER, TODAY)]


async def test_a_score_of_0_is_not_crowned(services, db):
    await add_scores(db, 0)
    assert (await compose(services)).podium == []


async def test_it_lists_twenty_with_their_streaks_and_counts_the_rest(services, db):
    await add_scores(db, 10)
    for day_of_a_longer_streak in range(TODAY - 9, TODAY - 5):
        await add_result(db, ALICE, day_of_a_longer_streak, 10)
    for number in range(1, 23):
        await add_result(db, player(number), TODAY, 1000 - number)
    post = await content(services)
    assert [each.streak for each in post.leaders] == [2] + [1] * 19
    assert post.finishers == 22


async def test_the_digest_changes_with_what_the_post_says(services, db):
    await add_scores(db, 10)
    before, same = await content(services), await content(services)
    await add_result(db, BOB, TODAY, 20)
    assert before.digest() == same.digest() != (await content(services)).digest()


@pytest.mark.parametrize("why", ["turned off", "channel gone", "bot removed"])
async def test_no_post_is_queued_where_it_could_not_be_made(services, db, why):
    await add_scores(db, 10)
    if why == "turned off":
        await services.configure(SERVER, recap_off=True)
    elif why == "channel gone":
        await services.daily_posts.on_post_failure(outbox_item(SERVER), DeliveryFailure.NOT_FOUND)
    else:
        await services.get(Departures).removed(SERVER)
    await services.run(SETTLING, POSTING)
    assert await services.queued(POSTS) == []


async def test_each_server_goes_by_its_own_zone(services, db):
    await services.configure(OTHER_SERVER, zone="Los Angeles", recap_channel=6, recap_hour=8)
    for number, server in enumerate((SERVER, OTHER_SERVER)):
        await add_result(db, player(number, server), YESTERDAY, 10)
    await services.run(SETTLING, POSTING)
    assert await services.queued(POSTS) == [(SERVER, TODAY)]


@pytest.mark.parametrize(("server", "day"), [(OTHER_SERVER, TODAY), (SERVER, TODAY + 1)])
async def test_a_try_elsewhere_or_at_another_date_brings_no_post(services, db, clock, server, day):
    finished = first_id_at(unix_seconds(clock))
    await add_result(db, player(1, server), day, 10, finished=finished)
    await services.run(SETTLING, POSTING)
    assert await services.queued(POSTS) == []


async def test_two_servers_each_get_their_post(services, db):
    await services.configure(OTHER_SERVER, recap_channel=6, recap_hour=0)
    for number, server in enumerate((SERVER, OTHER_SERVER)):
        await add_result(db, player(number, server), YESTERDAY, 10)
    await services.run(SETTLING, POSTING)
    assert await services.queued(POSTS) == [(SERVER, TODAY), (OTHER_SERVER, TODAY)]


async def test_a_post_is_not_edited_once_its_server_has_removed_the_bot(services):
    await posted(services)
    await services.get(Departures).removed(SERVER)
    assert not await is_edited_after(services, minutes=1)


async def test_the_post_of_a_past_date_shows_ranks_and_streaks_as_they_were(services, db):
    for day in (TODAY - 2, YESTERDAY, TODAY):
        await add_result(db, ALICE, day, 300)
    await add_result(db, BOB, YESTERDAY, 500)
    post = await services.post_contents.post(SERVER, YESTERDAY, "en")
    assert [(each.standing.rank, each.streak) for each in post.leaders] == [(1, 1), (2, 2)]


async def test_only_sundays_post_leads_to_division_winners(services, db, clock):
    for day, monday in ((MONDAY - 1, MONDAY), (MONDAY + 5, NEXT_MONDAY)):
        await add_crowd(db, day, range(1, 41))
        pass_midnight(clock, monday)
        await settle(services)
    contents = [await compose(services, day) for day in (MONDAY - 1, MONDAY + 5, MONDAY + 6)]
    assert [content.division_week for content in contents] == [None, None, MONDAY]


async def test_a_new_language_has_the_post_edited(services):
    await posted(services)
    await is_edited_after(services, minutes=1)
    await services.configure(SERVER, language="de")
    assert await is_edited_after(services, minutes=1)
