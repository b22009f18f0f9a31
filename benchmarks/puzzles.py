"""Whether the puzzle rating measures skill. The players are simulated planners."""

import random
import time
import tracemalloc
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import product
from statistics import mean, stdev
from tempfile import TemporaryDirectory

from benchmarks.load import latencies
from bot.config.model import Config
from bot.engine.planner import Planner
from bot.features.puzzle import store
from bot.features.puzzle.model import Attempt, AttemptState, Idea
from bot.features.puzzle.service import catalogue
from bot.features.puzzle.service.puzzles import choose, easiest_first
from bot.game.model import Player
from bot.platform.database.connect import open_database
from bot.platform.database.sql import Database
from bot.platform.worker import WorkerProcess
from tests.support.seeding import insert_many
from tests.support.services import NamedServices

DEPTHS = (0, 1, 2, 3, 5, 8)
PUZZLES = 40
SEEDS = 40


@dataclass(kw_only=True)
class Career:
    """One simulated player's rated puzzles."""

    attempts: list[Attempt] = field(default_factory=list)
    taps: list[int] = field(default_factory=list)  # in each solve
    since_settled: list[bool] = field(default_factory=list)  # whether each was solved

    @property
    def rating(self) -> int:
        return self.attempts[-1].rating


async def _career(services: NamedServices, player: Player, depth: int) -> Career:
    career = Career()
    settled = False
    for _ in range(PUZZLES):
        shown = await services.puzzles.rated(player)
        start = shown.attempt.start()
        planner = Planner(start.deal, False)
        while (now := shown.attempt).state is AttemptState.OPEN:
            move = random.choice(planner.choices(start.replay(now.moves), depth))
            shown = await services.attempts.move(player.id, now.key, now.revision, move)
        career.attempts.append(now)
        if now.solved:
            career.taps.append(now.revision)
        if settled:
            career.since_settled.append(now.solved)
        settled = shown.rating.settled
    return career


def _training(careers: list[Career]) -> None:
    attempts = [attempt for career in careers for attempt in career.attempts]
    print(f"A solve takes {mean(taps for each in careers for taps in each.taps):.1f} taps")
    for idea in Idea:
        share = mean(idea in catalogue.puzzle(each.puzzle).ideas for each in attempts)
        print(f"{share:.0%} of the puzzles served teach {idea.name.lower()}")
    print(f"The largest change of rating is {max(abs(each.change) for each in attempts)}")
    first_ten = [career.attempts[:10] for career in careers]
    ends = [ten[-1].rating for ten in first_ten if sum(each.solved for each in ten) == 8]
    print(
        f"The {len(ends)} who solve 8 of their first 10 are then rated {min(ends)} to {max(ends)}"
    )


async def _skill(services: NamedServices) -> None:
    careers = {depth: [] for depth in DEPTHS}
    for seed, depth in product(range(1, SEEDS + 1), DEPTHS):
        random.seed(player := 100 * seed + depth)
        careers[depth].append(await _career(services, Player(id=player, name=""), depth))
    for depth, runs in careers.items():
        ratings = [run.rating for run in runs]
        results = [each for run in runs for each in run.since_settled]
        print(
            f"Depth {depth}: rating {mean(ratings):.0f} (SD {stdev(ratings):.0f}), settled after "
            f"{PUZZLES - len(results) / SEEDS:.0f} puzzles, then solves {mean(results):.0%}"
        )
    apart = [weak.rating < strong.rating for weak, strong in product(careers[1], careers[5])]
    print(f"Depth 5 ends above depth 1 in {mean(apart):.1%} of {len(apart):,} pairs of runs")
    _training([career for runs in careers.values() for career in runs])


async def _choosing(db: Database) -> None:
    """The worst case: the 5,000 that they have seen are those nearest their level."""
    seen = [
        Attempt(player=1, puzzle=number, game=0, deal=1, wrap=False, lead_in="")
        for number in easiest_first()[:5000]
    ]
    await insert_many(db, store.ATTEMPTS, map(store.to_row, seen))
    times = []
    for _ in range(500):
        started = time.perf_counter()
        await choose(db, 1)
        times.append(time.perf_counter() - started)
    print(f"Choosing for someone who has seen 5,000: {latencies(times)}")


async def measure() -> None:
    for cached in (easiest_first, catalogue._lines):
        cached.cache_clear()
    tracemalloc.start()
    easiest_first()
    print(
        "The catalogue holds {:.1f} MB, and took {:.1f} to load".format(
            *(size / 1e6 for size in tracemalloc.get_traced_memory())
        )
    )
    tracemalloc.stop()
    with TemporaryDirectory() as folder, closing(WorkerProcess()) as worker:
        async with open_database(f"{folder}/puzzles.db") as db:
            await _skill(NamedServices(db, worker, lambda: datetime.now(UTC), Config()))
            await _choosing(db)
