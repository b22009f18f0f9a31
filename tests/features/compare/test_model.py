"""What is said and shown of two games, held against a plain search."""

import random
import re
from functools import cache
from itertools import product
from types import SimpleNamespace

import pytest

from bot.engine.deals import Deal
from bot.engine.review import review
from bot.engine.rules import Position
from bot.engine.solver import solve
from bot.features.compare.model import Company, Course
from bot.features.compare.views import wording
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


def comparison(own, theirs, /, **changes):
    found = SimpleNamespace(
        own=Course.of(START_POSITION, own),
        theirs=Course.of(START_POSITION, theirs),
        is_same_line=own == theirs,
        board=SimpleNamespace(unwinnable=False),
        other=SimpleNamespace(name="bo"),
    )
    vars(found).update(changes)
    return found


def test_the_losing_move_is_the_reviews():
    found = [losing_move_number(START_POSITION, line) for line in LINES]
    assert found == [review(NORMAL, False, line).fatal_move for line in LINES]
    assert None in found and len(set(found)) > 5
    assert losing_move_number(Position.start(Deal.numbered(1), False), "777") is None


def test_every_sentence_is_exactly_so():
    def lost_at(line, move):
        return can_win_after(line, move - 1) and len(line) >= move and not can_win_after(line, move)

    def won(line):
        return START_POSITION.replay(line).won

    def stopped(line):
        return not won(line) and can_win_after(line, len(line))

    def shape(line, moves):
        return [move == "7" for move in line[:moves]]

    def level(first, other, n):
        is_level = n > 1 and shape(first, n - 1) == shape(other, n - 1)
        return is_level and lost_at(first, n) and can_win_after(other, n)

    def score(line):
        return START_POSITION.replay(line).score

    def outlasts(first, other, n):
        return lost_at(first, n) and can_win_after(other, n) and not won(other)

    claims = {
        "You made exactly the same moves.": lambda a, b: a == b,
        "You were level until move N. There they kept the win, and you lost it.": level,
        "You were level until move N. There you kept the win, and they lost it.": (
            lambda a, b, n: level(b, a, n)
        ),
        "You lost the win at move N. They kept it to the end.": (
            lambda a, b, n: lost_at(a, n) and won(b)
        ),
        "They lost the win at move N. You kept it to the end.": (
            lambda a, b, n: lost_at(b, n) and won(a)
        ),
        "You lost the win at move N. They kept it for longer.": outlasts,
        "They lost the win at move N. You kept it for longer.": lambda a, b, n: outlasts(b, a, n),
        "You both lost the win at move N.": lambda a, b, n: lost_at(a, n) and lost_at(b, n),
        "Their game ended while it could still be won.": lambda a, b: stopped(b),
        "Your game ended while it could still be won.": lambda a, b: stopped(a),
        "You both won. Stock cards left: you N, they N.": lambda a, b, left, theirs: (
            won(a) and won(b) and [left, theirs] == [23 - each.count("7") for each in (a, b)]
        ),
        "You both won, by different moves and with the same score.": (
            lambda a, b: won(a) and a != b and score(a) == score(b)
        ),
        "You both won after as many draws, so the runs made the difference.": (
            lambda a, b: won(a) and won(b) and len(a) == len(b) and score(a) != score(b)
        ),
    }
    courses = {line: Course.of(START_POSITION, line) for line in LINES}
    said = set()
    for own, theirs in product(LINES, repeat=2):
        found = comparison("", "", own=courses[own], theirs=courses[theirs])
        found.is_same_line = own == theirs
        sentence = wording.summary(found)
        claim = re.sub(r"\d+", "N", sentence)
        assert claims[claim](own, theirs, *map(int, re.findall(r"\d+", sentence))), sentence
        said.add(claim)
    assert not claims.keys() - said


def test_while_sealed_a_better_game_shows_nothing_past_ones_losing_move():
    courses = [Course.of(START_POSITION, line) for line in LINES]
    cut_short = 0
    for own, theirs in product(courses, repeat=2):
        shown = theirs.while_sealed_for(own)
        assert shown.end == theirs.end and shown.points == theirs.points[: len(shown.points)]
        if theirs.score <= own.score:
            assert shown == theirs
        elif own.won:
            assert not shown.points and not shown.lost_at
        else:
            last = own.lost_at or own.end
            assert 0 < len(shown.points) <= last.drawn + last.cleared + 1
            assert shown.points[-1].drawn <= last.drawn and shown.lost_at in (None, *shown.points)
            cut_short += not shown.is_whole
    assert cut_short > 500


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
        (4, False, "**4 of the 9** here who reached this position made the same move."),
        (1, False, "Of the **9** here who reached this position, only you made that move."),
        (1, True, "In a sample, **1 of the 9** who reached this position made the same move."),
    ],
)
def test_company_in_words(same_move, is_sample, line):
    assert (
        wording.company_line(Company(reached=9, same_move=same_move, is_sample=is_sample)) == line
    )


def test_the_words_say_no_more_than_the_picture():
    best = best_line(NORMAL)
    found = comparison(finished(NORMAL, best[:14], max), best)
    found.theirs = found.theirs.while_sealed_for(found.own)
    fifth_draw = [at for at, move in enumerate(best) if move == "7"][4]
    own, theirs = wording.courses_in_words(found, "bo")[1:]
    assert theirs == f"bo: {fifth_draw - 4}, …, 28"
    assert own.endswith(f" {found.own.end.cleared} · lost at move {found.own.losing_move}")
