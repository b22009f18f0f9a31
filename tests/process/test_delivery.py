"""Discord's limits and quirks, from the real process. A blocked route stays so for ten minutes."""

import math

import pytest

from bot.features import reminder
from bot.features.server.admin import views as admin_views
from bot.features.server.champion import GRANTS
from bot.platform.database.connect import open_database
from tests.support.backlog import make_posts_due, make_reminders_due
from tests.support.process import stored, until
from tests.support.screen import Screen
from tests.support.stand_in import (
    ADMIN,
    CHANNEL,
    DM_CHANNELS,
    EMBED_LINKS,
    GUILD,
    POSTING,
    SERVER,
    answer,
)

OPEN_DM = "POST /users/@me/channels"
HEALTHY = {"server": 77, "channel": 78}


async def race_with_a_racer(discord, user, **where):
    post = await discord.slash(user, "escalator-race", where, difficulty="shuffle")
    await discord.press(user, post, "Join", **where)
    return post


async def healthy_race_is_edited(discord):
    await race_with_a_racer(discord, 999, **HEALTHY)
    await until(lambda: any(edit.channel == HEALTHY["channel"] for _, edit in discord.edits))


async def test_reminders_behind_a_limit_on_opening_dms_delay_no_race(host, discord, sqlite_path):
    await make_reminders_due(sqlite_path, range(1, 26))
    discord.limit(OPEN_DM, 2, 600)
    await host.run()
    await until(lambda: discord.count(OPEN_DM) == 2)
    await healthy_race_is_edited(discord)
    assert discord.count(OPEN_DM) == 2


async def test_thirty_races_in_a_limited_channel_delay_no_other(host, discord):
    discord.limit("PATCH /channels/", 1, 600)
    await host.run()
    for user in range(1, 31):
        await race_with_a_racer(discord, user)
    await healthy_race_is_edited(discord)
    assert [edit.channel for _, edit in discord.edits] == [CHANNEL, HEALTHY["channel"]]


async def test_a_dm_channel_is_stored_and_never_opened_again(host, discord, sqlite_path):
    await make_reminders_due(sqlite_path, [1])
    await make_reminders_due(sqlite_path, [2], channel=DM_CHANNELS + 2)
    await host.run()
    sql = "SELECT channel FROM reminders WHERE channel IS NOT NULL ORDER BY player"
    channels = await stored(sqlite_path, sql, lambda rows: len(rows) == len(discord.posts) == 2)
    assert channels == [(DM_CHANNELS + 1,), (DM_CHANNELS + 2,)] and discord.count(OPEN_DM) == 1


@pytest.mark.parametrize("error", [(404, 10003), (403, 50001)])
async def test_a_dm_channel_that_has_gone_or_is_anothers_is_opened_anew(
    host, discord, sqlite_path, error
):
    await make_reminders_due(sqlite_path, [1], channel=5)
    discord.fail("POST /channels/5/", *error, times=math.inf)
    await host.run()
    await until(lambda: discord.posts)
    assert discord.posts[0]["channel"] == DM_CHANNELS + 1


@pytest.mark.parametrize("status", [400, 403])
async def test_opening_dms_too_fast_pauses_them_and_stops_no_reminder(
    host, discord, sqlite_path, status
):
    await make_reminders_due(sqlite_path, range(1, 6))
    discord.fail(OPEN_DM, status, 40003, times=math.inf)
    await host.run()
    await stored(sqlite_path, "SELECT 1 FROM outbox WHERE failures > 0", bool)
    await healthy_race_is_edited(discord)
    assert await stored(sqlite_path, "SELECT DISTINCT stopped FROM reminders") == [(None,)]
    sql = "SELECT COUNT(*), SUM(failures) FROM outbox WHERE topic = 'reminder' AND version > sent"
    assert await stored(sqlite_path, sql) == [(5, 1)]


@pytest.mark.parametrize(
    ("status", "code", "says"),
    [
        (403, 50007, "Allow DMs"),
        (403, 50278, "in a server together"),
        (400, 40003, "not taken the first DM yet"),
        (403, 40002, "not taken the first DM yet"),
    ],
)
async def test_a_first_dm_that_fails_is_explained_at_once(host, discord, status, code, says):
    discord.fail("POST /channels/", status, code)
    await host.run()
    screen = await discord.press(1, await discord.slash(1, "escalator-settings"), "Reminder")
    answer = await discord.press(1, screen, custom_id=reminder.CHOOSE_HOUR(), values=["9"])
    assert says in answer.text and ("Allow DMs" in answer.text) == (code == 50007)


async def test_without_embed_links_a_race_is_kept_live_by_its_token(host, discord):
    discord.app_permissions = POSTING & ~EMBED_LINKS
    await host.run()
    post = await race_with_a_racer(discord, 1)
    await until(lambda: discord.filled_in)
    assert "Refresh" in post.labels and not discord.count("PATCH /channels/")


async def test_a_race_notices_at_the_next_join_that_embed_links_was_taken(host, discord):
    await host.run()
    post = await discord.slash(1, "escalator-race")
    discord.app_permissions = POSTING & ~EMBED_LINKS
    await discord.press(1, post, "Join")
    await until(lambda: discord.filled_in)
    assert not discord.count("PATCH /channels/")


