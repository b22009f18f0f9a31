"""Everything that is recommended keeps the win, and every reason is true."""

import random
from functools import cache
from itertools import groupby

import pytest

from bot.engine.deals import Deal
from bot.engine.grading import Difficulty
from bot.engine.hints import face_down_hint, looks_worse
from bot.engine.pyramid import REMOVALS, SLOT_OF
from bot.engine.rules import DRAW, Mode
from bot.engine.sight import see
from bot.engine.solver import solve, winnable_from
from bot.features.coach.service.analysis import analyse
from bot.features.practice.service.catalogue import DealList
from bot.features.puzzle.model import Attempt
from bot.features.puzzle.service import catalogue
from bot.features.puzzle.service.solving import explain
from bot.game.model import PlayedLine
from tests.support.lines import start
from tests.support.players import line_by_hints

DEALS = DealList.of(Mode.FACE_UP, Difficulty.NORMAL, wrap=False).read().numbers[:40]


def follow(position, cards):
    for card in cards:
        slots = {position.deal.cards[p]: SLOT_OF[p] for p, _ in REMOVALS[position.shape]}
        position = position.after(slots[card] if card else DRAW)
    return position


def every_step(position):
    """Each move that any line of play makes from here, by trying them all."""
    waiting, seen = [position], set()
    while waiting:
        before = waiting.pop()
        for after in map(before.after, before.moves()):
            yield before, after
            if (state := (after.shape, after.drawn, after.top)) not in seen:
                seen.add(state)
                waiting.append(after)


def miss_of(number, moves):
    puzzle = catalogue.puzzle(number)
    attempt = Attempt(
        player=1, puzzle=number, game=0, deal=puzzle.deal, wrap=False, lead_in=puzzle.before
    )
    return explain(Attempt(**vars(attempt) | {"moves": moves}))


@cache
def misses():
    """Every losing move along the answers of some puzzles, each with the position before it."""
    found = []
    for number in [6505, *random.Random(1).sample(catalogue.numbers(), 40)]:
        opening = catalogue.puzzle(number).position()
        answer = solve(opening.deal, False).best_line(opening)
        for made, position in enumerate(opening.along(answer)):
            losing = [move for move in position.moves() if not winnable_from(position.after(move))]
            found += [(position, miss_of(number, answer[:made] + str(move))) for move in losing]
    return found


@cache
def losses(mode, wrap=False):
    """Games that a casual player lost, each with the position before its losing move."""
    chance, found = random.Random(2), []
    for deal in DEALS:
        position, line = start(deal, wrap), ""
        while moves := position.moves():
            move = chance.choice(moves[:-1] or moves)
            position, line = position.after(move), line + str(move)
        analysis = analyse(PlayedLine(deal=deal, mode=mode, wrap=wrap, moves=line))
        if analysis.mistake:
            before = start(deal, wrap).replay(line[: analysis.review.fatal_move - 1])
            found.append((before, analysis))
    assert len(found) > 20
    return found


def test_a_missed_puzzles_line_is_the_start_of_an_answer_that_wins():
    assert len(misses()) > 200
    for position, miss in misses():
        line, better = miss.mistake.winning_line, miss.mistake.better
        assert miss.answer.endswith(line) and position.replay(line).won
        assert follow(position, better) == position.replay(line[: len(better)])


@pytest.mark.parametrize(
    ("mode", "wrap"), [(Mode.FACE_UP, False), (Mode.FACE_UP, True), (Mode.FACE_DOWN, False)]
)
def test_a_lost_games_line_is_the_start_of_one_that_wins(mode, wrap):
    for position, analysis in losses(mode, wrap):
        line, better = analysis.mistake.winning_line, analysis.mistake.better
        assert position.replay(line).won and 1 <= len([*groupby(better)]) <= 5
        assert follow(position, better) == position.replay(line[: len(better)])


def test_every_win_played_the_stranded_card_on_those_named_and_now_no_line_clears_it():
    games = [(before, each.mistake) for before, each in losses(Mode.FACE_UP, wrap=True)[:4]]
    games += [(before, each.mistake) for before, each in losses(Mode.FACE_UP)[:10]]
    chances = set()
    for position, mistake in [*games, *((before, miss.mistake) for before, miss in misses())]:
        reason = mistake.reason
        chances.add(len(reason.needed) if reason else None)
        if reason:
            cleared = {after.top for _, after in every_step(position.after(mistake.move))}
            assert reason.card not in {*cleared, mistake.played}
            assert set(reason.needed) == {
                before.top
                for before, after in every_step(position)
                if after.top == reason.card and winnable_from(after)
            }
    assert chances == {None, 1, 2}


def test_face_down_a_choice_is_one_that_the_cards_showing_pointed_to_and_that_wins():
    seen = set()
    for position, analysis in losses(Mode.FACE_DOWN):
        mistake = analysis.mistake
        sight = see(position, Mode.FACE_DOWN)
        hint = face_down_hint(sight)
        case = looks_worse(sight, mistake.move), winnable_from(position.after(hint.move))
        assert mistake.is_bad_luck != all(case) and len(mistake.better) == 1
        assert mistake.is_bad_luck or mistake.better == (hint.card,)
        seen.add(case)
    assert len(seen) > 2


def test_face_down_following_the_hints_can_only_be_bad_luck():
    lines = {deal: line_by_hints(Deal.numbered(deal)) for deal in DEALS[:20]}
    games = [PlayedLine(deal=d, mode=Mode.FACE_DOWN, wrap=False, moves=m) for d, m in lines.items()]
    mistakes = [mistake for game in games if (mistake := analyse(game).mistake)]
    assert len(mistakes) > 5 and all(mistake.is_bad_luck for mistake in mistakes)
