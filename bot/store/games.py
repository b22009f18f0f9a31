"""Games: a deal, its rules and the moves made. Positions are replayed, never stored."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.engine.grading import Difficulty
from bot.engine.rules import Line, Mode
from bot.store.database import Row, Sql, marks


class Kind(StrEnum):
    PRACTICE = "practice"  # with a `day`, an unranked replay of that daily
    DAILY = "daily"
    CHALLENGE = "challenge"


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    GAVE_UP = "gave up"
    CLOSED = "closed"  # a daily that was unfinished when its date closed


class Game(NamedTuple):
    id: int
    player: int
    kind: Kind
    deal: int
    mode: Mode
    wrap: bool
    difficulty: Difficulty | None = None  # None when the deal was asked for by number
    best: int | None = None
    day: int | None = None
    challenge: int | None = None
    private: bool = True
    origin: str | None = None
    moves: Line = ""
    revision: int = 0
    assisted: bool = False
    outcome: Outcome | None = None
    score: int | None = None
    longest_run: int | None = None
    dealt_at: int = 0
    expires_at: int | None = None


class Record(NamedTuple):
    mode: Mode
    assisted: bool
    games: int
    wins: int
    perfect: int
    best_score: int
    longest_run: int


_COLUMNS = ", ".join(Game._fields)


def _first(rows: Sequence[Row]) -> Game | None:
    if not rows:
        return None
    raw = Game(*rows[0])
    return raw._replace(
        kind=Kind(raw.kind),
        mode=Mode(raw.mode),
        wrap=bool(raw.wrap),
        difficulty=Difficulty(raw.difficulty) if raw.difficulty else None,
        private=bool(raw.private),
        assisted=bool(raw.assisted),
        outcome=Outcome(raw.outcome) if raw.outcome else None,
    )


async def add(db: Sql, game: Game) -> bool:
    """False if its id or its origin is taken."""
    sql = f"INSERT INTO games ({_COLUMNS}) VALUES ({marks(len(game))}) ON CONFLICT DO NOTHING"
    return bool(await db.write(f"{sql} RETURNING id", *game))


async def load(db: Sql, game_id: int) -> Game | None:
    return _first(await db.read(f"SELECT {_COLUMNS} FROM games WHERE id = $1", game_id))


async def from_origin(db: Sql, player: int, origin: str) -> Game | None:
    sql = f"SELECT {_COLUMNS} FROM games WHERE player = $1 AND origin = $2"
    return _first(await db.read(sql, player, origin))


async def latest_unfinished(db: Sql, player: int, last_closed_day: int) -> Game | None:
    sql = f"""SELECT {_COLUMNS} FROM games
        WHERE player = $1 AND outcome IS NULL AND kind = 'practice' AND (day IS NULL OR day <= $2)
        ORDER BY id DESC LIMIT 1"""
    return _first(await db.read(sql, player, last_closed_day))


async def save(db: Sql, game: Game) -> bool:
    """Store `game` only if it directly follows the stored revision."""
    rows = await db.write(
        """UPDATE games SET revision = $2, moves = $3, assisted = $4, outcome = $5, score = $6,
            longest_run = $7, best = $8, origin = $9, expires_at = $10
        WHERE id = $1 AND revision = $2 - 1 RETURNING id""",
        *(game.id, game.revision, game.moves, game.assisted, game.outcome, game.score),
        *(game.longest_run, game.best, game.origin, game.expires_at),
    )
    return bool(rows)


async def save_moves(db: Sql, games: Sequence[Game]) -> dict[int, str | None]:
    """Like `save`, for many games of which only the moves changed.

    Returns the ids that were saved, each with its player's board style: that spares every press
    a second query.
    """
    values = ", ".join(
        f"(CAST(${n} AS BIGINT), CAST(${n + 1} AS INTEGER), CAST(${n + 2} AS TEXT))"
        for n in range(1, 3 * len(games), 3)
    )
    rows = await db.write(
        f"""UPDATE games SET revision = new.column2, moves = new.column3, expires_at = NULL
        FROM (VALUES {values}) AS new WHERE id = new.column1 AND revision = new.column2 - 1
        RETURNING id, (SELECT style FROM players WHERE players.player = games.player)""",
        *(value for game in games for value in (game.id, game.revision, game.moves)),
    )
    return {row[0]: row[1] for row in rows}


async def clear_expired(db: Sql, now: int, most: int) -> int:
    rows = await db.write(
        """DELETE FROM games WHERE expires_at <= $1
        AND id IN (SELECT id FROM games WHERE expires_at <= $1 LIMIT $2) RETURNING id""",
        now,
        most,
    )
    return len(rows)


async def records(db: Sql, player: int) -> list[Record]:
    rows = await db.report(
        """SELECT mode, assisted, COUNT(*), COUNT(CASE WHEN outcome = 'won' THEN 1 END),
            COUNT(CASE WHEN score = best THEN 1 END), MAX(score), MAX(longest_run)
        FROM games WHERE player = $1 AND outcome IS NOT NULL
        GROUP BY assisted, mode ORDER BY assisted, mode""",
        player,
    )
    return [Record(Mode(mode), bool(assisted), *rest) for mode, assisted, *rest in rows]
