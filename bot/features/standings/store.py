"""Each player's totals on each server, and how many players have each total."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence, Set
from itertools import chain

from bot.features.standings.model import Bookmark, PlayerTotal, Total, TotalKey, Unit
from bot.game.days import Day
from bot.game.ranking import Placing
from bot.platform.database.sql import Row, Sql, placeholders, rows_of_placeholders
from bot.platform.database.tables import StoredTable, as_record

TOTALS = StoredTable(
    name="totals",
    key=("player", "server", "span", "first_day"),
    other_columns=("score", "perfect", "finished", "hidden"),
    player_columns=("player",),
    unexported=("finished", "hidden"),
    exported_as_text=("server",),
)
SCORE_COUNTS = StoredTable(
    name="score_counts",
    key=("server", "span", "first_day", "score"),
    other_columns=("players",),
    player_columns=(),
)
TABLES = (TOTALS, SCORE_COUNTS)

_IN_TABLE = "server = $1 AND span = $2 AND first_day = $3"
_SHOWN_IN_TABLE = f"{_IN_TABLE} AND hidden = 0"
_ROWS_AT_ONCE = 500
_SCORES_ABOVE_BOOKMARK = 50


def _which(table: TotalKey) -> tuple[object, ...]:
    """The parameters of `_IN_TABLE`."""
    return table.server, table.span, table.first_day


def named_total(row: Row) -> PlayerTotal:
    """The value of a row of `totals` that has been joined to its member's name."""
    return PlayerTotal(player=row["player"], name=row["name"], total=as_record(Total, row))


async def _upsert_many(
    db: Sql, table: StoredTable, rows: Sequence[Mapping[str, object]], on_conflict: str
) -> None:
    # Every transaction writes its rows in the same order, so that two of them cannot deadlock.
    values = sorted(table.values(row) for row in rows)
    for start in range(0, len(values), _ROWS_AT_ONCE):
        some = values[start : start + _ROWS_AT_ONCE]
        await db.write(
            f"""INSERT INTO {table.name} ({", ".join(table.columns)})
            VALUES {rows_of_placeholders(len(some), len(table.columns))}
            ON CONFLICT ({", ".join(table.key)}) DO UPDATE SET {on_conflict}""",
            *chain(*some),
        )


async def replace_totals(
    db: Sql,
    player: int,
    wanted: Mapping[TotalKey, Total],
    *,
    keep: Callable[[TotalKey], bool],
    hidden_on: Set[int],
) -> None:
    """Make `wanted` the player's totals, writing only what differs and keeping the counts true.

    In each table for which `keep` is true, they keep the total that they have, or have none.
    """
    rows = await db.read(f"{TOTALS.select_sql} WHERE player = $1", player)
    stored = {as_record(TotalKey, row): as_record(Total, row) for row in rows}
    was_hidden = {as_record(TotalKey, row) for row in rows if row["hidden"]}
    totals = {key: total for key, total in wanted.items() if not keep(key)}
    totals |= {key: total for key, total in stored.items() if keep(key)}
    now_hidden = {key for key in totals if key.server in hidden_on}
    for key in stored.keys() - totals.keys():
        await TOTALS.delete(db, player=player, **vars(key))
    changed = [
        {"player": player, **vars(key), **vars(total), "hidden": key in now_hidden}
        for key, total in totals.items()
        if stored.get(key) != total or (key in was_hidden) != (key in now_hidden)
    ]
    overwrite = """score = excluded.score, perfect = excluded.perfect,
        finished = excluded.finished, hidden = excluded.hidden"""
    await _upsert_many(db, TOTALS, changed, overwrite)
    changes = Counter((key, total.score) for key, total in totals.items() if key not in now_hidden)
    changes.subtract((key, total.score) for key, total in stored.items() if key not in was_hidden)
    counts = [
        {**vars(key), "score": score, "players": change}
        for (key, score), change in changes.items()
        if change
    ]
    await _upsert_many(
        db, SCORE_COUNTS, counts, "players = score_counts.players + excluded.players"
    )


async def hand_over(db: Sql, player: int, nobody: int) -> None:
    """Give a player's totals to an id that is nobody's. Those that were hidden stay so."""
    await TOTALS.update(db, {"player": player}, player=nobody)


async def delete_before(db: Sql, table: TotalKey) -> None:
    """Delete a server's tables of that length which begin before this one, a little at a time."""
    earlier = "server = $1 AND span = $2 AND first_day < $3"
    some = f"SELECT player, first_day FROM totals WHERE {earlier} LIMIT {_ROWS_AT_ONCE}"
    while rows := await db.read(some, *_which(table)):
        await db.write(
            f"""DELETE FROM totals WHERE player IN ({", ".join(str(row["player"]) for row in rows)})
            AND {earlier}""",
            *_which(table),
        )
        await db.write(f"DELETE FROM score_counts WHERE {earlier}", *_which(table))


async def first_table(db: Sql, earliest: TotalKey) -> Day | None:
    """The first day of the server's first table of that length, from this one on."""
    sql = "SELECT MIN(first_day) FROM totals WHERE server = $1 AND span = $2 AND first_day >= $3"
    ((first,),) = await db.read(sql, *_which(earliest))
    return None if first is None else int(first)


