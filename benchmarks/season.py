"""Twelve weeks of fair dailies on a server of 300 and one of six. The players are simulated."""

import asyncio
import random
import time
from collections import Counter, defaultdict
from contextlib import closing
from datetime import timedelta
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks.field import FIELD, choose_move
from bot.config.model import Config
from bot.engine.deals import Deal
from bot.engine.fairness import FIELD_DEPTHS
from bot.engine.planner import Planner
from bot.features.standings.division.model import MOST_MOVED
from bot.features.standings.model import SETTLING
from bot.game import days
from bot.game.days import Day
from bot.game.deal_pool import DealPool
from bot.game.model import Player
from bot.game.progress import Progress
from bot.game.store import players as player_store
from bot.platform.database.connect import open_database
from bot.platform.worker import WorkerProcess
from tests.support.clock import Clock
from tests.support.services import NamedServices

LARGE, SMALL = 1, 2
FIRST_MONDAY = 61
WEEKS = 12
JUDGED_WEEKS = 8
TURNOUT = 6 / 7
GROUPS = {"casual": [None], "depth 0 to 1": [0, 1], "depth 2 to 3": [2, 3], "depth 5 to 8": [5, 8]}


async def _play(
    services: NamedServices, player: Player, depth: int | None, planner: Planner
) -> None:
    board = await services.daily(player)
    position = (await services.games.load(board.game)).position()
    while not board.outcome:
        move = choose_move(planner, position, depth, board.sight.mode)
        board = await services.play.move(player, board.game, board.revision, move)
        position = Progress.along(position, str(move)).with_forced_draws().position


async def _play_day(services: NamedServices, day: Day, depths: dict[Player, int | None]) -> None:
    await services.run(SETTLING)
    await services.daily_deals.deal_ahead()
    planner = Planner(Deal.numbered((await services.daily_deals.of(day)).deal), wrap=False)
    playing = [player for player in depths if random.random() < TURNOUT]
    random.shuffle(playing)
    await asyncio.gather(*(_play(services, each, depths[each], planner) for each in playing))


async def _season(services: NamedServices, clock: Clock) -> None:
    crowd = {Player(id=n, name=f"p{n}", server=LARGE): FIELD[n % 7] for n in range(1, 301)}
    friends = {
        Player(id=1000 + depth, name=f"depth {depth}", server=SMALL): depth
        for depth in FIELD_DEPTHS
    }
    for player in (*crowd, *friends):
        await player_store.set_auto_draw(services.db, player.id, on=True)
    in_top_five = set()
    tiers = defaultdict(list)
    champions: Counter[str] = Counter()
    in_form: Counter[str] = Counter()
    for week in range(WEEKS):
        monday = FIRST_MONDAY + 7 * week
        for day in range(monday, monday + 7):
            clock.now = days.begins(day, "UTC") + timedelta(hours=13)
            await _play_day(services, day, crowd | friends)
        if week >= WEEKS - JUDGED_WEEKS:
            for player, depth in crowd.items():
                if table := await services.divisions.table(player, None):
                    tiers[depth].append(table.division.tier + 1)
                    in_top_five |= {player} if table.own_index < MOST_MOVED else set()
        clock.now = days.begins(monday + 7, "UTC") + days.SETTLED_AFTER
        await services.run(SETTLING)
        if week >= WEEKS - JUDGED_WEEKS:
            yesterday = await services.post_contents.yesterday(SMALL, monday + 6)
            champions.update(yesterday.titles[0].champions.values())
            in_form.update([yesterday.in_form.name] if yesterday.in_form else [])
    middling = [player in in_top_five for player, depth in crowd.items() if depth in (1, 2)]
    print(f"Of {len(middling)} players of depth 1 or 2, {mean(middling):.0%} had a top five")
    for name, depths in GROUPS.items():
        print(f"Mean tier, {name}: {mean(tier for d in depths for tier in tiers[d]):.2f}")
    print(f"Six friends: {len(champions | in_form)} were named on a Monday")
    print(f"  champion: {dict(champions)}\n  in form: {dict(in_form)}")


async def _searches(pool: DealPool) -> None:
    began = time.perf_counter()
    await pool.refill()
    took = time.perf_counter() - began
    print(f"Filling an empty pool of {sum(pool.sizes.values())}: {took:.0f} s")


async def measure() -> None:
    random.seed(1)
    clock = Clock()
    with TemporaryDirectory() as folder, closing(WorkerProcess()) as worker:
        async with open_database(f"{folder}/season.db") as db:
            services = NamedServices(db, worker, clock, Config())
            pool = services.get(DealPool)
            pool.sizes = {kind: size for kind, size in services.pool_sizes.items() if kind.fair}
            await _searches(pool)
            await _season(services, clock)
