from dataclasses import replace

import pytest

from bot.engine.deals import Deal
from bot.engine.rules import Mode, Position
from bot.engine.sight import see
from bot.features.coach.model import Mistake, StrandedCard
from bot.features.coach.views.verdict import explanation
from bot.game.model import Style
from bot.game.views.terms import card_in_sight, line_text
from tests.support.lines import NORMAL, start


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


def test_a_line_counts_its_draws_so_that_they_cannot_be_read_as_a_card():
    line = ["9D", None, "8S", None, None, "6C"]
    assert line_text(line, Style.TEXT) == "✓ 9♢, draw, 8♤, draw ×2, 6♧"
    assert "draw 2 times, the 6 of clubs" in line_text(line, Style.SPOKEN)


def test_in_words_the_reason_says_where_each_card_is():
    sight = see(start(NORMAL), Mode.FACE_UP)
    reason = StrandedCard(card="6S", needed=("5S", sight.stock[0]))
    mistake = Mistake(move=7, played=None, winning_line="", better=("5S", "6S"), reason=reason)
    assert explanation(mistake, sight, Style.TEXT) == [
        "To win, **6♤ (row 2)** had to go on **5♤ (row 7)** or **9♧ (stock)**. "
        "Now it can never be cleared.",
        "**Playing 5♤** keeps the win.",
        "✓ 5♤, 6♤",
    ]
    assert explanation(replace(mistake, reason=None), sight, Style.PICTURE) == [
        "**Playing 5♤** keeps the win."
    ]
