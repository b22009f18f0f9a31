from datetime import UTC, datetime

import pytest

from bot.features.server.admin.model import SettingChanges
from bot.game.model import Player
from tests.support.clock import TODAY
from tests.support.divisions import add_crowd
from tests.support.lines import best_line
from tests.support.seeding import add_result


async def played(world, *days, server=None):
    for day in days:
        await add_result(
            world.db,
            Player(id=server or 1, name="ada", server=server or world.server.id),
            day,
            1500,
        )


async def test_the_post_is_posted_once_at_the_servers_hour(world, admin):
    await admin.slash(
        "escalator-admin", timezone="tokyo", recap_channel=world.channel, recap_hour=8
    )
    await played(world, TODAY - 1, TODAY)  # it is already midnight in Tokyo
    world.clock.advance(hours=7, minutes=59)
    await world.run_tasks()
    assert world.posts() == []
    world.clock.advance(minutes=1)
    await world.run_tasks()
    await world.restart()
    (post,) = world.posts()
    assert post.text.replace("\u200b\n", "").splitlines() == [
        "Daily #64 · Thu 5 Mar",
        "**Yesterday**",
        "`#1  1500` ada",
        "🔥 Server streak: **2 days**",
        "**1** of 1 player won.",
        "**Today**",
        "Nobody has finished yet. Be the first!",
    ]
    (request,) = [r for r in world.env.http_requests if r.path.endswith("/messages")]
    assert request.json["allowed_mentions"] == {"parse": []}
    assert (await admin.press(post, "Play")).live


async def test_after_downtime_there_is_one_post_and_after_no_play_none(world, admin):
    await admin.slash("escalator-admin", recap_channel=world.channel)
    await played(world, *range(TODAY, TODAY + 4))
    await add_result(world.db, world.player(admin), TODAY, 10)
    for days, posted in ((4, ["#67"]), (1, ["#67", "#68"]), (1, ["#67", "#68"])):
        world.clock.advance(days=days)
        await world.restart()  # Monday's names the week's champion
        assert [post.embed["title"].split()[1] for post in world.posts()] == posted


@pytest.mark.parametrize(
    ("status", "why", "retried"),
    [(403, "Embed Links", False), (404, "no longer exists", False), (503, "failing", True)],
)
async def test_a_broken_channel_holds_up_nobody_and_its_admin_sees_why(
    world, admin, status, why, retried
):
    other = world.elsewhere(admin)
    await admin.slash("escalator-admin", recap_channel=world.channel)
    changes = SettingChanges(recap_channel=other.channel.id)
    await world.services.admin.change(other.actor.guild.id, changes)
    await played(world, TODAY - 1)
    await played(world, TODAY - 1, server=other.actor.guild.id)
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=status)
    await world.run_tasks()
    assert (len(world.posts()), len(world.posts(other.channel))) == (0, 1)
    assert why in (await admin.slash("escalator-admin")).text
    world.clock.advance(minutes=1)
    await world.run_tasks()
    assert len(world.posts()) == retried
    assert ("⚠️" in (await admin.slash("escalator-admin")).text) != retried


async def test_a_channel_that_is_gone_is_not_tried_again_until_another_is_picked(world, admin):
    await admin.slash("escalator-admin", recap_channel=world.channel)
    await played(world, *range(TODAY - 1, TODAY + 2))
    world.env.inject_error("POST", "/channels/*/messages", status=404)
    for _ in range(2):
        await world.run_tasks()
        world.clock.advance(days=1)
    assert world.posts() == []
    await admin.slash("escalator-admin", recap_channel=world.channel)
    await world.run_tasks()
    assert len(world.posts()) == 1


@pytest.mark.parametrize(("status", "posted"), [(502, 0), (429, 1)])
async def test_only_a_post_whose_fate_is_unknown_is_dropped_with_its_nonce(
    world, admin, status, posted
):
    await admin.slash("escalator-admin", recap_channel=world.channel)
    await played(world, TODAY - 1)
    world.env.inject_error("POST", "/channels/*/messages", status=status)
    await world.run_tasks()
    for _ in range(2):
        world.clock.advance(minutes=10)
        await world.restart()
    assert len(world.posts()) == posted
    assert not await world.db.read("SELECT 1 FROM outbox WHERE version > sent")


async def test_the_post_can_go_to_a_thread_and_its_hour_shows_before_it_is_on(world, admin):
    shown = await admin.slash("escalator-admin", recap_hour=7, recap_off=False)
    assert "is **07:00**" in shown.text and "`recap_off` was ignored" in shown.text
    await (await admin.slash()).message.message.create_thread(name="results")
    await admin.slash("escalator-admin", recap_channel=(thread := world.channel.threads[0]))
    await played(world, TODAY - 1)
    await world.run_tasks()
    assert [post.embed["title"][:5] for post in world.posts(thread)] == ["Daily"]


def edits(world):
    return [request.method for request in world.env.http_requests].count("PATCH")


