"""Rebuild the catalogue: the lowest deal numbers of each band, with their best scores."""

from concurrent.futures import ProcessPoolExecutor
from itertools import count
from pathlib import Path

import click
from rich.progress import Progress

from bot.engine.deals import Deal
from bot.engine.grading import best_score, grade
from bot.game.deal_lists import DEAL_LISTS, DealList

CHUNK = 500
CHUNKS_AT_ONCE = 16


def scan(first: int, deal_lists: list[DealList]) -> list[tuple[DealList, str]]:
    found = []
    rules = {(deal_list.mode, deal_list.wrap) for deal_list in deal_lists}
    for number in range(first, first + CHUNK):
        deal = Deal.numbered(number)
        for mode, wrap in rules:
            difficulty = grade(deal, wrap, mode)
            if (
                difficulty
                and (deal_list := DealList(mode=mode, difficulty=difficulty, wrap=wrap))
                in deal_lists
            ):
                found.append((deal_list, f"{number} {best_score(number, wrap)}\n"))
    return found


@click.command(help=__doc__)
@click.option("--size", default=3000, show_default=True, help="Deals in each band.")
@click.option(
    "--out",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=Path(__file__).parents[1] / "bot/game/deals",
)
def main(size: int, out: Path) -> None:
    lines: dict[DealList, list[str]] = {deal_list: [] for deal_list in DEAL_LISTS}
    firsts = count(1, CHUNK)
    with ProcessPoolExecutor() as pool, Progress() as progress:
        bars = {
            deal_list: progress.add_task(deal_list.filename, total=size) for deal_list in DEAL_LISTS
        }
        while unfilled := [deal_list for deal_list in DEAL_LISTS if len(lines[deal_list]) < size]:
            scans = [pool.submit(scan, next(firsts), unfilled) for _ in range(CHUNKS_AT_ONCE)]
            for done in scans:
                for deal_list, line in done.result():
                    lines[deal_list].append(line)
                    progress.advance(bars[deal_list])
    for deal_list in DEAL_LISTS:
        (out / deal_list.filename).write_text(
            "".join(lines[deal_list][:size]), "ascii", newline="\n"
        )


if __name__ == "__main__":
    main()
