import json
import zipfile
from io import BytesIO

from bot.features.account import service
from bot.game.kinds import PRACTICE
from bot.game.model import Game
from bot.game.store.games import GAMES, to_row
from tests.support.players import ALICE, BOB, play_daily


async def test_a_long_history_is_whole_and_zipped(services, db, monkeypatch):
    monkeypatch.setattr(service, "ZIP_ABOVE", 100_000)
    games = [
        Game(n, (ALICE, BOB)[n % 2].id, PRACTICE, n, "escalator", False) for n in range(1, 4003)
    ]
    async with db.transaction(patient=True) as tx:
        await tx.write_many(GAMES.insert, [*map(to_row, games)])
    name, data = await services.accounts.export(ALICE.id)
    stored = json.loads(zipfile.ZipFile(BytesIO(data)).read("escalator-data.json"))
    assert name == "escalator-data.zip"
    assert [game["deal"] for game in stored["games"]] == [*range(2, 4003, 2)]


async def test_it_has_every_personal_table_with_ids_as_text(services, db):
    await play_daily(services, db, ALICE._replace(name='"Zoë"'))
    stored = await services.exported(ALICE)
    assert set(stored) == {"player"} | {t.name for t in services.parts.tables if t.personal}
    assert stored["members"] == [{"server": str(ALICE.server), "name": '"Zoë"'}]
    assert stored["tries"][0]["game"] == stored["games"][0]["id"] != int(stored["games"][0]["id"])
    assert stored["tries"][0]["date"] == "2026-03-04"
