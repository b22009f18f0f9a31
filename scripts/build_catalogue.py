"""Rebuild the catalogue: the lowest deal numbers of each band, with their best scores."""

from concurrent.futures import ProcessPoolExecutor
from itertools import count
from pathlib import Path

import click
from rich.progress import Progress

from bot.engine.deals import Deal
from bot.engine.grading import best_score, grade
from bot.features.practice.service.catalogue import SHELVES, Shelf

CHUNK = 500
CHUNKS_AT_ONCE = 16


def scan(first: int, shelves: list[Shelf]) -> list[tuple[Shelf, str]]:
    found = []
    rules = {(shelf.mode, shelf.wrap) for shelf in shelves}
    for number in range(first, first + CHUNK):
        deal = Deal.numbered(number)
        for mode, wrap in rules:
            difficulty = grade(deal, wrap, mode)
            if difficulty and (shelf := Shelf(mode, difficulty, wrap)) in shelves:
                found.append((shelf, f"{number} {best_score(number, wrap)}\n"))
    return found


@click.command(help=__doc__)
@click.option("--size", default=3000, show_default=True, help="Deals in each band.")
@click.option(
    "--out",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=Path(__file__).parents[1] / "bot/features/practice/service/deals",
)
def main(size: int, out: Path) -> None:
    lines: dict[Shelf, list[str]] = {shelf: [] for shelf in SHELVES}
    firsts = count(1, CHUNK)
    with ProcessPoolExecutor() as pool, Progress() as progress:
        bars = {shelf: progress.add_task(shelf.filename, total=size) for shelf in SHELVES}
        while unfilled := [shelf for shelf in SHELVES if len(lines[shelf]) < size]:
            scans = [pool.submit(scan, next(firsts), unfilled) for _ in range(CHUNKS_AT_ONCE)]
            for done in scans:
                for shelf, line in done.result():
                    lines[shelf].append(line)
                    progress.advance(bars[shelf])
    for shelf in SHELVES:
        (out / shelf.filename).write_text("".join(lines[shelf][:size]), "ascii", newline="\n")


if __name__ == "__main__":
    main()
