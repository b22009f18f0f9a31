"""A database with a past: one server whose 10,000 players each played every daily."""

import random
from datetime import UTC, datetime
from pathlib import Path

from bot.engine.rules import Mode
from bot.features.daily.model import RANKED
from bot.features.daily.store import TRIES
from bot.features.standings.model import totalled
from bot.game import days
from bot.game.model import Game, Outcome
from bot.game.store.games import GAMES, to_row
from bot.game.store.servers import MEMBERS
from bot.platform.database.connect import open_database
from tests.support.stand_in import SERVER

PLAYERS = range(1, 10_001)


async def build(path: Path, results: int) -> Path:
    chance, today = random.Random(1), days.today(datetime.now(UTC), "UTC")
    played = range(today - results // len(PLAYERS) + 1, today + 1)
    async with open_database(str(path)) as db, db.transaction(patient=True) as tx:
        await tx.write("PRAGMA cache_size = -500000")
        members = [(SERVER, player, f"p{player}") for player in PLAYERS]
        await tx.write_many(MEMBERS.insert, members)
        for day in played:
            game = Game(0, 0, RANKED, 650, Mode.FACE_UP, False, best=1700, day=day)
            game = game._replace(moves="7" * 45, revision=45, outcome=Outcome.LOST, longest_run=5)
            games = [
                game._replace(
                    id=day << 40 | player, player=player, score=10 * chance.randrange(170)
                )
                for player in chance.sample(PLAYERS, len(PLAYERS))
            ]
            await tx.write_many(GAMES.insert, [*map(to_row, games)])
            tries = [(day, game.player, game.id, game.score, 0, 12) for game in games]
            await tx.write_many(TRIES.insert, tries)
        # Plain sums stand in for best-of totals: only the number of rows matters here.
        for window in {each for day in played for each in totalled(day)}:
            await tx.write(
                """INSERT INTO totals (span, first_day, player, score, perfect)
                SELECT $1, $2, player, SUM(score), 0 FROM tries
                WHERE day BETWEEN $2 AND $3 GROUP BY player""",
                *window[:3],
            )
    return path
