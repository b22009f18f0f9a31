"""Attempts, the ratings of players and of puzzles, and where a puzzle was shared."""

from collections.abc import Sequence

from bot.features.puzzle.model import SETTLED_DEVIATION, Attempt, Rating, Source, State
from bot.game.store.servers import shown_on_server
from bot.platform.database.sql import Row, Sql, marks
from bot.platform.database.tables import StoredTable

ATTEMPTS = StoredTable(
    "puzzle_attempts",
    Attempt._fields[:3],
    Attempt._fields[3:],
    unexported=("revision",),
    snowflakes=("game", "rated_at"),
)
RATINGS = StoredTable("puzzle_ratings", ("player",), ("rating", "deviation"))
LEVELS = StoredTable("puzzle_levels", ("puzzle",), ("rating", "deviation"))
SHARES = StoredTable("puzzle_shares", ("player", "puzzle", "place"), snowflakes=("place",))
TABLES = (ATTEMPTS, RATINGS, LEVELS, SHARES)

_SELECT = f"SELECT {', '.join(ATTEMPTS.columns)} FROM puzzle_attempts WHERE player = $1"
_SETTLED = f"s.deviation <= {SETTLED_DEVIATION}"


def _attempt(row: Row) -> Attempt:
    raw = Attempt(*row)
    solved = None if raw.solved is None else bool(raw.solved)
    return raw._replace(
        wrap=bool(raw.wrap), state=State(raw.state), rated=bool(raw.rated), solved=solved
    )


async def load(db: Sql, player: int, source: Source) -> Attempt | None:
    rows = await db.read(f"{_SELECT} AND puzzle = $2 AND game = $3", player, *source)
    return next(map(_attempt, rows), None)


async def pending(db: Sql, player: int) -> Attempt | None:
    rows = await db.read(f"{_SELECT} AND rated = 1 AND solved IS NULL", player)
    return next(map(_attempt, rows), None)


async def mistakes(db: Sql, player: int) -> list[Attempt]:
    return [*map(_attempt, await db.report(f"{_SELECT} AND puzzle = 0 ORDER BY game DESC", player))]


async def add(db: Sql, attempt: Attempt) -> None:
    await db.write(ATTEMPTS.insert, *attempt)


async def save(db: Sql, attempt: Attempt) -> bool:
    """Only if it directly follows the stored revision."""
    sql = """UPDATE puzzle_attempts SET moves = $4, revision = $5, state = $6, rated = $7,
            solved = $8, rating = $9, change = $10, rated_at = $11
        WHERE player = $1 AND puzzle = $2 AND game = $3 AND revision = $5 - 1 RETURNING revision"""
    return bool(await db.write(sql, *attempt[:3], *attempt[6:]))


async def seen(db: Sql, player: int, among: Sequence[int] | None = None) -> set[int]:
    sql = f"SELECT puzzle FROM puzzle_attempts WHERE player = ${len(among or ()) + 1}"
    sql += f" AND puzzle IN ({marks(len(among))})" if among else ""
    return {puzzle for (puzzle,) in await db.read(sql, *among or (), player)}


async def results(db: Sql, player: int) -> list[tuple[int, bool, int]]:
    """Each rated attempt's puzzle, whether it was solved, and the rating after it, in order."""
    sql = """SELECT puzzle, solved, rating FROM puzzle_attempts
        WHERE player = $1 AND solved IS NOT NULL ORDER BY rated_at"""
    return [(row[0], bool(row[1]), row[2]) for row in await db.report(sql, player)]


async def rating(db: Sql, player: int) -> Rating:
    rows = await db.read("SELECT rating, deviation FROM puzzle_ratings WHERE player = $1", player)
    return Rating(*rows[0]) if rows else Rating()


async def levels(db: Sql, puzzles: Sequence[int]) -> dict[int, Rating]:
    sql = f"""SELECT puzzle, rating, deviation FROM puzzle_levels
        WHERE puzzle IN ({marks(len(puzzles))})"""
    return {row[0]: Rating(*row[1:]) for row in await db.read(sql, *puzzles)}


async def settled_on(db: Sql, server: int) -> list[tuple[int, str, int]]:
    """Each player, their name there and their rating, the highest first."""
    sql = f"""SELECT s.player, m.name, s.rating FROM {shown_on_server("puzzle_ratings")}
        AND {_SETTLED} ORDER BY s.rating DESC, s.player"""
    return [(row[0], row[1], row[2]) for row in await db.report(sql, server)]


async def settled_around(db: Sql, points: int) -> tuple[int, ...]:
    """How many settled players anywhere are above `points`, level with it, and below it."""
    (row,) = await db.report(
        f"""SELECT COUNT(CASE WHEN rating > $1 THEN 1 END), COUNT(CASE WHEN rating = $1 THEN 1 END),
            COUNT(CASE WHEN rating < $1 THEN 1 END) FROM puzzle_ratings s WHERE {_SETTLED}""",
        points,
    )
    return tuple(row)


async def claim_share(db: Sql, player: int, puzzle: int, place: int) -> bool:
    sql = f"{SHARES.insert} ON CONFLICT DO NOTHING RETURNING puzzle"
    return bool(await db.write(sql, player, puzzle, place))


async def release_share(db: Sql, player: int, puzzle: int, place: int) -> None:
    sql = "DELETE FROM puzzle_shares WHERE player = $1 AND puzzle = $2 AND place = $3"
    await db.write(sql, player, puzzle, place)
