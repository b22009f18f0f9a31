"""A database with a past: one server whose 10,000 players each played every daily."""

import random
from datetime import UTC, datetime
from pathlib import Path

from bot.engine.rules import Mode
from bot.service import calendar
from bot.store.connect import open_database
from bot.store.database import marks
from bot.store.games import Game, Kind, Outcome
from tests.support.stand_in import SERVER

PLAYERS = range(1, 10_001)


async def build(path: Path, results: int) -> Path:
    chance, today = random.Random(1), calendar.today(datetime.now(UTC), "UTC")
    days = range(today - results // len(PLAYERS) + 1, today + 1)
    async with open_database(str(path)) as db, db.transaction(patient=True) as tx:
        await tx.write("PRAGMA cache_size = -500000")
        members = [(SERVER, player, f"p{player}") for player in PLAYERS]
        await tx.write_many("INSERT INTO members VALUES ($1, $2, $3)", members)
        for day in days:
            game = Game(0, 0, Kind.DAILY, 650, Mode.FACE_UP, False, best=1700, day=day)
            game = game._replace(moves="7" * 45, revision=45, outcome=Outcome.LOST, longest_run=5)
            games = [
                game._replace(
                    id=day << 40 | player, player=player, score=10 * chance.randrange(170)
                )
                for player in chance.sample(PLAYERS, len(PLAYERS))
            ]
            await tx.write_many(f"INSERT INTO games VALUES ({marks(len(game))})", games)
            tries = [(day, game.player, game.id, game.score, 0, 12) for game in games]
            await tx.write_many(f"INSERT INTO tries VALUES ({marks(6)})", tries)
        # Plain sums stand in for best-of totals: only the number of rows matters here.
        for stretch in {each for day in days for each in calendar.totalled(day)}:
            await tx.write(
                """INSERT INTO totals SELECT $1, $2, player, SUM(score), 0 FROM tries
                WHERE day BETWEEN $2 AND $3 GROUP BY player""",
                *stretch[:3],
            )
    return path
