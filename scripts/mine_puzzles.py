"""Mine the puzzles, or check every one that ships against the plain search.

Mining is repeatable, and a larger --size only adds lines, so no number changes its meaning.
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from itertools import count
from pathlib import Path

import click
from rich.progress import Progress, track

from bot.engine.deals import Deal
from bot.engine.planner import Planner
from bot.engine.puzzles import Puzzle, describe, openings
from bot.engine.solver import Solution, winnable
from bot.features.puzzle.service import catalogue

FILE = Path(__file__).parents[1] / "bot/features/puzzle/service/puzzles.txt"
# Above every deal that the bot hands out for practice, so no puzzle spoils one.
FIRST_DEAL = 1_000_000_001
DEEPEST = 12
CHUNK, CHUNKS_AT_ONCE = 2000, 8


def scan(first: int) -> list[Puzzle]:
    found = []
    for number in range(first, first + CHUNK):
        if winnable(deal := Deal.numbered(number), False):
            solution, planner = Solution(deal, False), Planner(deal, False)
            if lines := list(openings(solution, planner)):
                found.append(describe(number, lines[number % len(lines)], solution, planner))
    return [puzzle for puzzle in found if puzzle.depth <= DEEPEST]


def mine(size: int) -> list[Puzzle]:
    puzzles: list[Puzzle] = []
    firsts = count(FIRST_DEAL, CHUNK)
    with ProcessPoolExecutor() as pool, Progress() as progress:
        bar = progress.add_task("Mining", total=size)
        while len(puzzles) < size:
            for found in pool.map(scan, [next(firsts) for _ in range(CHUNKS_AT_ONCE)]):
                puzzles += found
                progress.advance(bar, len(found))
    return puzzles[:size]


def check_all() -> None:
    fault_in = import_module("tests.support.plain_puzzles").fault_in
    puzzles = [*map(catalogue.puzzle, catalogue.numbers())]
    with ProcessPoolExecutor() as pool:
        found = list(track(pool.map(fault_in, puzzles, chunksize=50), "Checking", len(puzzles)))
    if faults := [f"#{number}: {fault}" for number, fault in enumerate(found, 1) if fault]:
        raise click.ClickException("\n".join(faults))
    click.echo(f"All {len(puzzles):,} puzzles hold.")


@click.command(help=__doc__)
@click.option("--size", default=12_000, show_default=True)
@click.option("--check", is_flag=True, help="Check, and mine nothing.")
def main(size: int, check: bool) -> None:
    if check:
        check_all()
        return
    puzzles = mine(size)
    lines = (f"{p.deal} {p.before} {p.depth} {p.luck:g} {p.ideas.value}\n" for p in puzzles)
    FILE.write_text("".join(lines), "ascii", newline="\n")
    click.echo(f"By depth: {sorted(Counter(puzzle.depth for puzzle in puzzles).items())}")


if __name__ == "__main__":
    main()
