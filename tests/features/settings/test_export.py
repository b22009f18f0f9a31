import json
import zipfile
from dataclasses import replace
from io import BytesIO

from bot.features import settings
from bot.features.settings import Accounts
from bot.game.kinds import PRACTICE
from bot.game.model import Game
from bot.game.service.erasure import Erasure
from bot.game.store.games import GAMES, to_row
from bot.platform.database.tables import StoredTable
from bot.platform.journal import Journal
from tests.support.clock import START
from tests.support.players import ALICE, BOB, play_daily
from tests.support.seeding import insert_many


async def test_a_long_history_is_whole_and_zipped(services, db, monkeypatch):
    monkeypatch.setattr(settings, "ZIP_ABOVE", 100_000)
    games = [
        Game(
            id=n, player=(ALICE, BOB)[n % 2].id, kind=PRACTICE, deal=n, mode="escalator", wrap=False
        )
        for n in range(1, 4003)
    ]
    await insert_many(db, GAMES, map(to_row, games))
    file = await services.accounts.export(ALICE.id)
    stored = json.loads(zipfile.ZipFile(BytesIO(file.data)).read("escalator-data.json"))
    assert file.name == "escalator-data.zip"
    assert [game["deal"] for game in stored["games"]] == [*range(2, 4003, 2)]


async def test_it_has_every_personal_table_with_ids_as_text(services, db):
    await play_daily(services, db, replace(ALICE, name='"Zoë"'))
    stored = await services.exported(ALICE)
    assert set(stored) == {"player"} | {t.name for t in services.tables if t.player_columns}
    assert stored["members"] == [
        {
            "server": str(ALICE.server),
            "name": '"Zoë"',
            "listed_at": START.timestamp(),
            "has_left": 0,
        }
    ]
    assert stored["tries"][0]["game"] == stored["games"][0]["id"] != int(stored["games"][0]["id"])
    assert stored["tries"][0]["date"] == "2026-03-04"


# As version 2.0 exported them. A release may add keys, but never rename or drop one.


async def test_a_table_with_two_player_columns_is_exported_and_deleted_for_each(db, clock):
    matches = StoredTable(
        name="matches", key=("id",), other_columns=("home", "away"), player_columns=("home", "away")
    )
    await db.write("CREATE TABLE matches (id BIGINT PRIMARY KEY, home BIGINT, away BIGINT)")
    for number, (home, away) in enumerate([(1, 2), (3, 1), (2, 3)]):
        await matches.insert(db, id=number, home=home, away=away)
    exported = json.loads((await Accounts(db, clock, [matches], {}).export(1)).data)
    assert exported["matches"] == [
        {"id": 0, "home": "1", "away": None},
        {"id": 1, "home": None, "away": "1"},
    ]
    await Erasure(db, [matches], Journal(db, clock, None), clock).erase(1)
    assert [row["id"] for row in await db.read(matches.select_sql)] == [2]
