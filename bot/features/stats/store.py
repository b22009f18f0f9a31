"""Sums over a player's games. This feature has no table of its own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.engine.rules import Mode
from bot.features.daily.model import RANKED
from bot.features.stats.model import MOST_RESCUES, DayOfGames, ModeTotals
from bot.game.days import Day
from bot.game.kinds import PRACTICE, Kind
from bot.game.store.games import HAD_NO_HELP, cards_cleared_by, kind_among
from bot.platform.database.sql import Sql


async def mode_totals(db: Sql, kinds: Sequence[Kind], player: int) -> list[ModeTotals]:
    """A player's finished games of these kinds, summed by mode, the unassisted first.

    An unassisted ending stays when it is undone, and the game's next one counts as assisted.
    """
    theirs = f"player = $1 AND {kind_among(kinds)}"
    rows = await db.read_heavy(
        f"""SELECT mode, assisted, COUNT(*) AS games,
            COUNT(CASE WHEN outcome = 'won' THEN 1 END) AS wins,
            COUNT(CASE WHEN score = best THEN 1 END) AS perfect,
            MAX(score) AS best_score, MAX(longest_run) AS longest_run
        FROM (
            SELECT mode, best, score, longest_run, assisted, outcome FROM games
            WHERE {theirs} AND outcome IS NOT NULL
            UNION ALL
            SELECT mode, best, first_score, first_run, 0, NULL FROM games
            WHERE {theirs} AND first_score IS NOT NULL
        ) AS endings GROUP BY assisted, mode ORDER BY assisted, mode""",
        player,
    )
    return [
        replace(ModeTotals(**row), mode=Mode(row["mode"]), assisted=bool(row["assisted"]))
        for row in rows
    ]


async def rescue_counts(db: Sql, player: int) -> dict[int, int]:
    """How many of a player's second chances took each number of rescues, of those without help."""
    rows = await db.read_heavy(
        f"""SELECT CASE WHEN cleared_with < $2 THEN cleared_with ELSE $2 END AS taken,
        COUNT(*) AS games FROM games
        WHERE player = $1 AND cleared_with IS NOT NULL AND {HAD_NO_HELP}
        GROUP BY taken""",
        player,
        MOST_RESCUES,
    )
    return {row["taken"]: row["games"] for row in rows}


async def daily_cards(db: Sql, player: int) -> dict[Day, int]:
    """How many cards each of a player's tries cleared."""
    sql = f"""SELECT day, {cards_cleared_by("moves")} AS cards FROM games
        WHERE player = $1 AND outcome IS NOT NULL AND {kind_among([RANKED])}"""
    return {row["day"]: row["cards"] for row in await db.read_heavy(sql, player)}


async def record_game(
    db: Sql, kinds: Sequence[Kind], player: int, column: Literal["score", "longest_run"], value: int
) -> int | None:
    """The first of a player's finished, unassisted games to have this value."""
    sql = f"""SELECT id FROM games WHERE player = $1 AND outcome IS NOT NULL
        AND {kind_among(kinds)} AND assisted = 0 AND {column} = $2 ORDER BY id LIMIT 1"""
    rows = await db.read_heavy(sql, player, value)
    return rows[0]["id"] if rows else None


async def practice_days(db: Sql, player: int, day_zero_begins: int) -> list[DayOfGames]:
    """A player's unassisted practice games by the day of their deal, in order.

    `day_zero_begins` is in Unix seconds, and so settles at what hour each day begins.
    """
    theirs = f"player = $1 AND {kind_among([PRACTICE])}"
    rows = await db.read_heavy(
        f"""SELECT day, COUNT(*) AS games, COUNT(CASE WHEN outcome = 'won' THEN 1 END) AS wins,
            COUNT(CASE WHEN score = best THEN 1 END) AS perfect,
            AVG(COALESCE(CAST(score AS DOUBLE PRECISION) / NULLIF(best, 0), 1)) AS share,
            AVG(CAST({cards_cleared_by("moves")} AS DOUBLE PRECISION)) AS cards
        FROM (
            SELECT (dealt_at - $2) / 86400 AS day, best, score, outcome, moves FROM games
            WHERE {theirs} AND outcome IS NOT NULL AND assisted = 0
            UNION ALL
            SELECT (dealt_at - $2) / 86400, best, first_score, NULL, first_moves FROM games
            WHERE {theirs} AND first_score IS NOT NULL
        ) AS endings GROUP BY day ORDER BY day""",
        player,
        day_zero_begins,
    )
    return [DayOfGames(**row) for row in rows]
