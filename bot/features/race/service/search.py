"""Looking for deals to race on. It runs in the worker."""

from collections.abc import Iterable, Sequence

from bot.engine.deals import Deal
from bot.engine.grading import Difficulty, best_score, grade
from bot.engine.solver import winnable
from bot.engine.telling import is_telling
from bot.features.race.model import RaceDeal, RaceRules


def _fits(deal: Deal, rules: RaceRules) -> bool:
    return grade(deal, wrap=False, mode=rules.mode) is rules.difficulty and is_telling(
        deal, rules.mode
    )


def search(numbers: Iterable[int], wanted: Sequence[RaceRules]) -> list[RaceDeal]:
    """Those of these deals that suit any of the `wanted` rules, which are tried in order.

    Any deal would suit a plain shuffle, so such rules get only one.
    """
    shuffles = [rules for rules in wanted if rules.difficulty is Difficulty.SHUFFLE]
    found = []
    for number in numbers:
        deal = Deal.numbered(number)
        rules = shuffles.pop() if shuffles else None
        if rules is None and winnable(deal, wrap=False):
            rules = next((each for each in wanted if _fits(deal, each)), None)
        if rules:
            best = best_score(number, wrap=False)
            found.append(
                RaceDeal(deal=number, mode=rules.mode, difficulty=rules.difficulty, best=best)
            )
    return found
