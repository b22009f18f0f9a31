"""Recaps, challenges and the admin's settings."""

import pytest

from bot.service.admin import Changes
from bot.service.values import Player
from tests.support.clock import TODAY
from tests.support.lines import NORMAL, NORMAL_BEST, best_line
from tests.support.seeding import add_result


@pytest.fixture
def admin(world):
    return world.person("admin", admin=True)


async def played(world, *days, server=None):
    for day in days:
        await add_result(world.db, Player(server or 1, "ada", server or world.server.id), day, 1500)


async def test_the_recap_is_posted_once_at_the_servers_hour(world, admin):
    await admin.slash(
        "escalator-admin", timezone="tokyo", recap_channel=world.channel, recap_hour=8
    )
    await played(world, TODAY - 1, TODAY)  # it is already midnight in Tokyo
    world.clock.advance(hours=7, minutes=59)
    await world.chores()
    assert world.posts() == []
    world.clock.advance(minutes=1)
    await world.chores()
    await world.restart()
    (recap,) = world.posts()
    assert recap.text.replace("\u200b\n", "").splitlines() == [
        "Recap · Daily #63 · Wed 4 Mar",
        "👑 **1500** ada",
        "🔥 Server streak: **2 days**",
        "**1** of 1 player won.",
    ]
    (request,) = [r for r in world.env.http_requests if r.path.endswith("/messages")]
    assert request.json["allowed_mentions"] == {"parse": []}
    assert (await admin.press(recap, "Play")).live


async def test_after_downtime_there_is_one_recap_and_after_no_play_none(world, admin):
    await admin.slash("escalator-admin", recap_channel=world.channel)
    await played(world, *range(TODAY, TODAY + 4))
    for days in (4, 1):
        world.clock.advance(days=days)
        await world.restart()
        assert [post.embed["title"] for post in world.posts()] == ["Recap · Daily #66 · Sat 7 Mar"]


@pytest.mark.parametrize(
    ("status", "why", "retried"),
    [(403, "Embed Links", False), (404, "no longer exists", False), (503, "failing", True)],
)
async def test_a_broken_channel_holds_up_nobody_and_its_admin_sees_why(
    world, admin, status, why, retried
):
    other = world.elsewhere(admin)
    await admin.slash("escalator-admin", recap_channel=world.channel)
    changes = Changes(recap_channel=other.channel.id)
    await world.env.bot.services.admin.change(other.actor.guild.id, changes)
    await played(world, TODAY - 1)
    await played(world, TODAY - 1, server=other.actor.guild.id)
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=status)
    await world.chores()
    assert (len(world.posts()), len(world.posts(other.channel))) == (0, 1)
    assert why in (await admin.slash("escalator-admin")).text
    await world.chores()
    assert len(world.posts()) == retried
    assert ("⚠️" in (await admin.slash("escalator-admin")).text) != retried


async def test_settings_change_together_or_not_at_all(world, admin, alice):
    refused = await admin.slash("escalator-admin", timezone="Europe/Londn", private_boards=True)
    assert "Did you mean `Europe/London`" in refused.text
    assert "**public** by default" in (await admin.slash("escalator-admin")).text
    assert await admin.suggestions("escalator-admin", "timezone", "lord h") == [
        "Australia/Lord_Howe"
    ]
    assert len(await admin.suggestions("escalator-admin", "timezone", "")) == 25
    shown = await admin.slash("escalator-admin", private_boards=True, hide=alice.actor)
    assert shown.private and "Hidden from standings: alice" in shown.text
    assert (await alice.slash()).private and not (await alice.slash(private=False)).private
    assert "has hidden you" in (await alice.slash("escalator-leaderboard")).text
    await admin.slash("escalator-admin", recap_channel=world.channel)
    shown = await admin.slash("escalator-admin", restore=alice.actor, recap_off=True)
    assert "nobody" in shown.text and "Recap: **off**" in shown.text


async def test_one_challenge_message_gathers_the_scores(world, alice, bob):
    end = await alice.give_up(await alice.slash(deal=str(NORMAL), private=True))
    post = await alice.press(end, "Challenge")
    assert "already" in (await alice.press(end, "Challenge")).text
    assert "your own" in (await alice.press(post, "Play")).text
    await world.restart()
    board = await bob.press(post, "Play")
    assert board.private and board.deal == NORMAL and board.labels[8:] == ["Give up"]
    await bob.play(board, best_line(NORMAL))
    (post,) = world.posts()
    assert post.description.splitlines()[2:] == [f"`1. {NORMAL_BEST}` bob ⭐", "`2.    0` alice"]
    asked = await bob.press(await bob.slash("escalator-settings"), "Delete")
    await bob.press(asked, "Delete")
    assert "bob" not in world.posts()[0].text


@pytest.mark.parametrize(("code", "second_press"), [(10062, "One private try"), (40060, "already")])
async def test_a_challenge_is_withdrawn_only_if_discord_did_not_take_it(
    world, alice, code, second_press
):
    end = await alice.give_up(await alice.slash(private=True))
    world.env.inject_error("POST", "/interactions/*/callback", status=400, code=code)
    await alice.actor.click(end.message, label="Challenge")
    assert second_press in (await alice.press(end, "Challenge")).text


async def test_refresh_shows_scores_where_the_bot_may_not_edit(world, alice, bob):
    post = await alice.press(await alice.give_up(await alice.slash(private=True)), "Challenge")
    world.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    await bob.give_up(await bob.press(post, "Play"))
    assert "bob" not in world.posts()[0].text
    assert "bob" in (await bob.press(post, "Refresh")).text
