"""Who stands where: by day from the tries, and over longer spans from running totals."""

from enum import StrEnum
from typing import NamedTuple

from bot.store.database import Sql


class Span(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"


class Stretch(NamedTuple):
    span: Span
    first: int
    last: int
    counted: int  # how many of a player's best days count


class Standing(NamedTuple):
    rank: int
    player: int
    name: str
    score: int
    perfect: int


class Result(NamedTuple):
    name: str
    score: int
    perfect: int
    fatal_move: int | None


# CROSS JOIN makes SQLite start from the server's members, not from everyone who played.
_ON_SERVER = """members m CROSS JOIN {scores} s WHERE m.server = $1 AND s.player = m.player
    AND NOT EXISTS (SELECT 1 FROM hidden h WHERE h.server = m.server AND h.player = m.player)"""


def _scores(span: Span) -> str:
    """One row a player, for the stretch that starts on day $2."""
    if span is Span.DAY:
        return "(SELECT player, score, perfect FROM tries WHERE day = $2 AND score IS NOT NULL)"
    return f"(SELECT player, score, perfect FROM totals WHERE span = '{span}' AND first_day = $2)"


async def retotal(db: Sql, player: int, stretch: Stretch) -> None:
    """Recomputed from the tries rather than added to, so a total cannot drift."""
    await db.write(
        """INSERT INTO totals
        SELECT $2, $3, $1, SUM(score), SUM(perfect) FROM (
            SELECT CASE WHEN ROW_NUMBER() OVER (ORDER BY score DESC) <= $5 THEN score ELSE 0 END
                AS score, perfect
            FROM tries WHERE player = $1 AND day BETWEEN $3 AND $4 AND score IS NOT NULL
        ) AS days WHERE TRUE
        ON CONFLICT (span, first_day, player)
        DO UPDATE SET score = excluded.score, perfect = excluded.perfect""",
        player,
        *stretch,
    )


async def page(
    db: Sql, server: int, stretch: Stretch, viewer: int, skip: int, size: int
) -> tuple[list[Standing], Standing | None, int]:
    """One page, the viewer's own row, and the number of players."""
    rows = await db.report(
        f"""WITH board AS MATERIALIZED (
            SELECT m.player, m.name, s.score, s.perfect
            FROM {_ON_SERVER.format(scores=_scores(stretch.span))}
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
        *(server, stretch.first, viewer, skip, size),
    )
    listed = [Standing(*row[2:]) for row in rows if not row[0]]
    own = next((Standing(*row[2:]) for row in rows if row[0]), None)
    return listed, own, rows[0][1] if rows else 0


async def among_everyone(db: Sql, stretch: Stretch, player: int) -> tuple[Standing | None, int]:
    scores = _scores(stretch.span)
    ((players, score, perfect, ahead),) = await db.report(
        f"""SELECT (SELECT COUNT(*) FROM {scores} s), own.score, own.perfect,
            (SELECT COUNT(*) FROM {scores} s WHERE s.score > own.score)
        FROM (SELECT 1) AS one LEFT JOIN {scores} own ON own.player = $1""",
        player,
        stretch.first,
    )
    return None if score is None else Standing(ahead + 1, player, "", score, perfect), players


async def results(db: Sql, server: int, day: int) -> list[Result]:
    """A server's finished tries on one day, best first."""
    rows = await db.report(
        f"""SELECT m.name, s.score, s.perfect, s.fatal_move FROM {_ON_SERVER.format(scores="tries")}
        AND s.day = $2 AND s.score IS NOT NULL ORDER BY s.score DESC, s.player""",
        server,
        day,
    )
    return [Result(*row) for row in rows]


async def server_played(db: Sql, server: int, day: int) -> bool:
    sql = f"SELECT 1 FROM {_ON_SERVER.format(scores='tries')} AND s.day = $2 LIMIT 1"
    return bool(await db.report(sql, server, day))
