import json
import zipfile
from dataclasses import replace
from io import BytesIO

from bot.features import settings
from bot.features.compare import store as compare_store
from bot.game.kinds import PRACTICE
from bot.game.model import Game
from bot.game.store.games import GAMES, to_row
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
            "used_at": START.timestamp(),
        }
    ]
    assert stored["tries"][0]["game"] == stored["games"][0]["id"] != int(stored["games"][0]["id"])
    assert stored["tries"][0]["date"] == "2026-03-04"


# As version 2.0 exported them. A release may add keys, but never rename or drop one.


async def test_nobody_learns_that_they_are_a_rival_and_either_deletion_ends_it(services, db):
    for who in (ALICE, BOB):
        await services.members.join(who)
    await compare_store.set_rival(db, ALICE.id, ALICE.server, BOB.id)
    assert (await services.exported(BOB))["rivals"] == []
    (row,) = (await services.exported(ALICE))["rivals"]
    assert row == {"player": str(ALICE.id), "server": str(ALICE.server), "rival": None}
    await services.erasure.erase(BOB.id)
    assert (await services.exported(ALICE))["rivals"] == []


async def test_it_does_not_hold_a_pending_puzzles_deal(services):
    await services.puzzles.rated(ALICE)
    (attempt,) = (await services.exported(ALICE))["puzzle_attempts"]
    assert not {"deal", "lead_in"} & attempt.keys()
