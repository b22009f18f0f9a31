"""A database, or a token, that is used in more than one place."""

import asyncio
import re
import shutil
from pathlib import Path

import pytest

from tests.support.process import stored, until
from tests.support.screen import Screen
from tests.support.stand_in import APPLICATION

DATABASE_ID = "SELECT value FROM facts WHERE name = 'database id'"
THEIRS = {"id": "7", "name": "ban", "type": 1, "description": "Ban", "integration_types": [0]}


async def delete_data(discord, user):
    question = await discord.press(user, await discord.slash(user, "escalator-settings"), "Delete")
    await discord.press(user, question, "Delete")


async def test_another_programs_commands_are_kept_unanswered_and_named(host, discord):
    await (await host.run()).stop()
    discord.commands = [THEIRS, THEIRS | {"name": "escalator-old"}]
    await host.run()
    names = {command["name"] for command in discord.commands}
    assert {"ban", "escalator"} <= names and "escalator-old" not in names
    unanswered = [
        await discord.send(1, 2, {"id": "7", "name": "ban", "type": 1}),
        await discord.tap(1, Screen(discord.message({})), custom_id="ban:1"),
    ]
    assert (await discord.slash(1)).live
    await asyncio.sleep(0.1)
    assert not any(answer.done() for answer in unanswered)
    assert re.search("note +commands: Another program.*: ban", (await host.finish("doctor"))[1])


async def test_a_test_copy_under_another_token_leaves_the_real_bot_alone(host, discord, tmp_path):
    bot = await host.run()
    await discord.slash(1)
    await bot.stop()
    await host.finish("backup", "backups/escalator-by-hand.db")
    await host.finish("restore", "backups/escalator-by-hand.db", database="test.db")
    discord.application["id"] = str(APPLICATION + 1)
    copy = await host.run(database="test.db")
    await delete_data(discord, 1)
    await copy.logged("Backed up")
    await copy.stop()
    real_id = await stored(host.database, DATABASE_ID)
    assert await stored(tmp_path / "test.db", DATABASE_ID) != real_id
    assert len([*tmp_path.glob("backups/*.journal")]) == 2
    await host.run()  # in its old place, even under that token
    assert await stored(host.database, "SELECT player FROM games") == [(1,)]
    assert await stored(host.database, DATABASE_ID) == real_id


async def test_a_database_that_moves_with_its_token_keeps_its_id(host, tmp_path):
    await (await host.run()).stop()
    real_id = await stored(host.database, DATABASE_ID)
    await host.finish("restore", host.database, database="moved.db")
    await host.run(database="moved.db")
    assert await stored(tmp_path / "moved.db", DATABASE_ID) == real_id


@pytest.mark.posix
async def test_a_file_that_is_replaced_under_the_bot_loses_no_game(host, discord, tmp_path):
    shutil.copy(host.database, synced := tmp_path / "synced")
    bot = await host.run()
    await discord.slash(1)
    synced.replace(host.database)
    await discord.send(2, 2, {"id": "1", "name": "escalator", "type": 1})
    assert await bot.exited() == 78 and "syncing program" in bot.log
    assert await stored(host.database, "PRAGMA integrity_check") == [("ok",)]
    assert (await host.finish("restore", re.search(r"restore (\S+\.db)", bot.log)[1]))[0] == 0
    assert await stored(host.database, "SELECT player FROM games") == [(1,)]


async def test_the_sqlite_file_is_refused_once_a_bot_has_run_on_its_copy(host, postgres_url):
    await (await host.run()).stop()
    assert (await host.finish("copy-database", host.database, postgres_url))[0] == 0
    await (await host.run()).stop()
    bot = await host.run(database=postgres_url)
    await until(Path(f"{host.database}.moved").exists)
    await bot.stop()
    code, output = await host.finish("run")
    assert code == 78 and "To come back to SQLite" in output
    assert "takes no backups" in (await host.finish("status", database=postgres_url))[1]
    await host.finish("backup", "back.db", database=postgres_url)
    assert (await host.finish("restore", "back.db"))[0] == 0
    await host.run()
