"""Races, who joined them, and the deals kept ready for them."""

from collections.abc import Sequence

from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.features.race.model import Race, RaceDeal, RaceRecord, Shelf
from bot.game.model import digest
from bot.platform.database.sql import Row, Sql, Transaction
from bot.platform.database.tables import StoredTable

DEALS = StoredTable("race_deals", RaceDeal._fields[:1], RaceDeal._fields[1:])
RACES = StoredTable("races", Race._fields[:1], Race._fields[1:])
RACERS = StoredTable(
    "racers", ("race", "player"), ("name", "game", "place", "won"), snowflakes=("race", "game")
)
SPENT = StoredTable("spent_races", ("race", "digest"))
TABLES = (DEALS, RACES, RACERS, SPENT)

_STOCK_LOCK = -2


async def stocked(db: Sql) -> dict[Shelf, int]:
    rows = await db.read("SELECT mode, difficulty, COUNT(*) FROM race_deals GROUP BY 1, 2")
    return {Shelf(Mode(mode), Difficulty(difficulty)): count for mode, difficulty, count in rows}


async def take_deal(tx: Transaction, shelf: Shelf) -> RaceDeal | None:
    await tx.lock(_STOCK_LOCK)
    rows = await tx.write(
        """DELETE FROM race_deals WHERE deal = (
            SELECT MIN(deal) FROM race_deals WHERE mode = $1 AND difficulty = $2
        ) RETURNING deal, best""",
        *shelf,
    )
    return next((RaceDeal(deal, *shelf, best) for deal, best in rows), None)


async def load(db: Sql, race: int) -> Race | None:
    for row in await db.read(f"SELECT {', '.join(RACES.columns)} FROM races WHERE id = $1", race):
        raw = Race(*row)
        return raw._replace(mode=Mode(raw.mode), difficulty=Difficulty(raw.difficulty))
    return None


async def rematch_of(db: Sql, race: int) -> int | None:
    return next(
        (row[0] for row in await db.read("SELECT id FROM races WHERE follows = $1", race)), None
    )


async def remove_if_empty(db: Sql, race: int) -> None:
    sql = "DELETE FROM races WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM racers WHERE race = $1)"
    await db.write(sql, race)


async def locate(
    db: Sql, race: int, message: int | None, token: str, until: int, follow_up: bool
) -> None:
    sql = (
        "UPDATE races SET message = $2, token = $3, token_until = $4, follow_up = $5 WHERE id = $1"
    )
    await db.write(sql, race, message, token, until, follow_up)


async def note_message(db: Sql, race: int, message: int) -> None:
    await db.write("UPDATE races SET message = $2 WHERE id = $1", race, message)


async def stop_editing(db: Sql, race: int) -> None:
    await db.write("UPDATE races SET editable = 0 WHERE id = $1", race)


async def drop_token(db: Sql, race: int) -> None:
    await db.write("UPDATE races SET token = NULL WHERE id = $1", race)


async def drop_old_tokens(db: Sql, now: int) -> None:
    await db.write(
        "UPDATE races SET token = NULL WHERE token IS NOT NULL AND token_until < $1", now
    )


async def running(db: Sql) -> list[int]:
    return [race for (race,) in await db.read("SELECT id FROM races WHERE ended = 0")]


async def overdue(db: Sql, now: int) -> list[int]:
    rows = await db.read("SELECT id FROM races WHERE ended = 0 AND ends_at <= $1", now)
    return [race for (race,) in rows]


async def activity(db: Sql) -> dict[int, tuple[int | None, int]]:
    """For each running race, its server and a number that changes with each Join and each tap."""
    rows = await db.report(
        """SELECT r.id, r.server, (
            SELECT SUM(g.revision + 1) FROM racers p JOIN games g ON g.id = p.game
            WHERE p.race = r.id
        ) FROM races r WHERE ended = 0"""
    )
    return {race: (server, count) for race, server, count in rows if count}


async def game_of(db: Sql, race: int, player: int) -> int | None:
    rows = await db.read("SELECT game FROM racers WHERE race = $1 AND player = $2", race, player)
    return next((game for (game,) in rows), None)


async def race_of(db: Sql, player: int, game: int) -> int:
    rows = await db.read("SELECT race FROM racers WHERE player = $1 AND game = $2", player, game)
    return next((race for (race,) in rows), 0)


async def entries(db: Sql, race: Race) -> Sequence[Row]:
    """Player, name, game, moves, outcome, touched, place, won, and whether they are hidden."""
    return await db.report(
        """SELECT p.player, p.name, p.game, g.moves, g.outcome, g.touched, p.place, p.won,
            EXISTS (SELECT 1 FROM hidden h WHERE h.server = $2 AND h.player = p.player)
        FROM racers p JOIN games g ON g.id = p.game WHERE p.race = $1""",
        *(race.id, race.server),
    )


async def end(tx: Transaction, race: Race, places: Sequence[tuple[int, int, bool]]) -> None:
    """`places` has each racer, their place and whether they won."""
    await tx.write("UPDATE races SET ended = 1, ends_at = $2 WHERE id = $1", race.id, race.ends_at)
    sql = "UPDATE racers SET place = $3, won = $4 WHERE race = $1 AND player = $2"
    await tx.write_many(sql, [(race.id, *place) for place in places])
    # At 0 they are unsealed by any clock.
    sql = "UPDATE games SET closes_at = 0 WHERE id IN (SELECT game FROM racers WHERE race = $1)"
    await tx.write(sql, race.id)
    await tx.write("DELETE FROM spent_races WHERE race = $1", race.id)


async def joined_by(db: Sql, player: int) -> list[tuple[int, int | None, bool]]:
    """Each race, its server, and whether it has ended."""
    sql = "SELECT id, server, ended FROM racers JOIN races ON id = race WHERE player = $1"
    return [(row[0], row[1], bool(row[2])) for row in await db.read(sql, player)]


async def is_spent(db: Sql, race: int, player: int) -> bool:
    sql = "SELECT 1 FROM spent_races WHERE race = $1 AND digest = $2"
    return bool(await db.read(sql, race, digest(player, race)))


async def record(db: Sql, player: int) -> RaceRecord:
    sql = "SELECT COUNT(place), COALESCE(SUM(won), 0) FROM racers WHERE player = $1"
    return RaceRecord(*(await db.report(sql, player))[0])
