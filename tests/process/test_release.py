"""What each release stored and posted must work in every later version."""

from hashlib import sha256

import pytest

from bot.platform.database import schema
from tests.support.released import RELEASES, released_buttons, released_database
from tests.support.screen import Screen
from tests.support.stand_in import SERVER

RELEASED_MIGRATIONS = [
    "6928e39567cc27a153f9871bda655788a47297611de073eeaea4995178923f30",
]


def test_released_migrations_are_never_edited():
    digests = [sha256(script.encode()).hexdigest() for script in schema.migrations()]
    assert digests[: len(RELEASED_MIGRATIONS)] == RELEASED_MIGRATIONS


async def press_every_released_button(discord, release):
    message = Screen(discord.message({}))
    for button in released_buttons(release):
        press = {"custom_id": button["custom_id"], "values": button.get("values")}
        server = button.get("server", SERVER)
        answer = await discord.press(button["user"], message, server=server, **press)
        assert button["expect"] in answer.text, button
        if button["label"].startswith("Export"):
            assert discord.filled_in[-1]["attachments"][0]["filename"] == "escalator-data.json"


@pytest.mark.parametrize("release", RELEASES)
async def test_its_buttons_still_work(host, discord, tmp_path, release):
    await host.run(database=released_database(tmp_path, release))
    await press_every_released_button(discord, release)


@pytest.mark.parametrize("release", RELEASES)
async def test_its_buttons_work_after_copy_database(host, discord, tmp_path, postgres_url, release):
    copying = ("copy-database", released_database(tmp_path, release), postgres_url)
    status, output = await host.finish(*copying)
    assert status == 0 and "Copied and verified" in output and "100%" in output
    status, output = await host.finish(*copying)
    assert status == 78 and "already holds data" in output
    await host.run(database=postgres_url)
    await press_every_released_button(discord, release)
