"""How many taps a casual player's game takes, on the real process."""

import asyncio
import random
from statistics import mean, stdev
from tempfile import TemporaryDirectory

from benchmarks.load import Seat, cpu_seconds
from benchmarks.processes import Running, running

GAMES, AT_ONCE = 1000, 50


async def _games(bot: Running, auto_draw: bool) -> list[int]:
    chance = random.Random(1)

    async def player() -> list[int]:
        seat, counts = await Seat(bot.host.discord).sit(), []
        if auto_draw:
            await seat.press([], "Auto-draw")
        for _ in range(GAMES // AT_ONCE):
            taps: list[float] = []
            while seat.board.live:
                await seat.press(taps, chance.choice([m for m in seat.board.moves if m < 7] or [7]))
            counts.append(len(taps))
            await seat.press([], "New game")
        return counts

    return [
        n for counts in await asyncio.gather(*(player() for _ in range(AT_ONCE))) for n in counts
    ]


async def measure() -> None:
    with TemporaryDirectory() as folder:
        async with running(f"{folder}/new.db") as bot:
            for auto_draw in (False, True):
                cpu = cpu_seconds(bot.pids)
                taps = await _games(bot, auto_draw)
                print(
                    f"Auto-draw {'on' if auto_draw else 'off'}: {mean(taps):.1f} ± "
                    f"{1.96 * stdev(taps) / GAMES**0.5:.1f} taps a game, "
                    f"{1000 * (cpu_seconds(bot.pids) - cpu) / GAMES:.0f} ms CPU a game"
                )
