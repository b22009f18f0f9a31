"""Everything that is recommended keeps the win, and every reason is true."""

import random
from functools import cache

import pytest

from bot.engine.cards import RANK
from bot.engine.deals import Deal
from bot.engine.grading import Difficulty
from bot.engine.hints import face_down_hint, looks_worse
from bot.engine.pyramid import REMOVALS, SLOT_OF
from bot.engine.rules import DRAW, Mode
from bot.engine.sight import see
from bot.engine.solver import solve, winnable_from
from bot.features.coach.model import ReviewLine
from bot.features.coach.service.analysis import analyse, explain_mistake
from bot.features.practice.service.catalogue import DealList
from bot.features.puzzle.model import Attempt, Idea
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
        rescue, better = miss.mistake.rescue, miss.mistake.better
        assert miss.answer.endswith(rescue) and position.replay(rescue).won
        assert follow(position, better) == position.replay(rescue[: len(better)])


@pytest.mark.parametrize(
    ("mode", "wrap"), [(Mode.FACE_UP, False), (Mode.FACE_UP, True), (Mode.FACE_DOWN, False)]
)
def test_a_lost_games_line_is_the_start_of_a_rescue_that_wins(mode, wrap):
    for position, analysis in losses(mode, wrap):
        made = analysis.review.fatal_move - 1
        rescue, better = analysis.lines[ReviewLine.RESCUE][made:], analysis.mistake.better
        end = position.replay(rescue)
        assert end.won and end.score == analysis.rescue_score
        assert follow(position, better) == position.replay(rescue[: len(better)])


def test_no_line_clears_the_stranded_card_and_the_better_line_ends_with_it():
    games = [(before, analysis.mistake) for before, analysis in losses(Mode.FACE_UP)[:12]]
    for position, mistake in [*games, *((before, miss.mistake) for before, miss in misses())]:
        cleared = {after.top for _, after in every_step(position.after(mistake.move))}
        *earlier, last = filter(None, mistake.better)
        assert last == mistake.reason.card and last not in {*cleared, mistake.played}
        assert set(earlier) <= {*cleared, mistake.played}


def test_a_card_is_called_needed_only_if_every_win_plays_the_stranded_card_on_it():
    kinds = set()
    for position, miss in misses():
        reason = miss.mistake.reason
        piles = {
            before.top
            for before, after in every_step(position)
            if after.top == reason.card and winnable_from(after)
        }
        assert reason.needed == (next(iter(piles)) if len(piles) == 1 else None)
        assert {RANK[pile] for pile in piles} <= set(reason.ranks)
        kinds.add(reason.needed is None)
    assert kinds == {True, False}


def test_the_idea_is_that_of_the_miss():
    for position, miss in misses():
        played = miss.mistake.played
        line = position.spell(miss.mistake.rescue)
        after_played = played and line[line.index(played) + 1 :][:1]
        is_saved = bool(after_played and after_played[0] and RANK[after_played[0]] in (0, 12))
        assert (miss.idea is Idea.SAVE) == is_saved
        assert (miss.idea is Idea.PASS) == bool(played and not line[0] and not is_saved)
        if miss.idea is Idea.TWINS:
            assert played[0] == line[0][0]
        if miss.idea is Idea.RUN:
            assert position.replay(miss.mistake.rescue[:7]).run >= 7
    assert {miss.idea for _, miss in misses()} == {*Idea, None}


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


def test_with_wrap_a_stranded_king_plays_on_an_ace_too():
    ranks = set()
    for position, analysis in losses(Mode.FACE_UP, wrap=True):
        solution = solve(position.deal, True)
        reason = explain_mistake(solution, position, analysis.mistake.move, Mode.FACE_UP).reason
        ranks |= set(reason.ranks) if reason.card[0] == "K" else set()
    assert ranks == {0, 11}
