"""Attempts, the ratings of players and of puzzles, and where a puzzle was shared."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.puzzle import model
from bot.platform.database.sql import Row, Sql, placeholders
from bot.platform.database.tables import RecordTable, StoredTable, as_record

ATTEMPTS = RecordTable(
    name="puzzle_attempts",
    key=("player", "puzzle", "game"),
    record=model.Attempt,
    player_columns=("player",),
    # The deal may be sealed, or give away a rated puzzle. `puzzle` or `game` names the position.
    unexported=("deal", "lead_in", "revision", "rated_revision"),
    exported_as_text=("game", "rated_at"),
)
RATINGS = StoredTable(
    name="puzzle_ratings",
    key=("player",),
    other_columns=("rating", "deviation"),
    player_columns=("player",),
)
LEVELS = StoredTable(
    name="puzzle_levels", key=("puzzle",), other_columns=("rating", "deviation"), player_columns=()
)
SHARES = StoredTable(
    name="puzzle_shares",
    key=("player", "puzzle", "place"),
    player_columns=("player",),
    exported_as_text=("place",),
)
TABLES = (ATTEMPTS, RATINGS, LEVELS, SHARES)

_SELECT_OWN = f"{ATTEMPTS.select_sql} WHERE player = $1"


def _attempt(row: Row) -> model.Attempt:
    return replace(as_record(model.Attempt, row), practising=model.Idea(row["practising"]) or None)


def to_row(attempt: model.Attempt) -> dict[str, object]:
    return vars(attempt) | {"practising": int(attempt.practising or 0)}


def _rating(row: Row) -> model.Rating:
    return model.Rating(points=row["rating"], deviation=row["deviation"])


async def load(db: Sql, player: int, key: model.AttemptKey) -> model.Attempt | None:
    row = await ATTEMPTS.find(db, player=player, puzzle=key.puzzle, game=key.game)
    return _attempt(row) if row else None


async def pending(db: Sql, player: int) -> model.Attempt | None:
    """The player's one rated attempt that has no result yet."""
    rows = await db.read(f"{_SELECT_OWN} AND rated = 1 AND solved IS NULL", player)
    return _attempt(rows[0]) if rows else None


async def being_practised(db: Sql, player: int, idea: model.Idea) -> model.Attempt | None:
    """A puzzle that was served to practise this idea, and is still open."""
    sql = (
        f"{_SELECT_OWN} AND practising = $2 AND state = '{model.AttemptState.OPEN}' ORDER BY puzzle"
    )
    rows = await db.read(sql, player, idea.value)
    return _attempt(rows[0]) if rows else None


async def mistakes(db: Sql, player: int) -> list[model.Attempt]:
    """The player's attempts at their own mistakes, from the newest game to the oldest."""
    rows = await db.read_heavy(f"{_SELECT_OWN} AND puzzle = 0 ORDER BY game DESC", player)
    return [_attempt(row) for row in rows]


async def add(db: Sql, attempt: model.Attempt) -> None:
    await ATTEMPTS.insert(db, **to_row(attempt))


async def save(db: Sql, attempt: model.Attempt) -> bool:
    """Store the attempt only if it directly follows the stored revision."""
    stored = {"player": attempt.player, "revision": attempt.revision - 1, **vars(attempt.key)}
    kept = (*ATTEMPTS.key, "helped")
    changes = {column: value for column, value in to_row(attempt).items() if column not in kept}
    return await ATTEMPTS.update(db, stored, **changes)


async def mark_helped(db: Sql, attempt: model.Attempt) -> None:
    """This leaves the revision as it is, and no `save` takes it back."""
    await ATTEMPTS.update(db, {"player": attempt.player, **vars(attempt.key)}, helped=True)


async def seen_among(db: Sql, player: int, puzzles: Sequence[int]) -> set[int]:
    sql = f"""SELECT puzzle FROM puzzle_attempts
        WHERE puzzle IN ({placeholders(len(puzzles))}) AND player = ${len(puzzles) + 1}"""
    return {puzzle for (puzzle,) in await db.read(sql, *puzzles, player)}


async def all_seen(db: Sql, player: int) -> set[int]:
    rows = await db.read("SELECT puzzle FROM puzzle_attempts WHERE player = $1", player)
    return {puzzle for (puzzle,) in rows}


async def results(db: Sql, player: int) -> list[model.RatedResult]:
    """The player's rated results, in order."""
    sql = """SELECT puzzle, solved, rating, change, rated_at FROM puzzle_attempts
        WHERE player = $1 AND solved IS NOT NULL ORDER BY rated_at"""
    return [as_record(model.RatedResult, row) for row in await db.read_heavy(sql, player)]


async def latest_rated(db: Sql, player: int, most: int) -> list[int]:
    """The numbers of the player's latest rated puzzles."""
    sql = """SELECT puzzle FROM puzzle_attempts WHERE player = $1 AND rated_at IS NOT NULL
        ORDER BY rated_at DESC LIMIT $2"""
    return [puzzle for (puzzle,) in await db.read(sql, player, most)]


async def rating(db: Sql, player: int) -> model.Rating:
    row = await RATINGS.find(db, player=player)
    return _rating(row) if row else model.Rating()


async def save_rating(db: Sql, player: int, new: model.Rating) -> None:
    await RATINGS.upsert(db, player=player, rating=new.points, deviation=new.deviation)


async def levels(db: Sql, puzzles: Sequence[int]) -> dict[int, model.Rating]:
    """The ratings of those of these puzzles that players have moved."""
    sql = f"{LEVELS.select_sql} WHERE puzzle IN ({placeholders(len(puzzles))})"
    return {row["puzzle"]: _rating(row) for row in await db.read(sql, *puzzles)}


async def save_level(db: Sql, puzzle: int, new: model.Rating) -> None:
    await LEVELS.upsert(db, puzzle=puzzle, rating=new.points, deviation=new.deviation)


async def claim_share(db: Sql, player: int, puzzle: int, place: int) -> bool:
    """False if the player has already shared that puzzle in that place."""
    return await SHARES.insert_if_new(db, player=player, puzzle=puzzle, place=place)


async def release_share(db: Sql, player: int, puzzle: int, place: int) -> None:
    await SHARES.delete(db, player=player, puzzle=puzzle, place=place)


async def players_since(db: Sql, first_id: int) -> set[int]:
    """Who has had a puzzle rated since that id was made."""
    sql = "SELECT DISTINCT player FROM puzzle_attempts WHERE rated_at >= $1"
    return {row["player"] for row in await db.read_heavy(sql, first_id)}
