"""Whether a deal tells players apart: few tie, luck is rarely perfect, and planning pays."""

from collections import defaultdict
from collections.abc import Iterable

from bot.engine.cards import NEIGHBOURS
from bot.engine.deals import STOCK, Deal
from bot.engine.grading import Difficulty, grade
from bot.engine.planner import Planner
from bot.engine.pyramid import EMPTY, FULL, REMOVALS
from bot.engine.rules import Mode
from bot.engine.scoring import card_points, win_points
from bot.engine.solver import Solution

MOST_TIES = 0.15
MOST_LUCK = 0.02
PLANNER_DEPTH, PLANNER_WINS = 5, 0.5


def casual_scores(deal: Deal, wrap: bool) -> dict[int, float]:
    """The chance of each final score, for one who plays any card that plays and otherwise draws."""
    ranks, tops, neighbours = deal.pyramid_ranks(), deal.pile_ranks(), NEIGHBOURS[wrap]
    results: dict[int, float] = defaultdict(float)
    # By shape, draws, pile rank and run: the chance of standing there with each score.
    standing = {(FULL, 0, tops[0], 0): {0: 1.0}}
    while standing:
        following: dict[tuple[int, int, int, int], dict[int, float]] = {}
        for (shape, drawn, top, run), scores in standing.items():
            exposed = {ranks[place] for place, _ in REMOVALS[shape]}
            while exposed.isdisjoint(neighbours[top]) and drawn < STOCK and shape != EMPTY:
                drawn, top, run = drawn + 1, tops[drawn + 1], 0
            plays = [(p, rest) for p, rest in REMOVALS[shape] if ranks[p] in neighbours[top]]
            for place, rest in plays:
                after = following.setdefault((rest, drawn, ranks[place], min(run + 1, 4)), {})
                points = card_points(run + 1) + (win_points(drawn) if rest == EMPTY else 0)
                for score, chance in scores.items():
                    after[score + points] = after.get(score + points, 0) + chance / len(plays)
            if not plays:
                for score, chance in scores.items():
                    results[score] += chance
        standing = following
    return dict(results)


def tie_chance(scores: dict[int, float]) -> float:
    """The chance that two players with these chances of each score end on the same one."""
    return round(sum(chance**2 for chance in scores.values()), 12)


def is_telling(deal: Deal, mode: Mode) -> bool:
    """Whether a deal, played without wrap as dailies are, tells good play from lucky play."""
    scores = casual_scores(deal, wrap=False)
    if tie_chance(scores) > MOST_TIES:
        return False
    solution = Solution(deal, wrap=False)
    if round(scores.get(solution.best_score, 0), 12) > MOST_LUCK:
        return False
    if mode is Mode.FACE_DOWN:
        return True
    return Planner(deal, wrap=False).win_chance(solution.start, PLANNER_DEPTH) >= PLANNER_WINS


def first_telling(numbers: Iterable[int], mode: Mode, difficulty: Difficulty) -> int | None:
    """The first of these deals that has that difficulty and is telling. A shuffle is any deal."""
    for number in numbers:
        deal = Deal.numbered(number)
        if difficulty is Difficulty.SHUFFLE:
            return number
        if grade(deal, wrap=False, mode=mode) is difficulty and is_telling(deal, mode):
            return number
    return None
