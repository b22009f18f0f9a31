"""What each release stored and posted must work in every later version."""

from hashlib import sha256

import pytest

from bot.platform.database import schema
from tests.support.released import RELEASES, released_buttons, released_database
from tests.support.screen import Screen
from tests.support.stand_in import SERVER

RELEASED_MIGRATIONS = [
    "6928e39567cc27a153f9871bda655788a47297611de073eeaea4995178923f30",
    "280a1d40c15c8d5cfb371352ec2778909b723a1be45f2fe938edd1d0a5e77dd4",
    "8dec7a0acdde92ca56917e0df77e4b687e3b75ac71540eb37ebc37851816acce",
    "aaa7ae44812ac380142f32f73eec8e209133ee58904f92a321bdabf6c191e168",
    "e199386d44e9a2dd4068d04fa414decccc3b5f095611ee9aae3893a816214f18",
    "578b813f98989abf67df8d93a5f4dfc5f7f999283bc36ca5bb5da79218ed3d05",
    "d6180266a7456974b499cf04b9d7d490f47c10d9a54d5d3c978279690af8ef56",
    "67e3d614d89f6d82a4aa069972a245aab7692e649642e0da20f5ba561608ac0b",
    "02b63e7ef979c30e8cedae5c7538c3c682fefe39a1f8432544595e30d863f2f0",
    "0888ec985a254a3666ad9ae35c26bb7dc4aaccf5be1c2f695be219054dd82dae",
    "1c5255aa2459372ab4cac3f6fb03db5f980a925ebe47bc2b46fea1f61b11487e",
    "833b857d68908ce86352205396be60cbec267cd8ae93b93721d2004d771b4603",
    "2ccd005dcd0fc18d62fb3ad7da1c30d37085f3079b075d5b47e885b980548092",
    "5ac076906f7b5eceb534622cc98350634eb437191c59e56bb4cc008a7bc9b451",
    "58ff5bc6d07cc7e6cffdd5e7c8d343f3426e81c464ed4d609e10b00295e57221",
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
