"""Looking for deals to race on. It runs in the helper."""

from collections.abc import Iterable, Sequence

from bot.engine.deals import Deal
from bot.engine.grading import Difficulty, best_score, grade
from bot.engine.solver import winnable
from bot.engine.telling import is_telling
from bot.features.race.model import RaceDeal, Shelf


def _fits(deal: Deal, shelf: Shelf) -> bool:
    return grade(deal, False, shelf.mode) is shelf.difficulty and is_telling(deal, shelf.mode)


def search(numbers: Iterable[int], shelves: Sequence[Shelf]) -> list[RaceDeal]:
    """One look at each shuffle serves every shelf. A shelf of plain shuffles gets one deal."""
    plain = [shelf for shelf in shelves if shelf.difficulty is Difficulty.SHUFFLE]
    found = []
    for number in numbers:
        deal, shelf = Deal.numbered(number), plain.pop() if plain else None
        if not shelf and winnable(deal, False):
            shelf = next((shelf for shelf in shelves if _fits(deal, shelf)), None)
        if shelf:
            found.append(RaceDeal(number, *shelf, best_score(number, False)))
    return found
