"""How hard a deal is, judged by the reference player's chance of winning it."""

from collections import defaultdict
from enum import StrEnum

from bot.engine.cards import NEIGHBOURS
from bot.engine.deals import STOCK, Deal
from bot.engine.pyramid import CARDS_LEFT, FULL, PLACES, REMOVALS
from bot.engine.rules import Mode
from bot.engine.solver import solve, winnable

EASY_FROM = 0.45
NORMAL_FROM = 0.10


class Difficulty(StrEnum):
    """How hard a deal is. A shuffle is any deal, and may not be winnable."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    SHUFFLE = "shuffle"


def reference_results(deal: Deal, wrap: bool) -> dict[int, float]:
    """The reference player's chance of clearing each number of cards.

    It never draws while a card plays, takes a play that exposes the most new cards, and breaks
    ties evenly.
    """
    ranks, tops, neighbours = deal.pyramid_ranks(), deal.pile_ranks(), NEIGHBOURS[wrap]
    results: dict[int, float] = defaultdict(float)
    # One entry for each place the player may stand with the same number of cards cleared.
    standing = {(FULL, 0, tops[0]): 1.0}
    while standing:
        following: dict[tuple[int, int, int], float] = defaultdict(float)
        for (shape, drawn, top), chance in standing.items():
            exposed = {ranks[place] for place, _ in REMOVALS[shape]}
            while exposed.isdisjoint(neighbours[top]) and drawn < STOCK:
                drawn += 1
                top = tops[drawn]
            plays = [(p, rest) for p, rest in REMOVALS[shape] if ranks[p] in neighbours[top]]
            if not plays:
                results[PLACES - CARDS_LEFT[shape]] += chance
            elif len(plays) > 1:
                most = max(len(REMOVALS[rest]) for _, rest in plays)
                plays = [(place, rest) for place, rest in plays if len(REMOVALS[rest]) == most]
            for place, rest in plays:
                following[rest, drawn, ranks[place]] += chance / len(plays)
        standing = following
    return dict(results)


def reference_chance(deal: Deal, wrap: bool) -> float:
    """The reference player's exact chance of winning a deal."""
    # Rounded, so that float error cannot carry a deal across a band's edge.
    return round(reference_results(deal, wrap).get(PLACES, 0.0), 12)


def grade(deal: Deal, wrap: bool, mode: Mode) -> Difficulty | None:
    """A deal's difficulty in a mode, or None if it would not be fair to hand out."""
    chance = reference_chance(deal, wrap)
    if chance >= EASY_FROM:
        return Difficulty.EASY
    if chance >= NORMAL_FROM:
        return Difficulty.NORMAL
    # Face down, a deal that the reference player never wins could need clairvoyance.
    if chance > 0 or (mode is Mode.FACE_UP and winnable(deal, wrap)):
        return Difficulty.HARD
    return None


def best_score(number: int, wrap: bool) -> int:
    """The most that any line of play scores on deal `number`."""
    return solve(Deal.numbered(number), wrap).best_score
