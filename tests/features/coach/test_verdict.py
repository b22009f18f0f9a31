import re
from functools import cache

import pytest

from bot.engine.deals import Deal
from bot.engine.grading import Difficulty
from bot.engine.rules import Mode, Position
from bot.engine.sight import see
from bot.engine.solver import solve
from bot.features.coach.service.analysis import analyse
from bot.features.coach.views.verdict import _why
from bot.features.practice.service.catalogue import DealList
from bot.game.model import PlayedLine, Style
from bot.game.views.terms import card_in_sight
from tests.support.lines import NORMAL, finished, losing_line, start
from tests.support.players import line_by_hints

DEALS = DealList.of(Mode.FACE_UP, Difficulty.NORMAL, wrap=False).read().numbers[:60]


def analysed(deal, mode, moves):
    return analyse(PlayedLine(deal=deal, mode=mode, wrap=False, moves=moves))


def why(analysis):
    return "\n".join(_why(analysis, analysis.sights[analysis.review.fatal_move], Style.TEXT))


@cache
def losses():
    found = [analysed(deal, Mode.FACE_UP, finished(deal, "")) for deal in DEALS]
    return [analysis for analysis in found if analysis.review.fatal]


def test_a_near_reason_shows_both_lines_and_a_far_one_says_it_was_hard():
    depths = {analysis.reason.depth for analysis in losses()}
    assert min(depths) == 0 and max(depths) > 6
    for analysis in losses():
        fatal, depth = analysis.review.fatal, analysis.reason.depth
        assert (analysis.reason.better[0], analysis.reason.played[0]) == (
            fatal.better,
            fatal.played,
        )
        counts = [int(count) for count in re.findall(r"clears \*\*(\d+)", why(analysis))]
        if depth > 6:
            assert f"hard to see: it pays off only {depth} " in why(analysis) and not counts
        else:
            assert counts[0] > counts[1] and (not depth or f"Looking {depth} " in why(analysis))


def test_face_down_following_the_hints_can_only_be_bad_luck():
    played = [analysed(d, Mode.FACE_DOWN, line_by_hints(Deal.numbered(d))) for d in DEALS[:20]]
    reasons = [why(analysis) for analysis in played if analysis.review.fatal]
    assert len(reasons) > 5 and all("bad luck" in reason for reason in reasons)


def test_face_down_passing_up_a_saving_play_is_a_bad_choice():
    analysis = analysed(NORMAL, Mode.FACE_DOWN, losing_line(NORMAL))
    assert "bad choice" in why(analysis) and "Play 5♤" in why(analysis)
    position = start(NORMAL).replay("77").after(analysis.reason.hint.move)
    assert solve(position.deal, False).can_win(position)


@pytest.mark.parametrize(
    ("twins", "places"),
    [
        (1, [""]),
        (2, [" (left)", " (right)"]),
        (3, [" (left)", " (middle)", " (right)"]),
        (4, [" (left)", " (second from left)", " (second from right)", " (right)"]),
    ],
)
def test_cards_of_one_rank_are_told_apart_by_place(twins, places):
    nines = ["9S", "9C", "9H", "9D"]
    rest = [card for card in Deal.numbered(1).cards if card not in nines]
    deal = Deal((*rest[:22], *nines[:twins], *rest[22:], *nines[twins:]))
    sight = see(Position.start(deal, False), Mode.FACE_UP)
    assert [card_in_sight(card, sight, Style.TEXT)[2:] for card in nines[:twins]] == places
