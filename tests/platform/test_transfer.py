import pytest

from bot.errors import SetupError
from bot.game.store import players
from bot.platform.database import transfer
from bot.platform.database.connect import open_database
from tests.support.released import contents, released_database


@pytest.fixture
async def source(tmp_path):
    async with open_database(str(released_database(tmp_path))) as source:
        async with source.transaction() as tx:
            more_than_a_batch = [(n, "text") for n in range(100, 100 + 2 * transfer.BATCH)]
            await tx.write_many(
                "INSERT INTO players (player, style) VALUES ($1, $2)", more_than_a_batch
            )
        yield source


async def test_everything_is_copied_and_backed_up(source, db, tmp_path):
    steps = []
    rows = await transfer.copy(source, db, lambda *step: steps.append(step))
    assert steps[-1] == (2 * rows, 2 * rows)
    assert await contents(db) == await contents(source)
    await transfer.back_up(db, tmp_path / "backups/copy.db")
    assert [file.name for file in (tmp_path / "backups").iterdir()] == ["copy.db"]
    async with open_database(str(tmp_path / "backups/copy.db")) as restored:
        assert await contents(restored) == await contents(source)


async def test_a_target_with_data_is_refused(source, db):
    await players.set_style(db, 7, "spoken")
    before = await contents(db)
    with pytest.raises(SetupError, match="already holds data"):
        await transfer.copy(source, db)
    assert await contents(db) == before


async def test_a_copy_that_reads_back_wrong_is_not_kept(source, sqlite_path):
    async with open_database(str(sqlite_path)) as target:
        await target.write(
            "CREATE TRIGGER spoil AFTER INSERT ON members BEGIN UPDATE members SET name = '?'; END"
        )
        with pytest.raises(SetupError, match="members differs"):
            await transfer.copy(source, target)
        assert not any((await contents(target)).values())
