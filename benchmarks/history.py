"""A database with a past, written in format 1 and upgraded as a host's would be."""

import time
from datetime import UTC, datetime
from pathlib import Path

from bot.features.standings.model import ScoringWindow, Unit
from bot.game import days
from bot.platform.database.connect import open_database
from tests.support.stand_in import SERVER

PLAYERS = range(1, 10_001)
_COUNT = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < $1)"


async def build(
    path: Path, results: int, players: int = len(PLAYERS), on_server: int = len(PLAYERS)
) -> Path:
    """Each of the players played every daily up to today's."""
    today = days.today(datetime.now(UTC), "UTC")
    played = range(today - results // players + 1, today + 1)
    async with open_database(str(path), up_to=1) as db, db.transaction(long_running=True) as tx:
        await tx.write("PRAGMA cache_size = -500000")
        await tx.write(
            f"""INSERT INTO members (server, player, name)
            {_COUNT} SELECT $2, i, 'p' || i FROM n""",
            on_server,
            SERVER,
        )
        for day in played:
            await tx.write(
                f"""INSERT INTO games (id, player, kind, deal, mode, wrap, best, day, private,
                    moves, revision, assisted, outcome, score, longest_run, dealt_at)
                {_COUNT} SELECT $2 << 40 | i, i, 'daily', $2, 'escalator', 0, 1700, $2, 1,
                    $3, 45, 0, 'lost', i * i * $2 % 100003 % 170 * 10, 5, 0 FROM n""",
                players,
                day,
                "7" * 45,
            )
        await tx.write(
            """INSERT INTO tries (day, player, game, score, perfect, fatal_move)
            SELECT day, player, id, score, 0, 12 FROM games"""
        )
        # Plain sums stand in for best-of totals: only the number of rows matters here.
        units = (Unit.WEEK, Unit.MONTH, Unit.ALL_TIME)
        for window in {ScoringWindow.around(day, unit) for day in played for unit in units}:
            await tx.write(
                """INSERT INTO totals (span, first_day, player, score, perfect)
                SELECT $1, $2, player, SUM(score), 0 FROM tries
                WHERE day BETWEEN $2 AND $3 GROUP BY player""",
                window.unit.value,
                window.first,
                window.last,
            )
    began = time.perf_counter()
    async with open_database(str(path)):
        took = time.perf_counter() - began
    print(f"Upgrading {results:,} dailies of {players:,} players: {took:.0f} s", flush=True)
    return path
