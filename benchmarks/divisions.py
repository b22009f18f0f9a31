"""Every table of a server of 50,000, and whether its Monday delays moves. It runs no Discord."""

import asyncio
import gc
import random
import time
from collections import Counter
from collections.abc import Awaitable
from contextlib import closing
from statistics import quantiles
from tempfile import TemporaryDirectory

from benchmarks.load import latencies
from bot.config.model import Config
from bot.engine.rules import DRAW
from bot.features.standings import store
from bot.features.standings.model import Tab, Unit
from bot.features.standings.settled.service import Settling
from bot.game import days
from bot.game.days import Day
from bot.game.model import Player
from bot.game.store import servers
from bot.platform.database.connect import open_database
from bot.platform.database.sql import Database
from bot.platform.worker import WorkerProcess
from tests.support.clock import TODAY, Clock
from tests.support.players import SERVER
from tests.support.seeding import LISTED, insert_many
from tests.support.services import NamedServices

PLAYERS = range(1, 50_001)
MOVERS = 20
REQUESTS = 300
# The highest total of each period, which settles how many different ones there are to count.
_HIGHEST = {Unit.DAY: 1700, Unit.WEEK: 8500, Unit.MONTH: 34_000, Unit.ALL_TIME: 200_000}


async def _fill(db: Database, today: Day) -> None:
    """Gives everyone a random total in every table."""
    names = (
        {"server": SERVER, "player": player, "name": f"p{player}", **LISTED} for player in PLAYERS
    )
    await insert_many(db, servers.MEMBERS, names)
    for table in {tab.table(SERVER, today) for tab in Tab if tab is not Tab.CHAMPIONS}:
        key = vars(table)
        possible = (
            range(0, _HIGHEST[table.span], 10) if table.span in _HIGHEST else range(900, 2400)
        )
        scores = {player: random.choice(possible) for player in PLAYERS}
        rows = (
            {
                "player": player,
                **key,
                "score": score,
                "perfect": 0,
                "finished": player,
                "hidden": False,
            }
            for player, score in scores.items()
        )
        await insert_many(db, store.TOTALS, rows)
        counts = Counter(scores.values()).items()
        await insert_many(
            db, store.SCORE_COUNTS, ({**key, "score": s, "players": n} for s, n in counts)
        )


async def _tables(services: NamedServices) -> None:
    for tab in (tab for tab in Tab if tab is not Tab.CHAMPIONS):
        for name, page in (("first page", 0), ("own page", None)):
            times = []
            for number in random.sample(PLAYERS, REQUESTS):
                player = Player(id=number, name=f"p{number}", server=SERVER)
                began = time.perf_counter()
                if tab is Tab.DIVISION:
                    assert await services.divisions.table(player, page)
                else:
                    assert (await services.leaderboards.leaderboard(player, tab, page)).rows
                    await services.divisions.has_division(player)
                times.append(time.perf_counter() - began)
            p95 = 1000 * quantiles(times, n=20)[-1]
            print(f"{tab.name.lower()}, {name}: p95 {p95:.1f} ms")


async def _moves_during(services: NamedServices, work: Awaitable[None]) -> list[float]:
    """How long each move took, counted from when it was due."""
    running = asyncio.ensure_future(work)
    times = []

    async def move(player: Player) -> None:
        board = await services.deal(player, deal="650")
        while not running.done():
            pause = random.uniform(0, 0.2)
            due = time.perf_counter() + pause
            await asyncio.sleep(pause)
            board = await services.play.move(player, board.game, board.revision, DRAW)
            times.append(time.perf_counter() - due)
            if board.moves_made > 10:
                board = await services.play.undo(player, board.game, board.revision, 0)

    await asyncio.gather(running, *(move(Player(id=n, name="")) for n in PLAYERS[:MOVERS]))
    return times


async def measure() -> None:
    random.seed(1)
    clock = Clock()
    with TemporaryDirectory() as folder, closing(WorkerProcess()) as worker:
        async with open_database(f"{folder}/divisions.db") as db:
            services = NamedServices(db, worker, clock, Config())
            settling = services.get(Settling)
            await _fill(db, TODAY)
            await settling.settle_due(SERVER)
            await _tables(services)
            gc.freeze()  # the bot does both of these once it has started
            gc.set_threshold(30_000, 2, 10)
            print(f"Moves at rest: {latencies(await _moves_during(services, asyncio.sleep(5)))}")
            clock.now = days.begins(days.monday_of(TODAY) + 7, "UTC") + days.SETTLED_AFTER
            began = time.perf_counter()
            times = await _moves_during(services, settling.settle_due(SERVER))
            print(f"Moves in {time.perf_counter() - began:.0f} s of settling: {latencies(times)}")
