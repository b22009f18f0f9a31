import asyncio
import os
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.errors import SetupError
from bot.platform import installation
from bot.platform.clock import unix_seconds
from bot.platform.database import transfer
from bot.platform.database.backups import BackupFolder, DailyBackups, latest_for_application
from bot.platform.database.connect import open_database
from tests.support.released import released_database


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "backups"


def daily(db, clock, folder, keep=2):
    return DailyBackups(folder=BackupFolder(db=db, path=folder), clock=clock, keep=keep)


def names(folder):
    return sorted(file.name.removeprefix("escalator-") for file in folder.iterdir())


async def run_for(backups, days):
    for _ in range(2 * days):
        await backups.make_due()
        backups.clock.advance(hours=12)


async def test_there_is_one_a_day_and_the_latest_are_kept(db, clock, folder):
    await run_for(daily(db, clock, folder), 3)
    assert names(folder) == ["daily-2026-03-06.db", "daily-2026-03-07.db"]
    assert latest_for_application(folder, None).name == "escalator-daily-2026-03-07.db"


async def test_a_backup_made_by_hand_is_never_rotated_out(db, clock, folder):
    await installation.give_id(db)
    await transfer.back_up(db, folder / "escalator-2020-01-01-000000.db", clock())
    await run_for(daily(db, clock, folder, keep=1), 1)
    assert names(folder) == ["2020-01-01-000000.db", "daily-2026-03-05.db"]


async def test_what_a_killed_backup_left_is_removed(db, clock, folder):
    (partial := folder / ".escalator-partial-x").mkdir(parents=True)
    os.utime(partial, (0, 0))
    await daily(db, clock, folder).make_due()
    assert not partial.exists()


async def test_stopping_during_a_backup_is_not_taken_for_a_failure(db, clock, folder, monkeypatch):
    remove_folder = os.rmdir

    def after_the_thread_has_written_again(path, **options):
        Path(path, "late.db-journal").touch()
        remove_folder(path, **options)

    monkeypatch.setattr(os, "rmdir", after_the_thread_has_written_again)
    backing_up = asyncio.create_task(daily(db, clock, folder).make_due())
    async with asyncio.timeout(30):
        while not any(folder.glob(f"{transfer.PARTIAL}*")):
            await asyncio.sleep(0)
    backing_up.cancel()
    with pytest.raises(asyncio.CancelledError):
        await backing_up


async def test_another_databases_backups_are_neither_removed_nor_taken_for_ours(
    db, clock, folder, tmp_path
):
    async with open_database(str(tmp_path / "other.db")) as other:
        await daily(other, clock, folder).make_due()
    theirs = (folder / "escalator-daily-2026-03-04.db").read_bytes()
    backups = daily(db, clock, folder, keep=1)
    await backups.make_due()
    assert names(folder) == ["daily-2026-03-04-2.db", "daily-2026-03-04.db"]
    await run_for(backups, 1)
    assert names(folder) == ["daily-2026-03-04.db", "daily-2026-03-05.db"]
    assert (folder / "escalator-daily-2026-03-04.db").read_bytes() == theirs


@pytest.mark.parametrize(("first_seen_differs", "is_kept"), [(0, False), (1, True)])
async def test_a_backup_from_version_2_is_known_by_when_its_bot_first_ran(
    db, clock, folder, first_seen_differs, is_kept
):
    await installation.mark_up(db, unix_seconds(clock))
    old = folder / "escalator-daily-2026-03-01.db"
    await transfer.back_up(db, old, clock().replace(day=1))
    with closing(sqlite3.connect(old)) as file, file:
        file.execute("UPDATE uptime SET first_seen = first_seen - ?", [first_seen_differs])
    await daily(db, clock, folder, keep=1).make_due()
    assert old.exists() == is_kept


async def test_one_that_would_fill_the_disk_is_not_made(db, clock, folder, monkeypatch):
    backups = daily(db, clock, folder)
    with monkeypatch.context() as nearly_full:
        free = await db.size() + 63_900_000
        nearly_full.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
        with pytest.raises(SetupError, match="would fill the disk"):
            await backups.make_due()
    assert names(folder) == []
    await backups.make_due()
    assert len(names(folder)) == 1


@pytest.mark.parametrize("spoilt", ["games", "tries_by_player"])
async def test_a_corrupt_database_replaces_no_good_backup(clock, tmp_path, folder, spoilt):
    path = released_database(tmp_path)
    async with open_database(str(path)) as db:
        backups = daily(db, clock, folder)
        await backups.make_due()
        await db.write("PRAGMA wal_checkpoint(TRUNCATE)")
        ((page,),) = await db.read("SELECT rootpage FROM sqlite_master WHERE name = $1", spoilt)
        ((size,),), sound = await db.read("PRAGMA page_size"), path.read_bytes()
        path.write_bytes(sound[: (page - 1) * size] + bytes(size) + sound[page * size :])
        for _ in range(3):
            clock.advance(days=1)
            with pytest.raises(SetupError, match=re.escape(f"{path} is corrupt")):
                await backups.make_due()
        assert names(folder) == ["daily-2026-03-04.db"]
        path.write_bytes(sound)
        await backups.make_due()
        assert len(names(folder)) == 2


async def test_an_old_backup_that_is_held_open_stops_no_rotation(db, clock, folder, monkeypatch):
    unlink = Path.unlink

    def as_on_windows(path, missing_ok=False):
        if path.name == "escalator-daily-2026-03-04.db":
            raise PermissionError(13, "It is being used by another process")
        unlink(path, missing_ok)

    monkeypatch.setattr(Path, "unlink", as_on_windows)
    await run_for(daily(db, clock, folder), 4)
    assert names(folder) == [f"daily-2026-03-{day}.db" for day in ("04", "07", "08")]
