import os
import shutil
import sqlite3
import sys
from contextlib import closing
from itertools import count, groupby
from pathlib import Path, PureWindowsPath

import pytest

from bot.errors import SetupError
from bot.platform import installation
from bot.platform.clock import unix_seconds
from bot.platform.database import instance_lock, sqlite_files, transfer
from bot.platform.database.connect import open_database
from bot.platform.database.restore import delete_replaced, finish, staging
from bot.platform.installation import Period
from tests.support.forking import PROCESSES
from tests.support.released import RELEASES, released_database


def restore(source, database, now):
    with staging(source, database) as staged:
        return finish(staged, database, now)


async def note(path):
    async with open_database(str(path)) as db:
        return await installation.fact(db, "note")


async def write_note(path, text):
    async with open_database(str(path)) as db:
        await installation.set_fact(db, "note", text)


@pytest.fixture
async def backup(sqlite_path, tmp_path, clock):
    """It says "old", and the database has since come to say "new"."""
    await write_note(sqlite_path, "old")
    async with open_database(str(sqlite_path)) as db:
        await transfer.back_up(db, tmp_path / "backup.db", clock())
    await write_note(sqlite_path, "new")
    return tmp_path / "backup.db"


@pytest.fixture
async def plain_copy(tmp_path, clock):
    """Copied from under a running bot, so that its latest changes are only in its -wal."""
    async with open_database(str(tmp_path / "live.db")) as db:
        await db.write("PRAGMA wal_checkpoint(TRUNCATE)")
        await installation.set_fact(db, "note", "in the wal")
        await installation.mark_up(db, unix_seconds(clock))
        for suffix in ("", "-wal"):
            shutil.copy(tmp_path / f"live.db{suffix}", tmp_path / f"copy.db{suffix}")
    return tmp_path / "copy.db"


async def test_it_keeps_what_it_replaces_even_twice_in_a_second(backup, sqlite_path, clock):
    kept = [restore(backup, sqlite_path, clock()) for _ in range(2)]
    assert [await note(path) for path in (sqlite_path, *kept)] == ["old", "new", "old"]


async def test_the_replaced_databases_wal_goes_with_it(backup, plain_copy, clock):
    restored = restore(backup, plain_copy, clock())
    assert (await note(plain_copy), await note(restored)) == ("old", "in the wal")


async def test_a_plain_copy_brings_its_wal_and_is_left_as_it_was(plain_copy, sqlite_path, clock):
    before = {file: file.read_bytes() for file in plain_copy.parent.glob("copy.db*")}
    assert restore(plain_copy, sqlite_path, clock()) is None
    assert await note(sqlite_path) == "in the wal"
    assert {file: file.read_bytes() for file in plain_copy.parent.glob("copy.db*")} == before


async def test_the_days_since_a_plain_copy_are_recorded_as_lost(plain_copy, sqlite_path, clock):
    copied_at = unix_seconds(clock)
    clock.advance(days=3)
    restore(plain_copy, sqlite_path, clock())
    async with open_database(str(sqlite_path)) as db:
        await installation.note_restore(db, unix_seconds(clock))
        assert await installation.restores(db) == [Period(start=copied_at, end=unix_seconds(clock))]


@pytest.mark.parametrize("release", RELEASES)
async def test_every_releases_database_can_be_restored(tmp_path, sqlite_path, clock, release):
    restore(released_database(tmp_path, release), sqlite_path, clock())
    async with open_database(str(sqlite_path)) as db:
        assert await db.read("SELECT 1 FROM games")


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sql)


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda file: file.unlink(), "There is no file"),
        (lambda file: file.write_bytes(b""), "not an Escalator database"),
        (lambda file: file.write_text("token = 1\n" * 50), "not a database"),
        (lambda file: file.write_bytes(file.read_bytes()[:30_000]), "damaged"),
        (lambda file: run_sql(file, "DROP TABLE schema_migrations"), "not an Escalator database"),
        (lambda file: run_sql(file, "INSERT INTO schema_migrations VALUES (999)"), "newer version"),
    ],
)
async def test_a_bad_file_is_refused_and_nothing_changes(backup, sqlite_path, clock, spoil, says):
    spoil(backup)
    with pytest.raises(SetupError, match=says):
        restore(backup, sqlite_path, clock())
    assert await note(sqlite_path) == "new" and not list(sqlite_path.parent.glob("*replaced*"))


