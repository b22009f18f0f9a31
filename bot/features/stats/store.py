"""Sums over a player's games. This feature has no table of its own."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.rules import Mode
from bot.features.stats.model import ModeTotals
from bot.game.kinds import Kind
from bot.game.store.games import kind_among
from bot.platform.database.sql import Sql

JOINS = ("games",)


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
