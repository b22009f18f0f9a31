"""Races, and who joined them."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.features.race.model import (
    Race,
    RaceActivity,
    RacePlace,
    Racer,
    RaceRecord,
    RaceStandings,
)
from bot.game.ids import milliseconds_of
from bot.game.model import Outcome, Player
from bot.game.store.player_digests import PlayerDigests
from bot.game.store.servers import is_hidden
from bot.platform.database.sql import Row, Sql, Transaction, placeholders
from bot.platform.database.tables import StoredTable

RACES = StoredTable(
    name="races",
    key=("id",),
    other_columns=(
        *("deal", "mode", "difficulty", "best", "minutes", "ends_at", "starter", "server"),
        *("channel", "follows", "editable", "ended", "message", "token", "token_until"),
        *("follow_up", "language", "cancelled"),
    ),
    player_columns=(),
)
RACERS = StoredTable(
    name="racers",
    key=("race", "player"),
    other_columns=("name", "game", "place", "won"),
    player_columns=("player",),
    exported_as_text=("race", "game"),
)
SPENT = PlayerDigests("spent_races", "race")
TABLES = (RACES, RACERS, SPENT.table)


def _race(row: Row) -> Race:
    return replace(
        Race(**row),
        mode=Mode(row["mode"]),
        difficulty=Difficulty(row["difficulty"]),
        editable=bool(row["editable"]),
        ended=bool(row["ended"]),
        cancelled=bool(row["cancelled"]),
        follow_up=bool(row["follow_up"]),
    )


async def add(db: Sql, race: Race) -> None:
    await RACES.insert(db, **vars(race))


async def load(db: Sql, race: int) -> Race | None:
    row = await RACES.find(db, id=race)
    return _race(row) if row else None


async def update(db: Sql, race: int, **changes: object) -> None:
    await RACES.update(db, {"id": race}, **changes)


async def rematch_of(db: Sql, race: int) -> int | None:
    row = await RACES.find(db, follows=race)
    return row["id"] if row else None


async def remove_if_empty(db: Sql, race: int) -> None:
    sql = "DELETE FROM races WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM racers WHERE race = $1)"
    await db.write(sql, race)


async def drop_old_tokens(db: Sql, now: int) -> None:
    await db.write(
        "UPDATE races SET token = NULL WHERE token IS NOT NULL AND token_until < $1", now
    )


async def running(db: Sql) -> list[int]:
    return [race for (race,) in await db.read("SELECT id FROM races WHERE ended = 0")]


async def overdue(db: Sql, now: int) -> list[int]:
    rows = await db.read("SELECT id FROM races WHERE ended = 0 AND ends_at <= $1", now)
    return [race for (race,) in rows]


async def activity(db: Sql) -> set[RaceActivity]:
    """The running races that anyone has joined."""
    rows = await db.read_heavy(
        """SELECT r.id AS race, r.server, r.channel, (
            SELECT SUM(g.revision + 1) FROM racers p JOIN games g ON g.id = p.game
            WHERE p.race = r.id
        ) AS changes FROM races r WHERE ended = 0"""
    )
    return {RaceActivity(**row) for row in rows if row["changes"]}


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


async def racers(db: Sql, race: Race) -> list[Racer]:
    """Everyone who has joined, hidden or not, in no order."""
    rows = await db.read_heavy(
        f"""SELECT {RACERS.columns_of("p")}, g.moves, g.outcome, g.touched,
            {is_hidden("$2", "p.player")} AS hidden
        FROM racers p JOIN games g ON g.id = p.game WHERE p.race = $1""",
        race.id,
        race.server,
    )
    return [
        Racer(
            player=row["player"],
            name=row["name"],
            game=row["game"],
            moves=row["moves"],
            outcome=Outcome(row["outcome"]) if row["outcome"] else None,
            joined_at_ms=milliseconds_of(row["game"]),
            last_move_at_ms=milliseconds_of(row["touched"] or row["game"]),
            hidden=bool(row["hidden"]),
            place=row["place"],
            won=bool(row["won"]),
        )
        for row in rows
    ]


async def save_result(tx: Transaction, final: RaceStandings) -> None:
    """Store a race as ended, with each racer's place."""
    race = final.race
    await update(tx, race.id, ended=race.ended, cancelled=race.cancelled, ends_at=race.ends_at)
    await tx.write_many(
        "UPDATE racers SET place = $3, won = $4 WHERE race = $1 AND player = $2",
        [(race.id, racer.player, racer.place, racer.won) for racer in final.racers],
    )
    await SPENT.clear(tx, race.id)


async def joined_by(db: Sql, player: int) -> list[Race]:
    sql = f"""SELECT {RACES.columns_of("r")} FROM racers p JOIN races r ON r.id = p.race
        WHERE p.player = $1"""
    return [_race(row) for row in await db.read(sql, player)]


async def record(db: Sql, player: int) -> RaceRecord:
    sql = """SELECT COUNT(place) AS races, COALESCE(SUM(won), 0) AS wins
        FROM racers WHERE player = $1"""
    (row,) = await db.read_heavy(sql, player)
    return RaceRecord(**row)


async def places_of(db: Sql, player: int, games: Sequence[int]) -> dict[int, RacePlace]:
    """How the races ended that these games of a player's belong to, by game."""
    if not games:
        return {}
    sql = f"""SELECT game, place, won FROM racers WHERE game IN ({placeholders(len(games))})
        AND player = ${len(games) + 1} AND place IS NOT NULL"""
    rows = await db.read(sql, *games, player)
    return {row["game"]: RacePlace(place=row["place"], won=bool(row["won"])) for row in rows}


async def next_end(db: Sql) -> int | None:
    """When the first running race ends."""
    ((first,),) = await db.read("SELECT MIN(ends_at) FROM races WHERE ended = 0")
    return None if first is None else int(first)