async def test_the_database_itself_is_refused(backup, sqlite_path, clock):
    with pytest.raises(SetupError, match="the database itself"):
        restore(sqlite_path, sqlite_path, clock())


@pytest.mark.parametrize("running_on", ["backup", "sqlite_path"])
async def test_it_is_refused_while_a_bot_runs_on_any_shard(backup, sqlite_path, clock, running_on):
    path = backup if running_on == "backup" else sqlite_path
    with instance_lock.hold(path, [3]), pytest.raises(SetupError, match="Stop it first"):
        restore(backup, sqlite_path, clock())
    assert await note(sqlite_path) == "new"


def restore_until_killed(source, database, now, steps):
    """Die, with no tidying up, just before one of the calls that change a file or its name."""
    remaining = [steps]

    def count_down(event, _):
        if event in ("os.rename", "os.remove", "shutil.copyfile", "sqlite3.connect"):
            remaining[0] -= 1
            if remaining[0] < 0:
                os._exit(9)

    sys.addaudithook(count_down)
    restore(source, database, now)


async def test_killed_at_any_point_it_leaves_the_old_or_the_new(
    backup, plain_copy, tmp_path, clock
):
    found = []
    for steps in count():
        (folder := tmp_path / str(steps)).mkdir()
        for suffix in ("", "-wal"):
            shutil.copy(f"{plain_copy}{suffix}", folder / f"e.db{suffix}")
        arguments = (backup, folder / "e.db", clock(), steps)
        process = PROCESSES.Process(target=restore_until_killed, args=arguments)
        process.start()
        process.join()
        assert (folder / "e.db").exists()
        found.append(await note(folder / "e.db"))
        restore(backup, folder / "e.db", clock())
        assert [path for path in folder.iterdir() if path.is_dir()] == []
        if process.exitcode == 0:
            break
    assert steps > 10 and [text for text, _ in groupby(found)] == ["in the wal", "old"]


async def test_a_database_that_is_held_open_is_refused_and_keeps_all(backup, plain_copy, clock):
    with closing(sqlite3.connect(plain_copy)) as other_program:
        other_program.execute("SELECT * FROM facts").fetchall()
        with pytest.raises(SetupError, match="Cannot re"):
            restore(backup, plain_copy, clock())
    assert await note(plain_copy) == "in the wal"
    assert not list(plain_copy.parent.glob("*replaced*"))


async def test_a_damaged_database_is_kept_byte_for_byte(backup, sqlite_path, clock):
    sqlite_path.write_bytes(b"damaged" * 1000)
    assert restore(backup, sqlite_path, clock()).read_bytes() == b"damaged" * 1000
    assert await note(sqlite_path) == "old"


async def test_a_replaced_database_goes_after_30_days(backup, sqlite_path, tmp_path, clock):
    replaced = restore(backup, sqlite_path, clock().replace(year=1999))  # by the machine's clock
    await delete_replaced(sqlite_path, clock)
    clock.advance(days=10)
    by_older_version = tmp_path / "escalator-replaced-2020-01-01-000000.db"
    the_hosts_own = tmp_path / "escalator-replaced-keep.db"
    files = (replaced, by_older_version, Path(f"{by_older_version}-wal"), the_hosts_own)
    for file in files:
        file.touch()
    for days, left in ((0, files), (19, files), (1, files[1:]), (9, files[1:]), (1, files[3:])):
        clock.advance(days=days)
        await delete_replaced(sqlite_path, clock)
        assert tuple(file for file in files if file.exists()) == left
    assert list(tmp_path.glob("*replaced*")) == [the_hosts_own]


def test_a_windows_network_path_makes_a_uri_with_no_host():
    path = PureWindowsPath(r"\\nas\share\my games.db")
    assert sqlite_files.uri(path, "mode=ro") == "file:////nas/share/my%20games.db?mode=ro"
