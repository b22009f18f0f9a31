"""Who stands where: by day from the tries, and over longer windows from running totals."""

from collections.abc import Sequence

from bot.engine.rules import Mode
from bot.features.standings.model import ModeTotals, ScoringWindow, Standing, Unit
from bot.game.kinds import Kind
from bot.game.store.games import kind_among
from bot.game.store.servers import shown_on_server
from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable

TOTALS = StoredTable("totals", ("span", "first_day", "player"), ("score", "perfect"))


def _scores(unit: Unit) -> str:
    """One row a player, for the window that starts on day $2."""
    if unit is Unit.DAY:
        return "(SELECT player, score, perfect FROM tries WHERE day = $2 AND score IS NOT NULL)"
    return f"(SELECT player, score, perfect FROM totals WHERE span = '{unit}' AND first_day = $2)"


async def retotal(db: Sql, player: int, window: ScoringWindow) -> None:
    """Recomputed from the tries rather than added to, so a total cannot drift."""
    await db.write(
        """INSERT INTO totals (span, first_day, player, score, perfect)
        SELECT $2, $3, $1, SUM(score), SUM(perfect) FROM (
            SELECT CASE WHEN ROW_NUMBER() OVER (ORDER BY score DESC) <= $5 THEN score ELSE 0 END
                AS score, perfect, player
            FROM tries WHERE player = $1 AND day BETWEEN $3 AND $4 AND score IS NOT NULL
        ) AS days GROUP BY player
        ON CONFLICT (span, first_day, player)
        DO UPDATE SET score = excluded.score, perfect = excluded.perfect""",
        player,
        *window,
    )


async def clear_total(db: Sql, player: int, window: ScoringWindow) -> None:
    sql = "DELETE FROM totals WHERE span = $2 AND first_day = $3 AND player = $1"
    await db.write(sql, player, window.unit, window.first)


async def page(
    db: Sql, server: int, window: ScoringWindow, viewer: int, skip: int, size: int
) -> tuple[list[Standing], Standing | None, int]:
    """One page, the viewer's own row, and the number of players."""
    rows = await db.report(
        f"""WITH board AS MATERIALIZED (
            SELECT m.player, m.name, s.score, s.perfect
            FROM {shown_on_server(_scores(window.unit))}
        ), shown AS (
            SELECT 0 AS own, listed.* FROM (
                SELECT * FROM board ORDER BY score DESC, player LIMIT $5 OFFSET $4
            ) AS listed
            UNION ALL SELECT 1, board.* FROM board WHERE player = $3
        )
        SELECT own, (SELECT COUNT(*) FROM board),
            1 + (SELECT COUNT(*) FROM board WHERE board.score > shown.score),
            player, name, score, perfect
        FROM shown ORDER BY score DESC, player""",
        *(server, window.first, viewer, skip, size),
    )
    listed = [Standing(*row[2:]) for row in rows if not row[0]]
    own = next((Standing(*row[2:]) for row in rows if row[0]), None)
    return listed, own, rows[0][1] if rows else 0


async def among_everyone(
    db: Sql, window: ScoringWindow, player: int
) -> tuple[Standing | None, int]:
    scores = _scores(window.unit)
    ((players, score, perfect, ahead),) = await db.report(
        f"""SELECT (SELECT COUNT(*) FROM {scores} s), own.score, own.perfect,
            (SELECT COUNT(*) FROM {scores} s WHERE s.score > own.score)
        FROM (SELECT 1) AS one LEFT JOIN {scores} own ON own.player = $1""",
        player,
        window.first,
    )
    return None if score is None else Standing(ahead + 1, player, "", score, perfect), players


async def mode_totals(db: Sql, kinds: Sequence[Kind], player: int) -> list[ModeTotals]:
    rows = await db.report(
        f"""SELECT mode, assisted, COUNT(*), COUNT(CASE WHEN outcome = 'won' THEN 1 END),
            COUNT(CASE WHEN score = best THEN 1 END), MAX(score), MAX(longest_run)
        FROM games WHERE player = $1 AND outcome IS NOT NULL AND {kind_among(kinds)}
        GROUP BY assisted, mode ORDER BY assisted, mode""",
        player,
    )
    return [ModeTotals(Mode(mode), bool(assisted), *rest) for mode, assisted, *rest in rows]
