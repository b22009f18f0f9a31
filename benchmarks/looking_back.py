"""A page of a long list of games, and whether look-ahead is estimated well."""

import random
import time
from contextlib import closing
from itertools import pairwise
from statistics import mean, quantiles
from tempfile import TemporaryDirectory

from bot.config.model import Config
from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.features.stats.game_list import GameFilter, GameList
from bot.features.stats.look_ahead import FEWEST_GAMES, fit, likeliest_depth
from bot.game.deal_lists import DealList
from bot.game.store import games as game_store
from bot.platform.database.connect import open_database
from bot.platform.worker import WorkerProcess
from tests.support.clock import Clock
from tests.support.lines import planned_game
from tests.support.players import ALICE, give_up, play
from tests.support.seeding import insert_many
from tests.support.services import NamedServices

GAMES = 50_000
DEPTHS = (0, 2, 5, 8)
RUNS = 40


async def _pages(services: NamedServices) -> None:
    """Every game is a lost face-up practice game, so most filters match none."""
    board = await play(services, ALICE, await services.deal(ALICE, deal="650"), "777")
    await give_up(services, ALICE, board)
    (row,) = await services.db.read(game_store.GAMES.select_sql)
    ids = range(board.game + 1, board.game + GAMES)
    copies = (dict(row) | {"id": game, "origin": str(game)} for game in ids)
    await insert_many(services.db, game_store.GAMES, copies)
    for wanted in GameFilter:
        times = []
        for beyond in [None] * 50 + random.sample(ids, 50):
            began = time.perf_counter()
            await services.get(GameList).page(ALICE, wanted, beyond)
            times.append(time.perf_counter() - began)
        print(f"{wanted.name.lower()}: p95 {1000 * quantiles(times, n=20)[-1]:.1f} ms")


def _estimates() -> None:
    """In each run, each planner plays the fewest games that give an estimate."""
    deals = DealList.of(Mode.FACE_UP, Difficulty.NORMAL, wrap=False).read().numbers
    in_order, exact, times = [], [], []
    for _ in range(RUNS):
        found = []
        for depth in DEPTHS:
            games = [planned_game(deal, depth) for deal in random.sample(deals, FEWEST_GAMES)]
            began = time.process_time()
            found.append(likeliest_depth([*map(fit, games)]))
            times.append((time.process_time() - began) / len(games))
            exact.append(found[-1] == depth)
        in_order.append(all(lower < higher for lower, higher in pairwise(found)))
    print(f"Depths {DEPTHS} come out in order in {sum(in_order)} of {RUNS} runs")
    print(f"{mean(exact):.0%} of estimates are exact. A game takes {1000 * mean(times):.0f} ms")


async def pages() -> None:
    random.seed(1)
    with TemporaryDirectory() as folder, closing(WorkerProcess()) as worker:
        async with open_database(f"{folder}/games.db") as db:
            await _pages(NamedServices(db, worker, Clock(), Config()))


async def look_ahead() -> None:
    random.seed(1)
    _estimates()
