"""Mine the puzzles, or check every one that ships against the plain search.

Mining is repeatable, and a larger --size only adds lines, so no number changes its meaning.
"""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from itertools import count, pairwise
from pathlib import Path

import click
from rich.progress import Progress, track

from bot.engine.cards import RANK, RANKS
from bot.engine.deals import STOCK, Deal
from bot.engine.planner import Planner
from bot.engine.pyramid import CARDS_LEFT
from bot.engine.rules import DRAW, Line, Position
from bot.engine.solver import Solution, winnable
from bot.features.puzzle.model import LONG_RUN, Idea, Puzzle
from bot.features.puzzle.service import catalogue

FILE = Path(__file__).parents[1] / "bot/features/puzzle/service/puzzles.txt"
# Above every deal that the bot hands out for practice, so no puzzle spoils one.
FIRST_DEAL = 1_000_000_001
DEEPEST = 12
CARDS = range(4, 15)
MOST_LUCK = round(1 / 3, 12)
_END_RANKS = (0, len(RANKS) - 1)
CHUNK = 2000
CHUNKS_AT_ONCE = 8


def openings(solution: Solution, planner: Planner) -> Iterator[Line]:
    """The beginnings of a won deal's best line that lead to a puzzle."""
    line = solution.best_line(solution.start)
    for made, position in enumerate(solution.start.along(line)):
        fits = CARDS_LEFT[position.shape] in CARDS and set(position.moves()) - {DRAW}
        if fits and planner.casual_chance(position) <= MOST_LUCK:
            yield line[:made]


def depth_of(planner: Planner, position: Position) -> int:
    """The least at which the planner is certain to win. `position` must be winnable."""
    return next(k for k in range(STOCK + 1) if planner.win_chance(position, k) == 1)


def ideas_of(solution: Solution, planner: Planner, start: Position) -> Idea:
    answer = solution.best_line(start)
    cards = start.spell(answer)
    # Only a 2 or a Queen can be followed by an Ace or a King.
    lead_ins = {a for a, b in pairwise(cards) if a and b and RANK[b] in _END_RANKS}
    found = Idea(0) if planner.casual_chance(start) else Idea.PASS
    if "#" * LONG_RUN in "".join("#" if card else " " for card in cards):
        found |= Idea.RUN
    for position, played in zip(start.along(answer), cards, strict=False):
        plays = [position.after(move) for move in position.moves() if move != DRAW]
        for losing in (play.top for play in plays if not solution.can_win(play)):
            if played and RANK[played] == RANK[losing]:
                found |= Idea.TWINS
            elif losing in lead_ins:
                found |= Idea.SAVE
    return found


def describe(number: int, before: Line, solution: Solution, planner: Planner) -> Puzzle:
    position = solution.start.replay(before)
    luck = round(planner.casual_chance(position), 3)
    ideas = ideas_of(solution, planner, position)
    return Puzzle(
        deal=number, before=before, depth=depth_of(planner, position), luck=luck, ideas=ideas
    )


def scan(first: int) -> list[Puzzle]:
    found = []
    for number in range(first, first + CHUNK):
        deal = Deal.numbered(number)
        if winnable(deal, wrap=False):
            solution = Solution(deal, wrap=False)
            planner = Planner(deal, wrap=False)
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
def main(*, size: int, check: bool) -> None:
    if check:
        check_all()
        return
    puzzles = mine(size)
    lines = (f"{p.deal} {p.before} {p.depth} {p.luck:g} {p.ideas.value}\n" for p in puzzles)
    FILE.write_text("".join(lines), "ascii", newline="\n")
    click.echo(f"By depth: {sorted(Counter(puzzle.depth for puzzle in puzzles).items())}")


if __name__ == "__main__":
    main()
