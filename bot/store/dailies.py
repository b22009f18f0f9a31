"""Each date's deal, the ranked tries at it, and where they were shared."""

from typing import NamedTuple

from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.store.database import Sql


class Daily(NamedTuple):
    day: int
    deal: int
    mode: Mode
    difficulty: Difficulty
    best: int


class Try(NamedTuple):
    day: int
    game: int
    score: int | None
    perfect: int | None


async def add(db: Sql, daily: Daily) -> None:
    """The first deal stored for a date stands."""
    await db.write("INSERT INTO dailies VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING", *daily)


async def load(db: Sql, day: int) -> Daily | None:
    sql = "SELECT deal, mode, difficulty, best FROM dailies WHERE day = $1"
    for deal, mode, difficulty, best in await db.read(sql, day):
        return Daily(day, deal, Mode(mode), Difficulty(difficulty), best)
    return None


async def days_dealt(db: Sql, last: int) -> list[int]:
    return [day for (day,) in await db.report("SELECT day FROM dailies WHERE day <= $1", last)]


async def add_try(db: Sql, day: int, player: int, game: int) -> None:
    await db.write("INSERT INTO tries (day, player, game) VALUES ($1, $2, $3)", day, player, game)


async def find_try(db: Sql, day: int, player: int) -> Try | None:
    sql = "SELECT day, game, score, perfect FROM tries WHERE day = $1 AND player = $2"
    return next((Try(*row) for row in await db.read(sql, day, player)), None)


async def tries_since(db: Sql, player: int, first: int) -> list[Try]:
    sql = "SELECT day, game, score, perfect FROM tries WHERE player = $1 AND day >= $2 ORDER BY day"
    return [Try(*row) for row in await db.report(sql, player, first)]


async def days_played(db: Sql, player: int) -> set[int]:
    return {day for (day,) in await db.report("SELECT day FROM tries WHERE player = $1", player)}


async def finish_try(
    db: Sql, day: int, player: int, score: int, perfect: bool, fatal_move: int | None
) -> None:
    await db.write(
        "UPDATE tries SET score = $3, perfect = $4, fatal_move = $5 WHERE day = $1 AND player = $2",
        *(day, player, score, perfect, fatal_move),
    )


async def unfinished_games(db: Sql, last_day: int) -> list[int]:
    sql = "SELECT game FROM tries WHERE score IS NULL AND day <= $1"
    return [game for (game,) in await db.report(sql, last_day)]


async def mark_spent(db: Sql, day: int, digest: str) -> None:
    await db.write("INSERT INTO spent_tries VALUES ($1, $2) ON CONFLICT DO NOTHING", day, digest)


async def is_spent(db: Sql, day: int, digest: str) -> bool:
    sql = "SELECT 1 FROM spent_tries WHERE day = $1 AND digest = $2"
    return bool(await db.read(sql, day, digest))


async def clear_spent(db: Sql, last_day: int) -> None:
    await db.write("DELETE FROM spent_tries WHERE day <= $1", last_day)


async def claim_share(db: Sql, player: int, day: int, place: int) -> bool:
    sql = "INSERT INTO shares VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING day"
    return bool(await db.write(sql, player, day, place))


async def release_share(db: Sql, player: int, day: int, place: int) -> None:
    sql = "DELETE FROM shares WHERE player = $1 AND day = $2 AND place = $3"
    await db.write(sql, player, day, place)
