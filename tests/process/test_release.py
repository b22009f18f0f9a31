"""What each release stored, and what was still in play, works in every later version."""

import time
from hashlib import sha256
from zlib import crc32

import pytest

from bot.engine.rules import DRAW
from bot.platform.database import schema
from tests.support.process import stored
from tests.support.released import RELEASES, released_database
from tests.support.screen import Screen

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
    "f3669149f118635f793698fd6464921294333f20d2ccabecb47308de2e72cef2",
    "39fb9bfeec4b956e0b1e17558cd78e57479e5f8e5feca64a0435c03f018b8767",
    "0c9e055647dbfb85c1f78f37d321b81bc407c21b980e1eec98333acf15b926a2",
    "481a728d9a89e07eb9afb99fcbc8cd4019e1ee8713a6278485ec69b4aa860405",
    "050827a21608f0a2136ae67262fe9c794fe9d4367a778fb480ed965eaec252f6",
    "d668fbad02f7c4601fd8ea3534f46c0d4125cd51a4b72b874c4b9a350cd49f6a",
    "9e0a76ca8c0e8f3e12a45ecaeceb3916728eb207a72b4b62a9bc116fed31f07f",
]


def test_released_migrations_are_never_edited():
    digests = [sha256(script.encode()).hexdigest() for script in schema.migrations()]
    assert digests[: len(RELEASED_MIGRATIONS)] == RELEASED_MIGRATIONS


def custom_id(action, *numbers):
    """As the releases wrote it."""
    body = ":".join(["e", action, *map(str, numbers)])
    return f"{body}:{crc32(body.encode()):08x}"


async def press_what_is_in_play(host, release, database):
    discord = host.discord
    ((last_seen,),) = await stored(database, "SELECT MAX(dealt_at) FROM games")
    discord.ahead = last_seen + 1 - time.time()
    await host.run(database=database)

    async def press(user, *button):
        message = Screen(discord.message({}))
        return await discord.press(user, message, custom_id=custom_id(*button))

    sql = """SELECT player, id, revision, moves FROM games
        WHERE outcome IS NULL AND kind = 'practice' AND moves = '7' ORDER BY id"""
    (player, game, revision, _), *_ = await stored(database, sql)
    assert (await press(player, "move", game, revision, DRAW)).stock <= 21
    (challenge,), *_ = await stored(database, "SELECT id FROM challenges ORDER BY id")
    assert "Challenge" in (board := await press(1, "accept", challenge)).text and board.live
    assert "ranked" in (await press(1, "daily")).text
    assert "Standings" in (await press(1, "standings")).text
    assert "Clear the pyramid" in (await press(1, "help")).text
    assert "Puzzle #" in (await press(1, "puzzle")).text
    if release != "1.0":
        (race,), *_ = await stored(
            database, "SELECT id FROM races WHERE ended = 0 ORDER BY id DESC"
        )
        assert "Race" in (board := await press(1, "join", race)).text and board.live
    assert "/escalator" in (await press(player, "dare", game, revision)).text


@pytest.mark.parametrize("release", RELEASES)
async def test_what_was_in_play_still_works(host, tmp_path, release):
    await press_what_is_in_play(host, release, released_database(tmp_path, release))


@pytest.mark.parametrize("release", RELEASES)
async def test_it_works_after_copy_database_too(host, tmp_path, postgres_url, release):
    copying = ("copy-database", released_database(tmp_path, release), postgres_url)
    status, output = await host.finish(*copying)
    assert status == 0 and "Copied and verified" in output and "100%" in output
    status, output = await host.finish(*copying)
    assert status == 78 and "already holds data" in output
    await press_what_is_in_play(host, release, postgres_url)
