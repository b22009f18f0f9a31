"""Compare beside Review, on a server where 50,000 have finished today's daily."""

import asyncio
import random
from datetime import UTC, datetime
from tempfile import TemporaryDirectory

from benchmarks.load import latencies, timed
from benchmarks.processes import running, until_idle
from bot.features.daily import store as daily_store
from bot.game import days
from bot.game.model import Player
from bot.platform.database.connect import open_database
from tests.support.lines import best_line, finished
from tests.support.seeding import add_deals_for_today, add_try
from tests.support.stand_in import SERVER

PLAYERS = range(1, 50_001)
ASKERS = 100


async def _fill(database: str) -> None:
    """Each player follows the best line for a while, and then loses."""
    async with open_database(database) as db:
        await add_deals_for_today(db)
        daily = await daily_store.load(db, days.today(datetime.now(UTC), "UTC"))
        best = best_line(daily.deal)
        lines = [finished(daily.deal, best[:good], max) for good in range(len(best) - 10)]
        for start in range(0, len(PLAYERS), 100):
            players = [Player(id=n, name=f"p{n}", server=SERVER) for n in PLAYERS[start:][:100]]
            await asyncio.gather(
                *(add_try(db, who, daily, random.choice(lines)) for who in players)
            )


async def measure() -> None:
    random.seed(1)
    with TemporaryDirectory() as folder:
        await _fill(database := f"{folder}/comparing.db")
        async with running(database) as bot:
            await until_idle(bot.pids)
            discord = bot.host.discord
            times: dict[str, list[float]] = {"Review": [], "Compare": []}
            for user in random.sample(PLAYERS, ASKERS):
                end = await discord.slash(user, "escalator-daily")
                if "Second chance" in end.labels:  # so that neither asks first
                    await discord.press(user, await discord.press(user, end, "Review"), "Answer")
                for button, taken in times.items():
                    await timed(discord.press(user, end, button), taken)
            for button, taken in times.items():
                print(f"{button}: {latencies(taken)}")
