"""The size of the table's pictures, and the CPU that drawing one takes."""

import time
from collections.abc import Callable
from functools import partial
from statistics import mean

from bot.engine.deals import Deal
from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.engine.sight import see
from bot.engine.solver import solve
from bot.game.deal_lists import DealList
from bot.game.model import Win
from bot.game.progress import gone_by
from bot.game.views.pictures.table import draw_table
from bot.game.views.pictures.win import draw_win
from bot.game.views.table import Marks, Table

DEALS = 50


def _report(name: str, drawings: list[Callable[[], bytes]]) -> None:
    sizes = []
    times = []
    for draw in drawings:
        started = time.thread_time()
        sizes.append(len(draw()) / 1000)
        times.append(1000 * (time.thread_time() - started))
    print(
        f"{name}: {mean(sizes):.0f} kB, at most {max(sizes):.0f}; {mean(times):.1f} ms of CPU, "
        f"p99 {sorted(times)[len(times) * 99 // 100]:.1f} (n={len(times):,})"
    )


async def measure() -> None:
    numbers = DealList.of(Mode.FACE_UP, Difficulty.NORMAL, wrap=False).read().numbers[:DEALS]
    solutions = [solve(Deal.numbered(number), wrap=False) for number in numbers]
    games = {solution.start: solution.best_line(solution.start) for solution in solutions}
    for mode in Mode:
        tables = [
            Table(sight=see(position, mode), gone=gone_by(position, mode))
            for start, line in games.items()
            for position in start.along(line)
        ]
        _report(f"Boards, {mode}", [partial(draw_table, table) for table in tables])
    numbered = [
        Table(sight=see(start, Mode.FACE_UP), marks=Marks(line=tuple(start.spell(line))))
        for start, line in games.items()
    ]
    _report("Every card numbered", [partial(draw_table, table) for table in numbered])
    wins = [Win.along(start, line) for start, line in games.items()]
    _report("Wins", [partial(draw_win, win, perfect=False) for win in wins])
