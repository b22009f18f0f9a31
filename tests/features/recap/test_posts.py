import pytest

from bot.features.admin.model import Changes
from bot.game.model import Player
from tests.support.clock import TODAY
from tests.support.seeding import add_result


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
    await world.services.admin.change(other.actor.guild.id, changes)
    await played(world, TODAY - 1)
    await played(world, TODAY - 1, server=other.actor.guild.id)
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=status)
    await world.chores()
    assert (len(world.posts()), len(world.posts(other.channel))) == (0, 1)
    assert why in (await admin.slash("escalator-admin")).text
    await world.chores()
    assert len(world.posts()) == retried
    assert ("⚠️" in (await admin.slash("escalator-admin")).text) != retried
