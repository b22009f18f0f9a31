"""Races, and who joined them."""

from collections.abc import Sequence

from bot.features.race import model
from bot.game.model import Player
from bot.game.store.player_digests import PlayerDigests
from bot.game.store.servers import is_hidden
from bot.platform.clock import Clock, unix_seconds
from bot.platform.database.sql import Sql, Transaction, placeholders
from bot.platform.database.tables import RecordTable, StoredTable, as_record

RACES = RecordTable(name="races", key=("id",), record=model.Race, player_columns=())
RACERS = StoredTable(
    name="racers",
    key=("race", "player"),
    other_columns=("name", "game", "place", "won"),
    player_columns=("player",),
    exported_as_text=("race", "game"),
)
SPENT = PlayerDigests("spent_races", "race")
TABLES = (RACES, RACERS, SPENT.table)


async def add(db: Sql, race: model.Race) -> None:
    await RACES.insert(db, **vars(race))


async def load(db: Sql, race: int) -> model.Race | None:
    return await RACES.load(db, id=race)


async def update(db: Sql, race: int, **changes: object) -> None:
    await RACES.update(db, {"id": race}, **changes)


async def rematch_of(db: Sql, race: int) -> int | None:
    row = await RACES.find(db, follows=race)
    return row["id"] if row else None


async def remove_if_empty(db: Sql, race: int) -> None:
    sql = "DELETE FROM races WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM racers WHERE race = $1)"
    await db.write(sql, race)


async def drop_old_tokens(db: Sql, clock: Clock) -> None:
    sql = "UPDATE races SET token = NULL WHERE token IS NOT NULL AND token_until < $1"
    await db.write(sql, unix_seconds(clock))


async def running(db: Sql) -> list[int]:
    return [race for (race,) in await db.read("SELECT id FROM races WHERE ended = 0")]


async def overdue(db: Sql, now: int) -> list[int]:
    rows = await db.read("SELECT id FROM races WHERE ended = 0 AND ends_at <= $1", now)
    return [race for (race,) in rows]


async def activity(db: Sql) -> set[model.RaceActivity]:
    """The running races that anyone has joined."""
    rows = await db.read_heavy(
        """SELECT r.id AS race, r.server, r.channel, (
            SELECT SUM(g.revision + 1) FROM racers p JOIN games g ON g.id = p.game
            WHERE p.race = r.id
        ) AS changes FROM races r WHERE ended = 0"""
    )
    return {model.RaceActivity(**row) for row in rows if row["changes"]}


async def add_racer(db: Sql, race: int, player: Player, game: int) -> None:
    await RACERS.insert(
        db, race=race, player=player.id, name=player.name, game=game, place=None, won=False
    )


async def game_of(db: Sql, race: int, player: int) -> int | None:
    row = await RACERS.find(db, race=race, player=player)
    return row["game"] if row else None


async def race_of(db: Sql, player: int, game: int) -> int | None:
    row = await RACERS.find(db, player=player, game=game)
    return row["race"] if row else None


async def racers(db: Sql, race: model.Race) -> list[model.Racer]:
    """Everyone who has joined, hidden or not, in no order."""
    sql = f"""SELECT {RACERS.columns_of("p")}, g.moves, g.outcome, g.touched,
            {is_hidden("$2", "p.player")} AS hidden
        FROM racers p JOIN games g ON g.id = p.game WHERE p.race = $1"""
    return [as_record(model.Racer, row) for row in await db.read_heavy(sql, race.id, race.server)]


async def save_result(tx: Transaction, final: model.RaceStandings) -> None:
    """Store a race as ended, with each racer's place."""
    race = final.race
    await update(tx, race.id, ended=race.ended, cancelled=race.cancelled, ends_at=race.ends_at)
    await tx.write_many(
        "UPDATE racers SET place = $3, won = $4 WHERE race = $1 AND player = $2",
        [(race.id, racer.player, racer.place, racer.won) for racer in final.racers],
    )
    await SPENT.clear(tx, race.id)


async def joined_by(db: Sql, player: int) -> list[model.Race]:
    return await RACES.select(db, "id IN (SELECT race FROM racers WHERE player = $1)", player)


async def record(db: Sql, player: int) -> model.RaceRecord:
    sql = """SELECT COUNT(place) AS races, COALESCE(SUM(won), 0) AS wins
        FROM racers WHERE player = $1"""
    (row,) = await db.read_heavy(sql, player)
    return model.RaceRecord(**row)


async def places_of(db: Sql, player: int, games: Sequence[int]) -> dict[int, model.RacePlace]:
    """How the races ended that these games of a player's belong to, by game."""
    if not games:
        return {}
    sql = f"""SELECT game, place, won FROM racers WHERE game IN ({placeholders(len(games))})
        AND player = ${len(games) + 1} AND place IS NOT NULL"""
    rows = await db.read(sql, *games, player)
    return {row["game"]: as_record(model.RacePlace, row) for row in rows}


async def next_end(db: Sql) -> int | None:
    """When the first running race ends."""
    ((first,),) = await db.read("SELECT MIN(ends_at) FROM races WHERE ended = 0")
    return None if first is None else int(first)
