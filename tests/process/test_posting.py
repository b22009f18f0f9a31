"""Posts and edits, from the real process."""

import asyncio
import math
from itertools import pairwise

import pytest

from bot.features.server.admin import views as admin_views
from bot.features.server.admin.model import Setting
from bot.features.server.daily_post import store as post_store
from bot.features.server.daily_post.model import PostSchedule
from bot.platform.database.connect import open_database
from tests.support.backlog import make_posts_due
from tests.support.process import stored, until
from tests.support.screen import Screen
from tests.support.stand_in import ADMIN, CHANNEL, GUILD, SERVER


def channels(discord):
    return sorted(post["channel"] for post in discord.posts)


async def give_up(discord, user, board, **where):
    question = await discord.press(user, board, "Give up", **where)
    return await discord.press(user, question, "Give up", **where)


@pytest.mark.long
@pytest.mark.parametrize("ending", ["stop", "kill"])
async def test_daily_posts_outlast_an_outage_and_a_restart_and_none_is_doubled(
    host, discord, sqlite_path, ending
):
    await make_posts_due(sqlite_path, range(1, 41))
    discord.fail("POST /channels/[1-9]/", 502, times=math.inf, taken=True)
    discord.fail("POST /channels/", 502, times=math.inf)
    bot = await host.run()
    await until(lambda: len(discord.sent_at) > 25)
    await getattr(bot, ending)()
    assert 0 < len(discord.posts) < 10
    discord.faults.clear()
    await host.run()
    await until(lambda: discord.count("POST /channels/") == 40)
    assert channels(discord) == [*range(1, 41)]


async def test_two_processes_share_one_pace(host, discord, postgres_url):
    await make_posts_due(postgres_url, range(1, 151))
    for shard in (0, 1):
        await host.spawn("run", database=postgres_url, shard_count=2, shard_ids=shard)
    await until(lambda: len(discord.posts) == 150)
    assert channels(discord) == [*range(1, 151)] and len(discord.sent_at) == 150
    assert discord.sent_at[-1] - discord.sent_at[0] > 3


@pytest.mark.long
async def test_posting_goes_on_after_a_global_rate_limit(host, discord, sqlite_path):
    await make_posts_due(sqlite_path, range(1, 4))
    # Longer than a lease, which must be kept meanwhile.
    discord.fail("POST /channels/", 429, retry_after=11, **{"global": True})
    await host.run()
    await until(lambda: discord.sent_at)
    assert (await discord.slash(1)).live
    await until(lambda: len(discord.posts) == 3)
    assert len(discord.sent_at) == 4


async def test_a_crowd_of_finishers_makes_few_edits_and_the_last_is_right(host, discord):
    await host.run()
    discord.edit_delay = 0.25
    end = await give_up(discord, 1, await discord.slash(1))
    await discord.press(1, await discord.press(1, end, "Challenge"), "Post")
    ((message,),) = await stored(host.database, "SELECT message FROM challenges", lambda r: r[0][0])
    post = Screen(discord.message(discord.followups[0] | {"id": str(message)}))

    async def finish(user):
        await asyncio.sleep(user / 20)
        await give_up(discord, user, await discord.press(user, post, "Play"))

    await asyncio.gather(*map(finish, range(2, 62)))
    await until(lambda: discord.edits and "and 46 more" in discord.edits[-1][1].text)
    gaps = [later - earlier for (earlier, _), (later, _) in pairwise(discord.edits)]
    assert gaps and min(gaps) >= 2


@pytest.mark.parametrize("buttons", [["Share"], ["Challenge", "Post"]])
async def test_a_post_that_discord_made_private_is_not_used_up(host, discord, buttons):
    await host.run()
    where, command = {"installed": False}, "escalator-daily" if "Share" in buttons else "escalator"
    screen = await give_up(discord, 1, await discord.slash(1, command, where), **where)
    for label in buttons[:-1]:
        screen = await discord.press(1, screen, label, **where)
    discord.force_private = True
    await discord.press(1, screen, buttons[-1], **where)
    await until(lambda: "Use External Apps" in str(discord.followups))
    discord.force_private = False
    discord.followups.clear()
    post = await discord.press(1, screen, buttons[-1], **where)
    if "Post" in buttons:  # the press closes its question, and the post follows
        await until(lambda: discord.followups)
        post = Screen(discord.followups[0])
    assert post.embed and not post.private


async def test_an_admin_is_told_when_only_the_commands_were_added(host, discord, sqlite_path):
    async with open_database(str(sqlite_path)) as db:
        for server in (SERVER, 1234):
            await post_store.save(db, PostSchedule(server=server, channel=CHANNEL))
    await host.run()
    assert "⚠️" not in (await discord.slash(ADMIN, "escalator-admin")).text
    shown = await discord.slash(ADMIN, "escalator-admin", {"server": 1234})
    assert "only the commands" in shown.text and "scope=bot" in shown.text


async def test_only_a_removal_starts_the_count_and_any_sign_of_life_ends_it(
    host, discord, sqlite_path
):
    await host.run()

    async def away(expected):
        async with open_database(str(sqlite_path), migrate=False) as db, asyncio.timeout(30):
            while bool(await db.read("SELECT 1 FROM departures")) != expected:
                await asyncio.sleep(0.02)

    await discord.event("GUILD_DELETE", {"id": str(SERVER), "unavailable": True})
    await discord.slash(1, where={"server": None})
    async with open_database(str(sqlite_path), migrate=False) as db:
        assert not await db.read("SELECT 1 FROM departures")
    for sign in (lambda: discord.event("GUILD_CREATE", GUILD), lambda: discord.slash(1)):
        await discord.event("GUILD_DELETE", {"id": str(SERVER)})
        await away(True)
        await sign()
        await away(False)


async def test_ticking_user_installs_after_the_fallback_registers_them(host, discord):
    discord.application = {}
    for refused, types, syncs in ((True, [0], 2), (True, [0], 3), (False, [0, 1], 4)):
        discord.refuse_user_installs = refused
        await (await host.run()).stop()
        (play,) = [command for command in discord.commands if command["name"] == "escalator"]
        assert (play["integration_types"], discord.count("PUT .*commands")) == (types, syncs)
    texts = [
        o for c in discord.commands for o in c["options"] if o["type"] == 3 and "choices" not in o
    ]
    assert texts and all(option["max_length"] == 100 for option in texts)


async def test_a_panel_that_is_turned_off_and_on_is_a_new_post(host, discord):
    await host.run()
    settings = await discord.slash(ADMIN, "escalator-admin")
    for posts in (1, 2):
        pick = admin_views.PICK(Setting.PANEL)
        await discord.press(ADMIN, settings, custom_id=pick, values=[str(CHANNEL)])
        await stored(host.database, "SELECT 1 FROM panels WHERE message > 0", bool)
        assert len(discord.posts) == posts
        await discord.press(ADMIN, settings, custom_id=admin_views.TURN_OFF(Setting.PANEL))
