import asyncio
from dataclasses import replace

import pytest

from bot.cli.assembly import assembled, backup_folder
from bot.config.model import Config
from bot.errors import SetupError
from bot.platform import installation
from bot.platform.clock import unix_seconds
from bot.platform.database import backups, schema, transfer
from bot.platform.database.connect import open_database
from tests.support.released import NEEDING_UPGRADE, released_database


async def format_of(location):
    async with open_database(str(location), migrate=False) as db:
        return await schema.readable_version(db, schema.migrations())


@pytest.fixture(params=NEEDING_UPGRADE)
async def config(request, location, tmp_path, clock):
    """Its database is as a release left it."""
    released = released_database(tmp_path, request.param)
    async with (
        open_database(str(released), migrate=False) as old,
        open_database(location, up_to=await format_of(released)) as db,
    ):
        await transfer.copy(old, db)
        clock.advance(days=3000)
        await installation.mark_up(db, unix_seconds(clock) - 60)
    return Config(database=location, backup_dir=str(tmp_path / "backups"))


async def start(config, clock):
    async with assembled(config, clock):
        return sorted(config.backup_folder().glob("*.db"))


async def test_one_copy_is_taken_first_and_named_in_the_log(config, clock, caplog):
    before = await format_of(config.database)
    await start(config, clock)
    (copy,) = await start(config, clock)
    assert await format_of(copy) == before < await format_of(config.database)
    assert str(copy) in caplog.text


@pytest.mark.parametrize(("ran_since", "copies"), [(False, 1), (True, 2)])
async def test_an_interrupted_upgrade_copies_again_only_if_the_old_version_ran_since(
    config, clock, ran_since, copies
):
    async with open_database(config.database, migrate=False) as db:
        await backups.back_up_if_outdated(backup_folder(config, db), clock)
        if ran_since:
            await installation.mark_up(db, unix_seconds(clock))
    assert len(await start(config, clock)) == copies


async def test_if_the_copy_fails_nothing_is_migrated_until_it_is_skipped(config, clock):
    before = await format_of(config.database)
    config.backup_folder().touch()
    with pytest.raises(SetupError, match="ESCALATOR_UPGRADE_BACKUP=false"):
        await start(config, clock)
    assert await format_of(config.database) == before
    await start(replace(config, upgrade_backup=False), clock)
    assert await format_of(config.database) > before


async def test_the_copy_is_deleted_after_30_days_though_it_is_the_only_backup(config, clock):
    (copy,) = await start(config, clock)
    async with open_database(config.database) as db:
        for passing, is_kept in (({"days": 30}, True), ({"seconds": 1}, False)):
            clock.advance(**passing)
            await backups.delete_expired_upgrades(backup_folder(config, db), clock)
            assert copy.exists() == is_kept


async def test_processes_that_start_together_on_a_new_database_take_no_copy(
    postgres_url, tmp_path, clock
):
    config = Config(database=postgres_url, backup_dir=str(tmp_path))

    async def start_later(seconds):
        await asyncio.sleep(seconds)
        return await start(config, clock)

    assert await asyncio.gather(*(start_later(step / 20) for step in range(6))) == [[]] * 6
