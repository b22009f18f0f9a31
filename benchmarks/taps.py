"""How many taps a casual player's game takes on the real process, and what it costs."""

import asyncio
import os
import random
from collections import defaultdict
from contextlib import AsyncExitStack
from statistics import mean, median, stdev
from tempfile import TemporaryDirectory

from benchmarks.load import Seat, cpu_seconds, seated
from benchmarks.processes import Running, running

AT_ONCE = 50
GAMES_EACH = 2
ROUNDS = 10


async def _round(bot: Running, seats: list[Seat], chance: random.Random) -> tuple[list[int], float]:
    """Each game's taps, and the CPU of a game with its New game, in milliseconds."""
    counts = []

    async def play(seat: Seat) -> None:
        for _ in range(GAMES_EACH):
            taps: list[float] = []
            while seat.board.live:
                await seat.press(taps, chance.choice([m for m in seat.board.moves if m < 7] or [7]))
            counts.append(len(taps))
            await seat.press([], "New game")

    cpu = cpu_seconds(bot.pids)
    await asyncio.gather(*map(play, seats))
    return counts, 1000 * (cpu_seconds(bot.pids) - cpu) / len(counts)


async def measure() -> None:
    with TemporaryDirectory() as folder:
        async with AsyncExitStack() as stack:
            bot = await stack.enter_async_context(running(f"{folder}/new.db"))
            bots = {"Auto-draw off": bot, "Auto-draw on": bot}
            if other := os.getenv("BENCHMARK_BESIDE"):
                apart = stack.enter_context(TemporaryDirectory())  # from the first one's backups
                beside = running(f"{apart}/other.db", 1, (other,))
                bots["The other version"] = await stack.enter_async_context(beside)
            seats = {
                name: await seated(each.host.discord, AT_ONCE, auto_draw=name == "Auto-draw on")
                for name, each in bots.items()
            }
            taps = defaultdict(list)
            costs = defaultdict(list)
            chance = random.Random(1)
            for _ in range(ROUNDS):
                for name, each in bots.items():
                    counts, cost = await _round(each, seats[name], chance)
                    taps[name] += counts
                    costs[name].append(cost)
    for name, counts in taps.items():
        error = 1.96 * stdev(counts) / len(counts) ** 0.5
        cost = median(costs[name])
        print(f"{name}: {mean(counts):.1f} ± {error:.1f} taps, {cost:.1f} ms CPU a game")
