"""The solver against a plain search, the face-down hints, and choosing a deal."""

import time
from collections.abc import Callable
from statistics import mean, stdev

from bot.engine.deals import Deal
from bot.engine.grading import Difficulty, reference_chance, reference_results
from bot.engine.rules import Mode
from bot.engine.solver import Solution, winnable
from bot.game.deal_lists import Catalogue, DealList
from tests.support.plain_search import plain_search
from tests.support.players import cleared_by_hints


def _shuffles(count: int) -> list[Deal]:
    return [Deal.numbered(number) for number in range(1, count + 1)]


def _normal(count: int, wrap: bool) -> list[Deal]:
    numbers = DealList.of(Mode.FACE_UP, Difficulty.NORMAL, wrap=wrap).read().numbers[:count]
    return [Deal.numbered(number) for number in numbers]


def _milliseconds(job: Callable[[Deal, bool], object], deals: list[Deal], wrap: bool) -> float:
    started = time.perf_counter()
    for deal in deals:
        job(deal, wrap)
    return 1000 * (time.perf_counter() - started) / len(deals)


def _paired(name: str, hints: list[float], reference: list[float], unit: str) -> None:
    gains = [ours - theirs for ours, theirs in zip(hints, reference, strict=True)]
    print(
        f"Face-down hints, {name}: {mean(hints):.2f}{unit} against the reference player's "
        f"{mean(reference):.2f}{unit} (gain {mean(gains):.2f} ± "
        f"{1.96 * stdev(gains) / len(gains) ** 0.5:.2f})"
    )


async def measure() -> None:
    for wrap in (False, True):
        for name, deals in (("shuffles", _shuffles(100)), ("normal deals", _normal(100, wrap))):
            plain = _milliseconds(lambda deal, w: plain_search(deal.cards, w)(), deals, wrap)
            best, verdict = (_milliseconds(job, deals, wrap) for job in (Solution, winnable))
            print(
                f"100 {name}{', wrap' * wrap}: plain {plain:.1f} ms, best score {best:.2f} ms "
                f"({plain / best:.0f}×), verdict {verdict:.2f} ms ({plain / verdict:.0f}×)"
            )
    deals = _shuffles(1000)
    expected = [sum(n * p for n, p in reference_results(d, False).items()) for d in deals]
    _paired("cards cleared in 1,000 shuffles", [*map(cleared_by_hints, deals)], expected, "")
    deals = _normal(1000, False)
    wins = [100.0 * (cleared_by_hints(deal) == 28) for deal in deals]
    _paired(
        "wins in 1,000 normal deals", wins, [100 * reference_chance(d, False) for d in deals], "%"
    )
    catalogue = Catalogue()
    started = time.perf_counter()
    for _ in range(200):
        next(catalogue.candidates(Mode.FACE_DOWN, Difficulty.HARD, wrap=False))
    print(f"Choosing 200 deals after boot: {1000 * (time.perf_counter() - started):.2f} ms in all")
