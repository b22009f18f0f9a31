"""A player's id is stored only in declared `player_columns`, so export and deletion find it."""

from bot.platform.database.tables import StoredTable
from tests.support.players import ALICE, BOB
from tests.support.tour import tour

# An item in the outbox names its recipient only until it is sent.
ALLOWED = {"outbox.subject"}


async def undeclared(db, tables, players):
    found = set()
    for table in tables:
        for row in await db.read(table.select_sql):
            others = set(table.columns) - set(table.player_columns)
            found |= {f"{table.name}.{column}" for column in others if row[column] in players}
    return found


async def test_no_feature_stores_a_players_id_anywhere_else(world):
    """The tour presses every action, so it reaches a new feature's tables too."""
    found = set()

    async def look(*_):
        players = {person.id for person in world.members.values()}
        found.update(await undeclared(world.db, world.services.tables, players))

    await tour(world, look)
    assert found <= ALLOWED


async def test_the_check_sees_columns_that_were_not_declared(db):
    matches = StoredTable(name="matches", key=("home", "away"), player_columns=("home",))
    await db.write("CREATE TABLE matches (home BIGINT, away BIGINT)")
    await matches.insert(db, home=ALICE.id, away=BOB.id)
    assert await undeclared(db, [matches], {ALICE.id, BOB.id}) == {"matches.away"}
