"""Bursts of requests, large exports and hostile text."""

import asyncio
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load import Seat, latencies, megabytes, seated, timed
from benchmarks.processes import Running, running
from bot.engine.reading import read_deal
from bot.errors import Unreadable
from bot.features.daily.service.archive import read_day
from bot.game.kinds import PRACTICE
from bot.game.model import Game, Outcome
from bot.game.store.games import GAMES, to_row
from bot.platform.database.connect import open_database
from bot.text.typed_zones import read_zone
from tests.support.seeding import insert_many

EXPORTERS = range(1, 11)


async def _beside(bot: Running, name: str, burst: list) -> None:
    discord = bot.host.discord
    others = await seated(bot.host.discord, 5)
    beside = []
    discord.acknowledged_in.clear()
    answers = asyncio.gather(*burst)
    while not answers.done():
        # A new game waits its turn like any other command, so only moves are timed.
        presses = (seat.press(beside) for seat in others if seat.board.live)
        await asyncio.gather(*presses, asyncio.sleep(0.3))
    await answers
    print(f"{name}\n  acknowledged: {latencies(discord.acknowledged_in)}")
    print(f"  other players' moves meanwhile: {latencies(beside)}")


async def _dailies(bot: Running) -> None:
    times: list[float] = []

    async def start(number: int) -> None:
        await asyncio.sleep(number / 2000)
        await timed(bot.host.discord.slash(5_000_000 + number, "escalator-daily"), times)

    await _beside(bot, "2,000 dailies in one second", [*map(start, range(2000))])
    print(f"  dealt: {latencies(times)}")


async def _reviews(bot: Running) -> None:
    async def lost() -> Seat:
        return await (await Seat(bot.host.discord).sit(private=True)).finish()

    seats = []
    times = []
    for _ in range(6):
        seats += await asyncio.gather(*(lost() for _ in range(50)))
    await _beside(bot, "300 reviews at once", [seat.press(times, "Review") for seat in seats])
    print(f"  shown: {latencies(times)}")


async def _long_histories(path: Path) -> Path:
    game = Game(
        id=0,
        player=0,
        kind=PRACTICE,
        deal=650,
        mode="escalator",
        wrap=False,
        moves="7" * 45,
        outcome=Outcome.LOST,
    )
    async with open_database(str(path)) as db:
        games = (replace(game, id=n, player=EXPORTERS[n % 10]) for n in range(1, 500_001))
        await insert_many(db, GAMES, map(to_row, games))
    return path


async def _exports(bot: Running) -> None:
    discord = bot.host.discord
    peak = 0.0
    started = time.perf_counter()
    screens = [await discord.slash(user, "escalator-settings") for user in EXPORTERS]
    exports = asyncio.gather(*map(discord.press, EXPORTERS, screens, ["Export"] * 10))
    while not exports.done():
        peak = max(peak, megabytes(bot.pids))
        await asyncio.sleep(0.02)
    sent = sum("everything stored" in screen.text for screen in await exports)
    took = time.perf_counter() - started
    print(f"Ten exports of 50,000 games: {sent} sent in {took:.0f} s, at most {peak:.0f} MB")


def _hostile_text() -> None:
    for name, parser in (
        ("deal", read_deal),
        ("date", lambda t: read_day(t, 99)),
        ("zone", read_zone),
    ):
        times = []
        for filler in [" ", "#", ":", "1", "1,", "`", "a", "1 ", "\u200b"] * 2:
            started = time.perf_counter()
            try:
                parser(filler * (5995 // len(filler)) + "x")
            except Unreadable:
                times.append(time.perf_counter() - started)
        print(f"6,000 hostile characters as a {name}: {1000 * max(times[9:]):.1f} ms at worst")


async def measure() -> None:
    _hostile_text()
    with TemporaryDirectory() as folder:
        async with running(f"{folder}/new.db") as bot:
            await _dailies(bot)
            await _reviews(bot)
        async with running(await _long_histories(Path(folder) / "long.db")) as bot:
            await _exports(bot)
