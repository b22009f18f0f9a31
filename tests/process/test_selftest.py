import math
import re

import pytest

from bot.cli.selftest import read_channel_id
from bot.errors import SetupError
from tests.support.stand_in import APPLICATION, CHANNEL, EMBED_LINKS, GUILD, POSTING, SERVER

ATTACH_FILES = 1 << 15


def grant(discord, permissions):
    discord.app_permissions = permissions
    discord.guilds = [GUILD | {"roles": [GUILD["roles"][0] | {"permissions": str(permissions)}]}]


def fixes(output):
    return re.findall(r"(?m)^FIX +([^:]+):", output)


async def test_it_tries_every_style_cleans_up_and_names_nobody(host, discord, sqlite_path):
    grant(discord, POSTING | ATTACH_FILES)
    await (bot := await host.run()).logged("emoji are complete")
    await bot.stop()
    before = sqlite_path.read_bytes()
    status, output = await host.finish("selftest", "--channel", CHANNEL)
    assert (status, fixes(output)) == (0, []), output
    assert len(discord.edits) == 5 and "<:" in discord.edits[0][1].text
    assert len(discord.posts) == discord.count("DELETE /channels/") == 6
    assert not re.search(f"{CHANNEL}|{SERVER}|{APPLICATION}|Home|games|{host.folder}", output)
    assert sqlite_path.read_bytes() == before


async def test_it_sees_through_an_edit_that_discord_ignores(host, discord):
    grant(discord, POSTING & ~EMBED_LINKS)
    status, output = await host.finish("selftest", "--channel", CHANNEL)
    assert status == 1 and "lacks Embed Links there" in output
    assert "text board: Discord took it, but shows something else" in output
    assert len(discord.posts) == discord.count("DELETE /channels/") == 4


async def test_it_says_when_it_could_not_clean_up(host, discord):
    discord.fail("DELETE /channels/", 403, 50013, times=math.inf)
    status, output = await host.finish("selftest", "--channel", CHANNEL)
    assert status == 1 and "Delete the remaining test messages by hand" in output


async def test_an_unknown_channel_gets_no_post(host, discord):
    status, output = await host.finish("selftest", "--channel", 5)
    assert (status, fixes(output), discord.posts) == (1, ["channel"], [])


@pytest.mark.parametrize(
    "typed",
    [
        "42",
        " 42\n",
        "<#42>",
        "https://discord.com/channels/7/42",
        "https://discord.com/channels/7/42/9",
    ],
)
def test_a_channel_is_read_as_people_copy_it(typed):
    assert read_channel_id(typed) == 42


def test_a_channels_name_is_refused():
    with pytest.raises(SetupError, match="id or link"):
        read_channel_id("#games")
