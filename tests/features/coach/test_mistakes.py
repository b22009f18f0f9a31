"""Everything that is recommended keeps the win, and every reason is true."""

import random
import re
from dataclasses import replace
from functools import cache
from itertools import groupby

import pytest

from bot.engine.deals import Deal
from bot.engine.grading import Difficulty
from bot.engine.hints import face_down_hint, looks_worse
from bot.engine.pyramid import MASKS, REMOVALS, SLOT_OF
from bot.engine.rules import DRAW, Mode, Position
from bot.engine.sight import see
from bot.engine.solver import solve, winnable_from
from bot.features.coach.analysis import analyse
from bot.features.coach.model import ReviewLine
from bot.features.coach.views.verdict import explanation
from bot.features.puzzle.model import Attempt
from bot.features.puzzle.service import catalogue
from bot.features.puzzle.service.solving import explain
from bot.game.deal_lists import DealList
from bot.game.model import PlayedLine, Style
from bot.game.views.terms import SHORT
from tests.support.lines import finished, planned_game, start
from tests.support.plain_search import RANKS, plain_search
from tests.support.players import line_by_hints

DEALS = DealList.of(Mode.FACE_UP, Difficulty.NORMAL, wrap=False).read().numbers[:40]


def follow(position, cards):
    for card in cards:
        slots = {position.deal.cards[p]: SLOT_OF[p] for p, _ in REMOVALS[position.shape]}
        position = position.after(slots[card] if card else DRAW)
    return position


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
        if analysis.review.fatal:
            before = start(deal, wrap).replay(line[: analysis.review.fatal_move - 1])
            found.append((before, analysis))
    assert len(found) > 20
    return found


def test_a_missed_puzzles_line_is_the_start_of_an_answer_that_wins():
    assert len(misses()) > 200
    for position, miss in misses():
        line, better = miss.mistake.best_line, miss.mistake.better
        assert miss.answer.endswith(line) and position.replay(line).won
        assert follow(position, better) == position.replay(line[: len(better)])


@pytest.mark.parametrize(
    ("mode", "wrap"), [(Mode.FACE_UP, False), (Mode.FACE_UP, True), (Mode.FACE_DOWN, False)]
)
def test_a_lost_games_line_is_the_start_of_one_that_wins(mode, wrap):
    for position, analysis in losses(mode, wrap):
        line, better = analysis.mistake.best_line, analysis.mistake.better
        assert position.replay(line).won and 1 <= len([*groupby(better)]) <= 5
        assert follow(position, better) == position.replay(line[: len(better)])


def test_from_a_loss_the_best_line_wins_from_the_losing_move_on():
    with_earlier_slips = 0
    for position, analysis in losses(Mode.FACE_UP):
        assert analysis.fork(ReviewLine.BEST) == analysis.review.fatal_move - 1
        end = Position.start(position.deal, False).replay(analysis.lines[ReviewLine.BEST])
        assert end.won and end.score == analysis.best_score
        with_earlier_slips += analysis.best_score < analysis.review.best_score
    assert with_earlier_slips > 5


def explained_moves():
    """Losses, wins short of perfect, draws that cost, and missed puzzles, on a few deals."""
    games = [planned_game(deal, depth) for deal in DEALS[:3] for depth in (0, 1, 2, 3, 5, 8) * 3]
    for deal in DEALS[:3]:
        best = solve(start(deal).deal, False).best_line(start(deal))
        early = (at for at in range(0, len(best), 2) if start(deal).replay(best[:at]).drawn < 23)
        games += [
            replace(games[0], deal=deal, moves=finished(deal, best[:at] + "7")) for at in early
        ]
    for game in games:
        if (analysis := analyse(game)).mistake:
            before = start(game.deal).replay(game.moves[: analysis.key_step(won=True)])
            yield before, analysis.mistake
    yield from ((before, each.mistake) for before, each in losses(Mode.FACE_UP, wrap=True)[:1])
    yield from ((before, miss.mistake) for before, miss in misses())


@cache
def searched(deal, wrap):
    return plain_search(deal.cards, wrap)


def in_reach(position):
    """The best final score, by the plain search."""
    if position.won:
        return position.score
    state = MASKS[position.shape], position.drawn, RANKS.index(position.top[0])
    return position.score + searched(position.deal, position.wrap)(*state, min(position.run, 4))[0]


def test_every_sentence_about_a_run_is_true_of_a_best_line():
    said = set()
    for position, mistake in explained_moves():
        best = in_reach(position)
        assert in_reach(position.after(mistake.move)) < best
        assert position.replay(mistake.best_line).score == best
        steps = " ".join(SHORT.get(card, "/") for card in position.spell(mistake.best_line))
        runs = [run.split() for run in steps.split("/")]
        played = SHORT.get(mistake.played)
        draws = next(at for at, run in enumerate(runs) if played is None or played in run)
        sentence, *rest = explanation(mistake, see(position, Mode.FACE_UP), Style.PICTURE)
        first = runs[0][0] if runs[0] else None
        if len(runs[draws]) < 2:
            expected = (
                f"**Playing {first}** is best here." if first else "**Drawing** is best here."
            )
        elif played is None:
            expected = "**There was a run to play:**"
        elif draws == 0:
            expected = f"**Play {first} first.** Then {played} is part of this run:"
        else:
            when = "the next draw" if draws == 1 else f"{draws} draws"
            expected = f"**Save {played}.** After {when} it makes this run:"
            assert rest[1] == (f"For now, play **{first}**." if first else "For now, **draw**.")
        assert sentence == expected
        if rest:
            assert rest[0].split() == runs[draws]
            pile = position.deal.cards[28 + position.drawn + draws] if draws else position.top
            assert mistake.reason.pile == pile
        said.add(re.sub(r"\w+[♧♢♡♤]|\d+", "X", sentence))
    assert len(said) == 5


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