async def after(world, **passing):
    world.clock.advance(**passing)
    await world.restart()
    return world.posts()[0].text if world.posts() else None


@pytest.fixture
async def living(world, admin, alice):
    """Alice's try has brought today's post."""
    await admin.slash("escalator-admin", recap_channel=world.channel)
    await alice.give_up(await alice.slash("escalator-daily"))
    await world.run_tasks()
    return world.posts()[0]


async def test_it_follows_the_day_with_scores_and_streaks(world, living, bob):
    end = await world.win_daily(bob)
    assert f"{end.score}` bob ✓ ⭐ 🔥1" in await after(world, minutes=1)
    assert len(world.posts()) == 1


async def test_it_is_not_edited_while_nothing_changes(world, living):
    await after(world, hours=2)
    assert edits(world) == 0


@pytest.mark.parametrize("by", ["hiding", "deleting"])
async def test_hiding_and_deleting_take_a_name_off_it(world, living, admin, alice, by):
    assert "alice" in await after(world, minutes=1)
    if by == "hiding":
        await admin.slash("escalator-admin", hide=alice.actor)
    else:
        await world.services.erasure.erase(alice.id)
    assert "alice" not in await after(world, minutes=1)


async def test_a_deleted_post_stays_deleted_that_day(world, living, bob):
    await living.message.delete()
    await bob.give_up(await bob.slash("escalator-daily"))
    for _ in range(2):
        assert await after(world, minutes=5) is None


async def test_a_new_channel_brings_no_second_post_that_day(world, living, admin, bob):
    other = world.server.create_text_channel("other")
    await admin.slash("escalator-admin", recap_channel=other, timezone="UTC+1")
    await bob.give_up(await bob.slash("escalator-daily"))
    assert "bob" in await after(world, minutes=5) and world.posts(other) == []


@pytest.mark.parametrize("is_moved", [False, True])
async def test_post_here_leaves_one_post_for_the_day(world, living, admin, is_moved):
    channel = world.server.create_text_channel("other") if is_moved else world.channel
    await world.services.configure(world.server.id, recap_channel=channel.id, post_now=True)
    await after(world, minutes=1)
    (post,) = world.posts(channel)
    assert "alice" in post.text and (post.message.id != living.message.id) == is_moved
    assert len(world.posts()) == (not is_moved)


async def test_yesterdays_unfinished_try_counts_as_it_stands_and_its_player_is_told(
    world, admin, alice
):
    await admin.slash("escalator-admin", recap_channel=world.channel, recap_hour=1)
    line = best_line((await world.daily(TODAY)).deal)
    board = await alice.play(await alice.slash("escalator-daily"), line[:26])
    assert f"`#1  {board.score}` alice" in await after(world, hours=10)
    await after(world, minutes=1)
    end = await alice.play(board, line[26:])
    assert f"`#1  {board.score}` alice\n" in await after(world, minutes=1)
    assert f"with you on **{board.score}**" in end.text and end.score > board.score


async def test_monday_names_the_week_and_the_first_the_month_in_one_post(world, admin, alice, bob):
    await admin.slash("escalator-admin", recap_channel=world.channel)
    await world.services.departures.joined([world.server.id])
    world.clock.now = datetime(2026, 6, 1, 9, tzinfo=UTC)  # a Monday
    for person, day, score in ((alice, 150, 900), (bob, 149, 500), (bob, 130, 500)):
        await add_result(world.db, world.player(person), day, score)
    await add_result(world.db, Player(id=5, name="gone", server=world.server.id), 150, 2000)
    await world.run_tasks()
    (post,) = world.posts()
    assert "of the week**\nalice, with **900**" in post.text
    assert "of the month**\nbob, with **1000**" in post.text and "gone" not in post.text


async def test_its_standings_open_todays_table_even_for_someone_with_a_division(
    world, admin, alice
):
    await add_crowd(world.db, TODAY - 3, range(10, 400, 10), world.server.id)
    await add_result(world.db, world.player(alice), TODAY - 3, 900)
    await world.services.configure(world.server.id, recap_channel=world.channel.id, post_now=True)
    await world.run_tasks()
    assert "division" in (await alice.slash("escalator-leaderboard")).embed["title"]
    assert "Today" in (await alice.press(world.posts()[0], "Standings")).embed["title"]


async def test_standings_on_an_old_post_opens_its_day_while_that_is_kept(world, admin, alice):
    await admin.slash("escalator-admin", recap_channel=world.channel)
    await world.win_daily(alice)
    await world.run_tasks()
    (post,) = world.posts()
    for days_later, title in ((0, "Today"), (1, "Yesterday"), (8, "Standings\n")):
        world.clock.advance(days=days_later)
        await played(world, TODAY + days_later)
        await world.run_tasks()
        shown = await admin.press(post, "Standings")
        assert "Daily #63" in shown.text and title in shown.text and "alice ✓" in shown.text
    await played(world, TODAY + 11)
    world.clock.advance(days=3)
    await world.run_tasks()
    assert "Today\nDaily #75" in (await admin.press(post, "Standings")).text
