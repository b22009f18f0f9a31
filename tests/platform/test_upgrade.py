"""Format 1, as release 1.0 wrote it, opens whole on both databases."""

import sqlite3
from contextlib import closing

import pytest

from bot.cli.assembly import tables
from bot.features.daily.model import REPLAY
from bot.features.recap import store as recaps
from bot.features.recap.model import Problem
from bot.game.store import games
from bot.platform.database import schema, transfer
from bot.platform.database.connect import open_database
from tests.support.released import contents, released_database
from tests.support.services import KINDS

# Where a table's old columns are now, if they moved.
MOVED = {
    "servers": """SELECT server, zone, private_boards, channel, hour, last_day, problem
        FROM servers JOIN recaps USING (server)"""
}
PROBLEMS = {
    "permission is missing: the bot needs View Channel, Send Messages and Embed Links in that "
    "channel.": Problem.FORBIDDEN,
    "its channel no longer exists. Pick another `recap_channel`.": Problem.GONE,
    "Discord was failing.": Problem.FAILING,
    "Discord refused it in that channel.": Problem.REFUSED,
}


@pytest.fixture
async def format_1(location, tmp_path):
    async with (
        open_database(str(released_database(tmp_path)), migrate=False) as released,
        open_database(location, up_to=1) as db,
    ):
        await transfer.copy(released, db, tables())
        yield db


async def test_every_released_row_is_kept(format_1, location, tmp_path):
    async with open_database(location) as db:
        with closing(sqlite3.connect(tmp_path / "released.db")) as old:
            for (table,) in old.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
                rows = old.execute(f"SELECT * FROM {table}")
                columns = ", ".join(column[0] for column in rows.description)
                now = await db.read(MOVED.get(table, f"SELECT {columns} FROM {table}"))
                assert set() < set(rows) <= set(map(tuple, now))


async def test_a_dailys_replay_stays_sealed_and_a_recaps_problem_is_kept(format_1, location):
    ((game,),) = await format_1.read("SELECT MIN(id) FROM games WHERE kind = 'practice'")
    await format_1.write("UPDATE games SET day = 63 WHERE id = $1", game)
    for server, prose in enumerate(PROBLEMS):
        await format_1.write(
            "INSERT INTO servers VALUES ($1, 'UTC', 0, 5, 7, 62, $2)", server, prose
        )
    async with open_database(location) as db:
        assert (await games.load(db, KINDS, game)).kind is REPLAY
        for server, problem in enumerate(PROBLEMS.values()):
            assert await recaps.load(db, server) == (server, 5, 7, 62, problem, -1)


async def test_a_backup_before_the_upgrade_is_whole_and_changes_nothing(
    format_1, location, tmp_path
):
    await transfer.back_up(format_1, tables(), tmp_path / "before.db")
    assert await schema.readable_version(format_1, schema.migrations()) == 1
    async with open_database(str(tmp_path / "before.db")) as copy, open_database(location) as db:
        assert await contents(copy) == await contents(db)
