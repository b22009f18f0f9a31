"""Each player's totals on each server, and how many players have each total."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple, TypeAlias

from bot.engine.rules import Mode
from bot.features.standings.model import ModeTotals, ScoringWindow, Total
from bot.game.kinds import Kind
from bot.game.store.games import kind_among
from bot.platform.database.sql import Row, Sql, marks, rows_of_marks
from bot.platform.database.tables import StoredTable

# A server, a unit and a first day.
Where: TypeAlias = tuple[int, str, int]

TOTALS = StoredTable(
    "totals",
    ("player", "server", "span", "first_day"),
    Total._fields,
    unexported=("finished",),
    snowflakes=("server",),
)
SCORE_COUNTS = StoredTable("score_counts", ("server", "span", "first_day", "score"), ("players",))
TABLES = (TOTALS, SCORE_COUNTS)

_HERE = "server = $1 AND span = $2 AND first_day = $3"
_AT_ONCE = 500


class Listed(NamedTuple):
    player: int
    name: str
    total: Total


def _at(server: int, window: ScoringWindow) -> Where:
    return server, window.unit, window.first


async def _upsert(db: Sql, table: StoredTable, rows: Sequence[Row], update: str) -> None:
    columns, key = ", ".join(table.columns), ", ".join(table.key)
    for at in range(0, len(rows), _AT_ONCE):
        some = rows[at : at + _AT_ONCE]
        values = rows_of_marks(len(some), len(table.columns))
        sql = f"INSERT INTO {table.name} ({columns}) VALUES {values}"
        await db.write(f"{sql} ON CONFLICT ({key}) DO UPDATE SET {update}", *chain(*some))


async def replace_totals(db: Sql, player: int, wanted: Mapping[Where, Total]) -> None:
    """Writes only what differs, and keeps the counts in step."""
    sql = f"SELECT {', '.join(TOTALS.columns[1:])} FROM totals WHERE player = $1"
    stored = {(row[0], row[1], row[2]): Total(*row[3:]) for row in await db.read(sql, player)}
    for where in stored.keys() - wanted.keys():
        await db.write(f"DELETE FROM totals WHERE {_HERE} AND player = $4", *where, player)
    changed = [(player, *w, *total) for w, total in wanted.items() if stored.get(w) != total]
    await _upsert(db, TOTALS, changed, TOTALS.overwrite)
    counts = Counter((*where, total.score) for where, total in wanted.items())
    counts.subtract((*where, total.score) for where, total in stored.items())
    # In one order for everyone, so that two transactions cannot each wait for the other.
    moved = [(*key, change) for key, change in sorted(counts.items()) if change]
    await _upsert(db, SCORE_COUNTS, moved, "players = score_counts.players + excluded.players")


async def clear_empty_counts(db: Sql) -> None:
    await db.write("DELETE FROM score_counts WHERE players = 0")


async def total_of(db: Sql, server: int, window: ScoringWindow, player: int) -> Total | None:
    sql = f"SELECT score, perfect, finished FROM totals WHERE {_HERE} AND player = $4"
    return next((Total(*row) for row in await db.read(sql, *_at(server, window), player)), None)


async def counts(db: Sql, server: int, window: ScoringWindow, score: int = 0) -> tuple[int, ...]:
    """How many players are above `score`, level with it, and below it."""
    (row,) = await db.read(
        f"""SELECT SUM(CASE WHEN score > $4 THEN players END),
            SUM(CASE WHEN score = $4 THEN players END), SUM(CASE WHEN score < $4 THEN players END)
        FROM score_counts WHERE {_HERE}""",
        *_at(server, window),
        score,
    )
    return tuple(count or 0 for count in row)


async def tied_ahead(db: Sql, server: int, window: ScoringWindow, own: Total, player: int) -> int:
    sql = f"""SELECT COUNT(*) FROM totals WHERE {_HERE} AND score = $4
        AND (finished, player) < ($5, $6)"""
    ((count,),) = await db.read(sql, *_at(server, window), own.score, own.finished, player)
    return int(count)


async def page(db: Sql, server: int, window: ScoringWindow, skip: int, size: int) -> list[Listed]:
    # The inner query reads the index alone, so the rows that it skips cost little.
    rows = await db.read(
        f"""SELECT p.player, m.name, p.score, (
            SELECT perfect FROM totals WHERE {_HERE} AND player = p.player
        ), p.finished FROM (
            SELECT player, score, finished FROM totals WHERE {_HERE}
            ORDER BY score DESC, finished, player LIMIT $5 OFFSET $4
        ) AS p LEFT JOIN members m ON m.server = $1 AND m.player = p.player
        ORDER BY p.score DESC, p.finished, p.player""",
        *(*_at(server, window), skip, size),
    )
    return [Listed(row[0], row[1] or "", Total(*row[2:])) for row in rows]


async def scores_of_some(
    db: Sql, server: int, players: Sequence[int]
) -> dict[tuple[int, str, int], int]:
    """By player, unit and first day."""
    sql = f"""SELECT player, span, first_day, score FROM totals
        WHERE player IN ({marks(len(players))}) AND server = ${len(players) + 1}"""
    return {(row[0], row[1], row[2]): row[3] for row in await db.report(sql, *players, server)}


async def dealt_at(db: Sql, player: int, day: int) -> int:
    sql = (
        "SELECT dealt_at FROM games JOIN tries t ON t.game = id WHERE t.player = $1 AND t.day = $2"
    )
    return next((int(when) for (when,) in await db.read(sql, player, day)), 0)


async def mode_totals(db: Sql, kinds: Sequence[Kind], player: int) -> list[ModeTotals]:
    rows = await db.report(
        f"""SELECT mode, assisted, COUNT(*), COUNT(CASE WHEN outcome = 'won' THEN 1 END),
            COUNT(CASE WHEN score = best THEN 1 END), MAX(score), MAX(longest_run)
        FROM games WHERE player = $1 AND outcome IS NOT NULL AND {kind_among(kinds)}
        GROUP BY assisted, mode ORDER BY assisted, mode""",
        player,
    )
    return [ModeTotals(Mode(mode), bool(assisted), *rest) for mode, assisted, *rest in rows]
