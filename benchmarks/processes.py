"""The real bot and the floor, as processes against the stand-in."""

import asyncio
import os
import sys
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import history
from benchmarks.load import (
    Burst,
    Seat,
    cpu_seconds,
    each_second,
    flat_out,
    latencies,
    seated,
    timed,
)
from bot.features.standings.model import Tab
from tests.support import postgres
from tests.support.process import PROGRAM, Host, hosting, until
from tests.support.stand_in import SERVER, StandIn, stand_in
from tests.support.watched_disk import WatchedDisk

PLAYERS = 50
ROUNDS = 15
PRESSES = 1500
FLOOR = (sys.executable, str(Path(__file__).with_name("floor.py")))


@dataclass(frozen=True, kw_only=True)
class Running:
    """The processes under test, and the host that started them."""

    host: Host
    pids: list[int]


@asynccontextmanager
async def running(
    database: object,
    processes: int = 1,
    program: tuple[str, ...] = (PROGRAM,),
    disk: WatchedDisk | None = None,
) -> AsyncIterator[Running]:
    """The floor has no `database`."""
    with TemporaryDirectory() as folder:
        async with stand_in() as discord, hosting(discord, Path(folder), database, program) as host:
            pids = [
                (await host.on(disk).run(shard_count=processes, shard_ids=n)).pid
                for n in range(processes)
            ]
            await until(
                lambda: not database or any(p.lines("are complete") for p in host.processes)
            )
            await asyncio.sleep(3)  # for the first periodic tasks
            yield Running(host=host, pids=pids)


def _medians(rounds: list[Burst]) -> Burst:
    return Burst(
        **{name: median(getattr(each, name) for each in rounds) for name in vars(rounds[0])}
    )


async def until_idle(pids: list[int]) -> None:
    """A new installation's search for fair deals is no part of what a press costs."""
    async with asyncio.timeout(600):
        while True:
            before = cpu_seconds(pids)
            await asyncio.sleep(2)
            if cpu_seconds(pids) - before < 0.2:
                return


async def compare(contenders: dict[str, Running]) -> None:
    """They take turns, so that a busy moment on the machine falls on all alike."""
    await until_idle([pid for contender in contenders.values() for pid in contender.pids])
    seats = {n: await seated(c.host.discord, PLAYERS, len(c.pids)) for n, c in contenders.items()}
    bursts: dict[str, list[Burst]] = {name: [] for name in contenders}
    for _ in range(1 + ROUNDS):
        for name, contender in contenders.items():
            bursts[name].append(await flat_out(seats[name], contender.pids, PRESSES))
    # The first round is a warm-up.
    medians = {name: _medians(rounds[1:]) for name, rounds in bursts.items()}
    for name, burst in medians.items():
        floor = medians.get("Floor")
        ratio = f" ({burst.cpu / floor.cpu:.2f}× the floor)" if floor else ""
        print(
            f"{name}: {burst.cpu:.0f} µs CPU a press{ratio}, {burst.rate:,.0f} a second, "
            f"p50 {burst.p50:.0f} ms, p99 {burst.p99:.0f} ms, {burst.memory:.0f} MB"
        )


async def presses() -> None:
    with TemporaryDirectory() as folder:
        async with AsyncExitStack() as stack:
            programs = {
                "Floor": running(None, 1, FLOOR),
                "Floor, tuned as the bot is": running(None, 1, (*FLOOR, "--tuned")),
                "Bot": running(f"{folder}/new.db"),
            }
            if other := os.getenv("BENCHMARK_BESIDE"):
                apart = stack.enter_context(TemporaryDirectory())  # from the first one's backups
                programs["The other version"] = running(f"{apart}/other.db", 1, (other,))
            await compare({n: await stack.enter_async_context(p) for n, p in programs.items()})


async def _coaching(bot: Running) -> None:
    discord = bot.host.discord

    async def finished() -> Seat:
        return await (await Seat(discord).sit(wrap=True)).finish()

    async def fresh() -> Seat:
        return await Seat(discord).sit(wrap=True)

    others = await seated(discord, 5)
    for button, prepare in (("Hint", fresh), ("Review", finished)):
        alone = []
        together = []
        beside = []
        for _ in range(20):
            await (await prepare()).press(alone, button)
        seats = await asyncio.gather(*(prepare() for _ in range(50)))
        burst = asyncio.gather(*(seat.press(together, button) for seat in seats))
        while not burst.done():
            await asyncio.gather(*(seat.press(beside) for seat in others), asyncio.sleep(0.01))
        await burst
        print(f"{button}, alone: {latencies(alone)}")
        print(f"{button}, 50 at once: {latencies(together)}")
        print(f"  other presses meanwhile: {latencies(beside)}")


