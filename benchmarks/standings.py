"""Leaderboards of a very large server, and of everyone."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import history
from benchmarks.load import latencies, timed
from benchmarks.processes import running, standings_times
from tests.support.stand_in import SERVER

EVERYONE = 1_000_000
ON_SERVER = 50_000
AT_ONCE = 40
COMMAND = "escalator-leaderboard"


async def measure() -> None:
    with TemporaryDirectory() as folder:
        path = await history.build(Path(folder) / "large.db", EVERYONE, EVERYONE, ON_SERVER)
        async with running(path) as bot:
            discord = bot.host.discord
            for place, server in ((f"{ON_SERVER:,} on a server", SERVER), ("in a DM", None)):
                print(f"{place}: {latencies(await standings_times(discord, server))}")
            crowd: list[float] = []
            other: list[float] = []
            for _ in range(5):
                await asyncio.gather(
                    *(timed(discord.slash(n + 1, COMMAND), crowd) for n in range(AT_ONCE)),
                    timed(discord.slash(EVERYONE, COMMAND, {"server": SERVER + 1}), other),
                )
            print(f"{AT_ONCE} at once: {latencies(crowd)}")
            print(f"  another server's, asked last: {latencies(other)}")
