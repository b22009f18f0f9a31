"""What is said and shown of two games, held against a plain search."""

import random
import re
from collections import Counter
from functools import cache
from itertools import pairwise, permutations

import pytest

from bot.engine.deals import Deal
from bot.engine.review import review
from bot.engine.rules import Mode, Position
from bot.engine.solver import solve
from bot.features.coach.analysis import step_at
from bot.features.coach.model import ReviewLine
from bot.features.compare import views as compare_views
from bot.features.compare.model import Company, find_parting
from bot.game.kinds import PRACTICE
from bot.game.model import Game
from bot.game.progress import losing_move_number
from tests.support.lines import NORMAL, best_line, finished

START_POSITION = Position.start(Deal.numbered(NORMAL), False)
SOLUTION = solve(Deal.numbered(NORMAL), False)


def random_line(chance):
    """Sound for a while, and then anything. One in five stops early."""
    position, line = START_POSITION, ""
    careful = chance.choice([0, 6, 12, 20, 99, 99])
    stops_at = chance.choice([99] * 4 + [chance.randrange(20)])
    while not position.over and len(line) < stops_at:
        moves = position.moves()
        if len(line) < careful:
            moves = [move for move in moves if SOLUTION.can_win(position.after(move))]
        move = chance.choice(moves)
        position, line = position.after(move), line + str(move)
    return line


LINES = [random_line(random.Random(seed)) for seed in range(90)] + [best_line(NORMAL)]


@cache
def can_win_after(line, moves):
    return len(line) >= moves and SOLUTION.can_win(START_POSITION.replay(line[:moves]))


def test_the_losing_move_is_the_reviews():
    found = [losing_move_number(START_POSITION, line) for line in LINES]
    assert found == [review(NORMAL, False, line).fatal_move for line in LINES]
    assert None in found and len(set(found)) > 5
    assert losing_move_number(Position.start(Deal.numbered(1), False), "777") is None


def game_of(line):
    return Game(player=1, kind=PRACTICE, deal=NORMAL, mode=Mode.FACE_UP, wrap=False, moves=line)


@cache
def tables(line):
    return [(each.shape, each.drawn, each.top) for each in START_POSITION.along(line)]


@cache
def costs(line):
    """What each move took off the best score in reach."""
    reachable = [SOLUTION.reachable(position) for position in START_POSITION.along(line)]
    return [before - after for before, after in pairwise(reachable)]


def lost_at(line, move):
    return can_win_after(line, move - 1) and len(line) >= move and not can_win_after(line, move)


@pytest.fixture(scope="module")
def partings():
    pairs = random.Random(1).sample(list(permutations(sorted(set(LINES)), 2)), 700)
    pairs.append((finished(NORMAL, "777", min), finished(NORMAL, "777", max)))  # lost, then part
    return {
        (own, theirs): find_parting(game_of(own).played_line(), theirs) for own, theirs in pairs
    }


def test_the_same_moves_never_part():
    assert find_parting(game_of(LINES[3]).played_line(), LINES[3]) is None


def test_it_is_the_last_parting_before_the_lower_scorers_worst_move_or_else_the_first(partings):
    ways = Counter()
    for (own, theirs), parting in partings.items():
        forks = [
            made
            for made, (one, other) in enumerate(zip(tables(own), tables(theirs), strict=False))
            if one == other and own[made:][:1] != theirs[made:][:1]
        ]
        score, their_score = (START_POSITION.replay(line).score for line in (own, theirs))
        lower = own if score <= their_score else theirs
        worst = max(costs(lower), default=0)
        before = [made for made in forks if worst and made <= costs(lower).index(worst)]
        assert parting.made == (before[-1] if before else forks[0])
        ways[not before, parting.made == forks[0], START_POSITION.replay(lower).won] += 1
    assert {(False, False, False), (False, False, True), (True, True, False)} <= ways.keys()


def test_every_sentence_on_what_came_of_a_move_is_exactly_so(partings):
    def won(line):
        return START_POSITION.replay(line).won

    claims = {
        "That move lost.": lost_at,
        "The losing move came later, at move N.": lambda line, move, n: (
            n > move and lost_at(line, n)
        ),
        "The game ended while it could still be won.": lambda line, move: (
            not won(line) and can_win_after(line, len(line))
        ),
        "That led to N of N.": lambda line, move, cards, _all: (
            not can_win_after(line, move - 1) and cards == len(line.replace("7", ""))
        ),
        "That led to a win.": lambda line, move: won(line) and not costs(line)[move - 1],
        "That cost N points, but led to a win.": lambda line, move, cost: (
            won(line) and costs(line)[move - 1] == cost
        ),
        "That led to a win, though move N cost N points.": lambda line, move, n, cost: (
            won(line) and n > move and costs(line)[n - 1] == cost == max(costs(line))
        ),
    }
    said = set()
    for (own, theirs), parting in partings.items():
        step = step_at(game_of(own), ReviewLine.OWN, own, parting.made)
        for line, branch in ((own, parting.own), (theirs, parting.theirs)):
            if (sentence := compare_views.what_came_of(branch, step)) is None:
                assert len(line) == parting.made
                continue
            assert branch.card == START_POSITION.spell(line)[parting.made]
            claim = re.sub(r"\d+", "N", sentence)
            numbers = map(int, re.findall(r"\d+", sentence))
            assert claims[claim](line, parting.made + 1, *numbers), sentence
            said.add(claim)
    assert said == claims.keys()


def test_a_position_counts_as_reached_by_any_order_of_moves():
    def state(line, moves):
        position = START_POSITION.replay(line[:moves])
        return len(line) >= moves and (position.shape, position.drawn, position.top)

    by_other_orders = 0
    for own in LINES:
        if move := losing_move_number(START_POSITION, own):
            there = [line for line in LINES if state(line, move - 1) == state(own, move - 1)]
            same = [line for line in there if line[move - 1 : move] == own[move - 1]]
            found = Company.among(LINES, own[:move], is_sample=False)
            assert (found.reached, found.same_move) == (len(there) + 1, len(same) + 1)
            by_other_orders += any(not line.startswith(own[: move - 1]) for line in there)
    assert by_other_orders


@pytest.mark.parametrize(
    ("same_move", "is_sample", "line"),
    [
        (4, False, "**4 of 9** here in your position did the same."),
        (1, False, "of **9** here in your position, only you did that."),
        (1, True, "**1 of 9** sampled in your position did the same."),
    ],
)
def test_company_in_words(same_move, is_sample, line):
    company = Company(losing_move=7, reached=9, same_move=same_move, is_sample=is_sample)
    assert compare_views.company_line(company) == f"At move 7, {line}"
