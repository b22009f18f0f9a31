import pytest

from bot.engine.deals import Deal
from bot.engine.rules import Mode, Position
from bot.engine.sight import see
from bot.features.coach.analysis import analyse
from bot.features.coach.views.verdict import explanation
from bot.game.model import PlayedLine, Style
from bot.game.views.styles import card_in_sight, line_text
from tests.support.lines import finished, start

LOST_AT_8 = "13267771"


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


def test_in_words_the_run_and_the_better_line_each_have_a_line():
    position = start(307).replay(LOST_AT_8[:7])
    game = PlayedLine(deal=307, mode=Mode.FACE_UP, wrap=False, moves=finished(307, LOST_AT_8))
    assert explanation(analyse(game).mistake, see(position, Mode.FACE_UP), Style.TEXT) == [
        "**Save 5♢.** After the next draw it makes this run:",
        "6♧ 5♢ 6♢ 5♤ 4♤ 3♡ 2♤",
        "✓ 3♧, 2♢, draw, 6♧, 5♢",
    ]
