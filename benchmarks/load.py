"""Players who press buttons, and what it costs the processes that answer them."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

import psutil

from tests.support.screen import Screen
from tests.support.stand_in import StandIn

_newcomers = count(1_000_000)


def percentile(seconds: list[float], share: float) -> float:
    """In milliseconds."""
    return 1000 * sorted(seconds)[min(int(len(seconds) * share), len(seconds) - 1)]


def latencies(seconds: list[float]) -> str:
    p50, p99, worst = (percentile(seconds, share) for share in (0.5, 0.99, 1))
    return f"p50 {p50:.1f} ms, p99 {p99:.1f} ms, worst {worst:.1f} ms (n={len(seconds):,})"


async def timed(answer: Awaitable[Screen], into: list[float]) -> Screen:
    started = time.perf_counter()
    screen = await answer
    into.append(time.perf_counter() - started)
    if not screen.embed:
        raise RuntimeError(f"The bot refused: {screen.text}")
    return screen


class Seat:
    """One player, who takes the first legal move and then a new game."""

    def __init__(self, discord: StandIn, shard: int = 0) -> None:
        self.discord = discord
        self.user = next(_newcomers)
        self.shard = shard

    async def sit(self, **options: str) -> "Seat":
        # A first deal would be easy, and so would each New game after it.
        options = {"difficulty": "normal"} | options
        self.board = await self.discord.slash(self.user, where={"shard": self.shard}, **options)
        return self

    async def press(self, into: list[float], which: int | str | None = None) -> None:
        if which is None:
            which = self.board.moves[0] if self.board.live else "New game"
        pressing = self.discord.press(self.user, self.board, which, shard=self.shard)
        self.board = await timed(pressing, into)

    async def finish(self) -> "Seat":
        """Play to the end, and through any second chance, so that Review does not ask first."""
        while self.board.live:
            await self.press([])
        if "Second chance" in self.board.labels:
            chance = await self.discord.press(self.user, self.board, "Second chance")
            while chance.live:
                chance = await self.discord.press(self.user, chance, chance.moves[0])
        return self


async def seated(
    discord: StandIn, players: int, shards: int = 1, *, auto_draw: bool = False
) -> list[Seat]:
    async def sit(seat: Seat) -> Seat:
        await discord.set_auto_draw(seat.user, on=auto_draw)
        return await seat.sit()

    return await asyncio.gather(*(sit(Seat(discord, n % shards)) for n in range(players)))


def _family(pids: Iterable[int]) -> list[psutil.Process]:
    parents = [psutil.Process(pid) for pid in pids]
    return parents + [child for parent in parents for child in parent.children()]


def cpu_seconds(pids: Iterable[int]) -> float:
    total = 0.0
    for process in _family(pids):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def megabytes(pids: Iterable[int]) -> float:
    """Resident, worker processes included, so shared pages count more than once."""
    return sum(process.memory_info().rss for process in _family(pids)) / 1e6


@dataclass(frozen=True, kw_only=True)
class Burst:
    """What one round of presses cost."""

    cpu: float  # microseconds a press
    rate: float
    p50: float
    p99: float
    memory: float


async def flat_out(seats: list[Seat], pids: list[int], presses: int) -> Burst:
    """Every player presses again as soon as they are answered."""
    times: list[float] = []

    async def play(seat: Seat) -> None:
        for _ in range(presses // len(seats)):
            await seat.press(times)

    cpu = cpu_seconds(pids)
    started = time.perf_counter()
    await asyncio.gather(*map(play, seats))
    rate = len(times) / (time.perf_counter() - started)
    cost = 1e6 * (cpu_seconds(pids) - cpu) / len(times)
    return Burst(
        cpu=cost,
        rate=rate,
        p50=percentile(times, 0.5),
        p99=percentile(times, 0.99),
        memory=megabytes(pids),
    )


async def each_second(seconds: int, actions: Iterable[Callable[[], Awaitable[object]]]) -> None:
    """Each action once a second, on a schedule of its own that answers do not slow down."""
    chance = random.Random(1)
    started = time.perf_counter()

    async def repeat(action: Callable[[], Awaitable[object]], offset: float) -> None:
        for second in range(seconds):
            await asyncio.sleep(started + offset + second - time.perf_counter())
            await action()

    await asyncio.gather(*(repeat(action, chance.random()) for action in actions))