async def above(db: Sql, table: TotalKey, score: int) -> list[int]:
    """Those in a table who have a higher score, and its vacant places."""
    sql = f"SELECT player FROM totals WHERE {_IN_TABLE} AND (score > $4 OR player < 0)"
    return [player for (player,) in await db.read(sql, *_which(table), score)]


async def latest_day_played(db: Sql, server: int, by: Day) -> Day | None:
    sql = "SELECT MAX(first_day) FROM totals WHERE server = $1 AND span = $2 AND first_day <= $3"
    ((latest,),) = await db.read(sql, server, Unit.DAY, by)
    return None if latest is None else int(latest)


async def clear_empty_counts(db: Sql) -> None:
    await db.write("DELETE FROM score_counts WHERE players = 0")


async def total_of(db: Sql, table: TotalKey, player: int) -> Total | None:
    row = await TOTALS.find(db, player=player, hidden=False, **vars(table))
    return as_record(Total, row) if row else None


async def counts(db: Sql, table: TotalKey, score: int = 0) -> Placing:
    """Where a score stands in one table."""
    players = f"SELECT COALESCE(SUM(players), 0) FROM score_counts WHERE {_IN_TABLE}"
    (row,) = await db.read(
        f"""SELECT ({players} AND score > $4) AS above, ({players} AND score = $4) AS tied,
            ({players} AND score < $4) AS below""",
        *_which(table),
        score,
    )
    return Placing(**row)


async def tied_ahead(db: Sql, table: TotalKey, own: Total, player: int) -> int:
    """How many players with the same total are listed before this one."""
    sql = f"""SELECT COUNT(*) FROM totals WHERE {_SHOWN_IN_TABLE} AND score = $4
        AND (finished, player) < ($5, $6)"""
    ((count,),) = await db.read(sql, *_which(table), own.score, own.finished, player)
    return int(count)


async def bookmark_above(db: Sql, table: TotalKey, score: int, rows_above: int) -> Bookmark:
    """A bookmark some pages before a score that has `rows_above` it."""
    (row,) = await db.read(
        f"""SELECT COALESCE(MAX(score), $4) AS score, COALESCE(SUM(players), 0) AS players FROM (
            SELECT score, players FROM score_counts WHERE {_IN_TABLE} AND score > $4
            ORDER BY score LIMIT {_SCORES_ABOVE_BOOKMARK}
        ) AS nearest""",
        *_which(table),
        score,
    )
    return Bookmark(score=row["score"], rows_above=rows_above - row["players"])


async def page(
    db: Sql, table: TotalKey, skip: int, size: int, *, near: Bookmark | None = None
) -> list[PlayerTotal]:
    """Some rows of one table: the best first, and of equal totals the one reached first."""
    start = near if near and skip >= near.rows_above else None
    below_start = f"AND score <= {start.score}" if start else ""
    # The inner query reads the index alone, so the rows that it skips cost little.
    rows = await db.read(
        f"""SELECT p.player, m.name, p.score, p.finished, (
            SELECT perfect FROM totals WHERE {_IN_TABLE} AND player = p.player
        ) AS perfect FROM (
            SELECT player, score, finished FROM totals WHERE {_SHOWN_IN_TABLE} {below_start}
            ORDER BY score DESC, finished, player LIMIT $5 OFFSET $4
        ) AS p LEFT JOIN members m ON m.server = $1 AND m.player = p.player
        ORDER BY p.score DESC, p.finished, p.player""",
        *_which(table),
        skip - start.rows_above if start else skip,
        size,
    )
    return [named_total(row) for row in rows]


async def scores_in_order(db: Sql, table: TotalKey) -> dict[int, int]:
    """The score of every player in one table, in order. Those who have left or gone have none."""
    sql = f"""SELECT t.player, score FROM ({TOTALS.select_sql} WHERE {_SHOWN_IN_TABLE}) AS t
        JOIN members m ON m.server = $1 AND m.player = t.player
        ORDER BY score DESC, finished, t.player"""
    return {row["player"]: row["score"] for row in await db.read_heavy(sql, *_which(table))}


async def top_ranks(db: Sql, table: TotalKey, ranks: int) -> list[PlayerTotal]:
    """The first rows of a table, down to the last that shares one of these ranks."""
    first = await page(db, table, 0, ranks)
    if len(first) < ranks:
        return first
    placing = await counts(db, table, first[-1].total.score)
    return await page(db, table, 0, placing.above + placing.tied)


async def scores_of(db: Sql, server: int, players: Sequence[int]) -> dict[int, dict[TotalKey, int]]:
    """For each of these players, their score in each of a server's tables."""
    sql = f"""{TOTALS.select_sql}
        WHERE player IN ({placeholders(len(players))}) AND server = ${len(players) + 1}"""
    scores: dict[int, dict[TotalKey, int]] = defaultdict(dict)
    for row in await db.read_heavy(sql, *players, server):
        scores[row["player"]][as_record(TotalKey, row)] = row["score"]
    return scores