async def test_without_embed_links_a_challenge_is_left_to_its_refresh_button(
    host, discord, sqlite_path
):
    discord.app_permissions = POSTING & ~EMBED_LINKS
    await host.run()
    screen = await discord.slash(1)
    for label in ("Give up", "Give up", "Challenge", "Post"):
        screen = await discord.press(1, screen, label)
    sql = "SELECT channel FROM challenges WHERE message IS NOT NULL"
    assert await stored(sqlite_path, sql, bool) == [(None,)]


@pytest.mark.parametrize(("granted", "warned"), [(POSTING, False), (POSTING & ~EMBED_LINKS, True)])
async def test_an_admin_is_warned_from_the_picked_channels_own_rights(
    host, discord, granted, warned
):
    await host.run()
    picked = {"id": "5", "name": "news", "type": 0, "position": 0, "permissions": "0"}
    data = {"id": "1", "name": "escalator-admin", "type": 1}
    data["options"] = [{"name": "recap_channel", "type": 7, "value": "5"}]
    data["resolved"] = {"channels": {"5": picked | {"app_permissions": str(granted)}}}
    shown = await answer(await discord.send(ADMIN, 2, data))
    assert "<#5>" in shown.text and ("Embed Links" in shown.text) == warned


async def test_hidden_channels_with_only_the_promised_fields_are_accepted(host, discord):
    def hidden(kind):
        return {"id": str(100 + kind), "type": kind, "position": 1, "parent_id": None}

    kinds = (0, 2, 4, 5, 13, 15, 16)
    discord.guilds = [GUILD | {"channels": [*GUILD["channels"], *map(hidden, kinds)]}]
    bot = await host.run()
    for event in ("CHANNEL_CREATE", "CHANNEL_UPDATE", "CHANNEL_DELETE"):
        await discord.event(event, hidden(2) | {"guild_id": str(SERVER)})
    assert (await discord.slash(1)).live
    await bot.logged("in 1 server(s)")
    assert len(discord.logins) == 1


async def test_a_server_that_removed_the_bot_while_it_was_down_is_noticed(
    host, discord, sqlite_path
):
    staying = GUILD | {"id": str(2 * SERVER), "channels": []}
    discord.guilds = [GUILD, staying]
    bot = await host.run()
    await discord.slash(1, "escalator-daily", {"server": 1234, "installed": False})
    await stored(sqlite_path, "SELECT 1 FROM joined_servers", bool)
    await bot.stop()
    discord.guilds = [staying]
    await host.run()
    assert await stored(sqlite_path, "SELECT server FROM departures", bool) == [(SERVER,)]


async def test_a_rate_limit_is_logged_without_ids(host, discord, sqlite_path):
    await make_posts_due(sqlite_path, [CHANNEL])
    discord.fail("GET /guilds/|POST /channels/", 429, times=2)
    bot = await host.run()
    await until(lambda: discord.posts)
    assert "/channels/[id]/messages" in bot.log and str(CHANNEL) not in bot.log


async def test_late_suggestions_are_logged_without_who_asked(host, discord):
    bot = await host.run()
    discord.fail("POST /interactions/", 404, 10062)
    option = {"name": "timezone", "type": 3, "value": "Ber", "focused": True}
    await discord.send(
        4242, 4, {"id": "1", "name": "escalator-admin", "type": 1, "options": [option]}
    )
    await bot.logged("it came too late")
    assert "4242" not in bot.lines("too late")[0] and str(SERVER) not in bot.log


async def test_the_role_is_taken_from_a_champion_who_presses_delete(host, discord, sqlite_path):
    async with open_database(str(sqlite_path)) as db:
        await GRANTS.insert(db, server=SERVER, player=1, role=5, given_for=None)
    await host.run()
    question = await discord.press(1, await discord.slash(1, "escalator-settings"), "Delete")
    await discord.press(1, question, "Delete")
    await until(lambda: f"DELETE /guilds/{SERVER}/members/1/roles/5" in discord.requests)


async def test_a_reply_that_is_refused_for_an_emoji_is_sent_again_without(host, discord):
    await (await host.run()).logged("emoji are complete")
    board = await discord.slash(1, deal="650")
    assert any(control.get("emoji") for control in board.controls)
    discord.fail("POST /interactions/", 400, 50035)
    board = await discord.press(1, board, "Draw")
    assert board.live and not any(control.get("emoji") for control in board.controls)


async def test_a_post_that_failed_after_it_was_taken_stays_in_doubt(host, discord, sqlite_path):
    await make_posts_due(sqlite_path, [CHANNEL])
    discord.fail("POST /channels/", 502, taken=True)
    discord.fail("POST /channels/", 503, times=math.inf)  # which discord.py meets as it retries
    await host.run()
    sql = "SELECT doubt_since IS NOT NULL FROM outbox WHERE failures > 0"
    assert await stored(sqlite_path, sql, bool) == [(1,)]


async def test_post_here_says_what_it_did(host, discord):
    async def post_here():
        button = admin_views.SKIP_ZONE()
        return (await discord.press(ADMIN, Screen(discord.message({})), custom_id=button)).text

    await (await host.run()).logged("Ready as")
    discord.fail("POST /channels/", 403, 50013)
    assert "needs View Channel" in (failed := await post_here()) and "All set" not in failed
    assert "has been posted here" in await post_here()
    await stored(host.database, "SELECT 1 FROM outbox", lambda rows: not rows)
    assert f"already: https://discord.com/channels/{SERVER}/{CHANNEL}/" in await post_here()
