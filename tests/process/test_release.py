"""What release 1.0 stored and posted must work in every later version."""

import sqlite3
from contextlib import closing
from hashlib import sha256

from bot.store import schema
from bot.store.connect import open_database
from tests.support.process import until
from tests.support.released import RELEASE, released_buttons, released_database
from tests.support.screen import Screen

RELEASED_MIGRATIONS = ["6928e39567cc27a153f9871bda655788a47297611de073eeaea4995178923f30"]


def test_released_migrations_are_never_edited():
    digests = [sha256(script.encode()).hexdigest() for script in schema.migrations()]
    assert digests[: len(RELEASED_MIGRATIONS)] == RELEASED_MIGRATIONS


async def test_the_database_opens_whole(tmp_path):
    uri = f"{(RELEASE / 'database.sqlite').as_uri()}?immutable=1"
    async with open_database(str(released_database(tmp_path))) as db:
        with closing(sqlite3.connect(uri, uri=True)) as old:
            for (table,) in old.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
                rows = old.execute(f"SELECT * FROM {table}")
                columns = ", ".join(column[0] for column in rows.description)
                assert set() < set(rows) <= set(await db.read(f"SELECT {columns} FROM {table}"))


async def press_every_released_button(discord):
    message = Screen(discord.message({}))
    for button in released_buttons():
        press = {"custom_id": button["custom_id"], "values": button.get("values")}
        answer = await discord.press(button["user"], message, **press)
        if button["label"].startswith("Export"):
            await until(lambda: discord.followups)
            assert discord.followups[0]["attachments"][0]["filename"] == "escalator-data.json"
        else:
            assert button["expect"] in answer.text, button


async def test_its_buttons_still_work(host, discord, tmp_path):
    await host.run(database=released_database(tmp_path))
    await press_every_released_button(discord)


async def test_its_buttons_work_after_copy_database(host, discord, tmp_path, postgres_url):
    copying = ("copy-database", released_database(tmp_path), postgres_url)
    status, output = await host.finish(*copying)
    assert status == 0 and "Copied and verified" in output and "100%" in output
    status, output = await host.finish(*copying)
    assert status == 78 and "already holds data" in output
    await host.run(database=postgres_url)
    await press_every_released_button(discord)
