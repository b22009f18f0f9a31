"""`escalator-bot odds`."""

import math
from collections import defaultdict

from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table

from bot.engine.deals import Deal
from bot.engine.grading import Difficulty, grade, reference_chance
from bot.engine.rules import Mode

_Z = 1.96


def _observe(deal: Deal, *, wrap: bool) -> dict[str, float]:
    difficulty = grade(deal, wrap, Mode.FACE_UP)
    # Face up, only an unwinnable deal has no grade, and that is most of them.
    chance = reference_chance(deal, wrap) if difficulty else 0.0
    return {
        "Winnable": difficulty is not None,
        "Won by the reference player": chance,
        "easy": difficulty is Difficulty.EASY,
        "normal": difficulty is Difficulty.NORMAL,
        "hard": difficulty is Difficulty.HARD,
        "hard, face down": difficulty is Difficulty.HARD and chance > 0,
    }


def interval(total: float, count: int) -> tuple[float, float]:
    """Wilson's 95% interval. For a mean of chances it errs on the wide side."""
    centre = (total + _Z**2 / 2) / (count + _Z**2)
    spread = _Z * math.sqrt(total * (count - total) / count + _Z**2 / 4) / (count + _Z**2)
    return max(centre - spread, 0), min(centre + spread, 1)


def print_odds(deals: int) -> None:
    totals: dict[str, list[float]] = defaultdict(lambda: [0, 0])
    for number in track(range(1, deals + 1), "Solving", console=Console(stderr=True)):
        deal = Deal.numbered(number)
        for wrap in (False, True):
            for name, value in _observe(deal, wrap=wrap).items():
                totals[name][wrap] += value

    def cell(total: float) -> str:
        low, high = interval(total, deals)
        return f"{total / deals:.2%} ({100 * low:.2f} to {100 * high:.2f})"

    table = Table("Share of shuffles", "No wrap", "Wrap", box=box.MARKDOWN)
    for name, both in totals.items():
        table.add_row(name, *map(cell, both))
    console = Console(highlight=False, width=100)
    console.print(table)
    console.print(f"Deals 1 to {deals:,}, with 95% confidence intervals.")
