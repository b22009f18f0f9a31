"""Sums over a player's games. This feature has no table of its own."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, Literal

from bot.features.daily.model import RANKED
from bot.features.stats.model import MOST_RESCUES, DayOfGames, ModeTotals
from bot.game.days import Day, today
from bot.game.kinds import PRACTICE, Kind
from bot.game.store.games import HAD_NO_HELP, cards_cleared_by, kind_among
from bot.platform.clock import from_seconds
from bot.platform.database.sql import Row, Sql
from bot.platform.database.tables import as_record

_QUARTER_HOUR = 900  # seconds. Every zone's midnight falls on one, in summer and in winter.
_IS_BEGUN = "revision > 0"


async def mode_totals(db: Sql, kinds: Sequence[Kind], player: int) -> list[ModeTotals]:
    """A player's games of these kinds, summed by mode, the unassisted first.

    An unassisted ending stays when it is undone, and the game's next one counts as assisted.
    """
    theirs = f"player = $1 AND {kind_among(kinds)}"
    rows = await db.read_heavy(
        f"""SELECT mode, assisted, COUNT(score) AS games, COUNT(*) - COUNT(score) AS unfinished,
            COUNT(CASE WHEN outcome = 'won' THEN 1 END) AS wins,
            COUNT(CASE WHEN score = best THEN 1 END) AS perfect,
            COALESCE(MAX(score), 0) AS best_score, COALESCE(MAX(longest_run), 0) AS longest_run
        FROM (
            SELECT mode, best, score, longest_run, assisted, outcome FROM games
            WHERE {theirs} AND (outcome IS NOT NULL OR {_IS_BEGUN})
            UNION ALL
            SELECT mode, best, first_score, first_run, 0, NULL FROM games
            WHERE {theirs} AND first_score IS NOT NULL
        ) AS endings GROUP BY assisted, mode ORDER BY assisted, mode""",
        player,
    )
    return [as_record(ModeTotals, row) for row in rows]


async def rescue_counts(db: Sql, kinds: Sequence[Kind], player: int) -> dict[int, int]:
    """How many of a player's second chances took each number of rescues, of those without help."""
    rows = await db.read_heavy(
        f"""SELECT CASE WHEN cleared_with < $2 THEN cleared_with ELSE $2 END AS taken,
        COUNT(*) AS games FROM games
        WHERE player = $1 AND cleared_with IS NOT NULL AND {HAD_NO_HELP} AND {kind_among(kinds)}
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


async def unfinished_practice(db: Sql, player: int, since: int) -> int:
    """How many unassisted practice games, dealt since then, were begun and left."""
    sql = f"""SELECT COUNT(*) FROM games WHERE player = $1 AND outcome IS NULL AND {_IS_BEGUN}
        AND {kind_among([PRACTICE])} AND assisted = 0 AND dealt_at >= $2"""
    ((count,),) = await db.read_heavy(sql, player, since)
    return int(count)


async def practice_days(db: Sql, player: int, zone: str) -> list[DayOfGames]:
    """A player's unassisted practice games by the day of their deal in that zone, in order."""
    theirs = f"player = $1 AND {kind_among([PRACTICE])}"
    rows = await db.read_heavy(
        f"""SELECT quarter, COUNT(*) AS games, COUNT(CASE WHEN outcome = 'won' THEN 1 END) AS wins,
            COUNT(CASE WHEN score = best THEN 1 END) AS perfect,
            SUM(COALESCE(CAST(score AS DOUBLE PRECISION) / NULLIF(best, 0), 1)) AS shares,
            COUNT(moves) AS with_moves, COALESCE(SUM({cards_cleared_by("moves")}), 0) AS cards
        FROM (
            SELECT dealt_at / {_QUARTER_HOUR} AS quarter, best, score, outcome, moves FROM games
            WHERE {theirs} AND outcome IS NOT NULL AND assisted = 0
            UNION ALL
            SELECT dealt_at / {_QUARTER_HOUR}, best, first_score, NULL, first_moves FROM games
            WHERE {theirs} AND first_score IS NOT NULL
        ) AS endings GROUP BY quarter ORDER BY quarter""",
        player,
    )
    by_day = groupby(rows, lambda row: today(from_seconds(row["quarter"] * _QUARTER_HOUR), zone))
    return [_day_of_games(day, list(quarters)) for day, quarters in by_day]


def _day_of_games(day: Day, quarters: Sequence[Row]) -> DayOfGames:
    def total(column: str) -> Any:
        return sum(row[column] for row in quarters)

    return DayOfGames(
        day=day,
        games=total("games"),
        wins=total("wins"),
        perfect=total("perfect"),
        share=total("shares") / total("games"),
        cards=total("cards") / total("with_moves") if total("with_moves") else None,
    )