async def standings_times(discord: StandIn, server: int | None) -> list[float]:
    times: list[float] = []
    for user in range(1, 11):
        board = await discord.slash(user, "escalator-leaderboard", {"server": server})
        for tab in Tab:
            await timed(
                discord.press(user, board, 0, values=[str(tab.value)], server=server), times
            )
    return times


async def _reports(bot: Running) -> None:
    discord = bot.host.discord
    for place, server in (("10,000 on the server", SERVER), ("in a DM", None)):
        print(f"Standings, {place}: {latencies(await standings_times(discord, server))}")
    times: list[float] = []
    for user in range(1, 31):
        await timed(discord.slash(user, "escalator-stats"), times)
    print(f"Stats: {latencies(times)}")


async def _steady(bot: Running, seconds: int = 30) -> None:
    discord = bot.host.discord
    users = iter(history.PLAYERS)
    moves = []
    hints = []
    standings = []
    backups = 0

    async def hint() -> None:
        await (await Seat(discord).sit()).press(hints, "Hint")

    async def leaderboard() -> None:
        await timed(discord.slash(next(users), "escalator-leaderboard"), standings)

    playing = [partial(seat.press, moves) for seat in await seated(discord, 200, len(bot.pids))]
    load = asyncio.create_task(each_second(seconds, playing + [hint] * 10 + [leaderboard] * 2))
    while not load.done():
        status, output = await bot.host.finish("backup", "copy.db")
        if status:
            raise RuntimeError(output)
        await asyncio.to_thread((bot.host.folder / "copy.db").unlink)
        backups += 1
    await load
    print(f"200 presses a second, beside 10 hints and 2 standings a second and {backups} backups:")
    for name, times in (("presses", moves), ("hints", hints), ("standings", standings)):
        print(f"  {name}: {latencies(times)}")


async def scale() -> None:
    with TemporaryDirectory() as folder:
        small = await history.build(Path(folder) / "small.db", 100_000)
        large = await history.build(Path(folder) / "large.db", 1_000_000)
        os.sync()
        print(f"A million dailies take {large.stat().st_size / 1e6:.0f} MB")
        async with running(None, 1, FLOOR) as floor, running(small) as tenth, running(large) as bot:
            await compare({"Floor": floor, "100,000 games": tenth, "1,000,000 games": bot})
            await _reports(bot)
            await _coaching(bot)
            await _steady(bot)
            seats = await seated(bot.host.discord, PLAYERS)
            sizes = []
            for _ in range(5):
                sizes.append((await flat_out(seats, bot.pids, 20_000)).memory)
            print("MB after each further 20,000 presses:", *(f"{size:.0f}" for size in sizes))


async def databases() -> None:
    if not postgres.binaries():
        print("Skipped: PostgreSQL is not installed")
        return
    with TemporaryDirectory() as folder, postgres.own_cluster() as cluster:
        server = [int((cluster.folder / "data/postmaster.pid").read_text().split()[0])]
        async with AsyncExitStack() as stack:
            enter = stack.enter_async_context
            one, two = [await enter(postgres.scratch_database(cluster.url)) for _ in range(2)]
            contenders = {
                "Floor": await enter(running(None, 1, FLOOR)),
                "SQLite": await enter(running(f"{folder}/new.db")),
                "PostgreSQL": await enter(running(one)),
                "PostgreSQL, two processes": await enter(running(two, 2)),
            }
            before = cpu_seconds(server)
            await compare(contenders)
            cost = 1e6 * (cpu_seconds(server) - before) / (2 * (1 + ROUNDS) * PRESSES)
            print(f"The PostgreSQL server itself: {cost:.0f} µs CPU a press")
            large = await history.build(Path(folder) / "large.db", 1_000_000)
            url = await enter(postgres.scratch_database(cluster.url))
            started = time.perf_counter()
            copying = await contenders["SQLite"].host.spawn("copy-database", large, url)
            if await copying.process.wait():
                raise RuntimeError(copying.log)
            print(f"copy-database, a million dailies: {time.perf_counter() - started:.0f} s")
            await _reports(await enter(running(url)))
