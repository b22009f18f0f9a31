"""Being added to a server, which simcord cannot model, and presses that it cannot make."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from bot.features.daily import views as daily_buttons
from bot.features.server.admin import views as admin_views
from bot.platform.discord.custom_ids import Action
from tests.support.process import stored, until
from tests.support.screen import Screen
from tests.support.stand_in import ADMIN, CHANNEL, GUILD, answer


def joined(server, minutes_ago, permissions=19456, **more):
    when = datetime.now(UTC) - timedelta(minutes=minutes_ago)
    channel = GUILD["channels"][0] | {"id": str(server + 1)}
    everyone = {"id": str(server), "name": "@everyone", "permissions": str(permissions)}
    about = {"id": str(server), "channels": [channel], "roles": [everyone]}
    return (
        GUILD | about | {"joined_at": when.isoformat(), "system_channel_id": channel["id"]} | more
    )


async def test_only_a_new_server_that_lets_the_bot_post_is_welcomed_and_only_once(host, discord):
    discord.guilds = [joined(10, 9), joined(20, 11), joined(30, 0, 1024)]
    discord.guilds.append(joined(40, 0, system_channel_id=None))
    bot = await host.run()
    await stored(host.database, "SELECT 1 FROM outbox WHERE sent = 0", lambda _: discord.posts)
    await bot.stop()
    await host.run()
    await discord.event("GUILD_CREATE", joined(50, 0))
    await until(lambda: len(discord.posts) > 1)
    assert [post["channel"] for post in discord.posts] == [11, 51]
    assert Screen(discord.posts[0]).labels == ["Play today's daily", "Learn", "Set up"]


@pytest.mark.parametrize(
    ("where", "says"), [({}, "e:setup"), ({"server": 1234, "installed": False}, "scope=bot")]
)
async def test_the_first_manager_to_play_is_offered_set_up_once(host, discord, where, says):
    bot = await host.run()
    for user in (1, ADMIN, ADMIN):
        await discord.slash(user, where=where)
    await until(lambda: discord.followups)
    await bot.stop()
    (offer,) = discord.followups
    assert says in str(offer) and offer["flags"] & 64


async def test_every_admin_button_checks_manage_server_again(host, discord):
    await host.run()
    message = Screen(discord.message({}))
    for action in vars(admin_views).values():
        if isinstance(action, Action):
            custom_id = action(*[1] * len(action.numbers))
            reply = await discord.press(1, message, custom_id=custom_id, values=[str(CHANNEL)])
            assert "Manage Server" in reply.text, action.name


async def test_a_doubled_tap_on_a_public_post_never_turns_it_into_a_board(host, discord):
    await host.run()
    post = Screen(discord.message({}))
    for user in range(1, 9):
        board = await discord.slash(user, "escalator-daily")
        while board.moves != [7]:
            board = await discord.press(user, board, board.moves[0])
        await discord.press(user, await discord.slash(user, "escalator-settings"), "Turn Auto")
        taps = [await discord.tap(user, post, custom_id=daily_buttons.DAILY()) for _ in range(2)]
        for reply in await asyncio.gather(*map(answer, taps)):
            assert reply.private and not reply.payload["edited"]
