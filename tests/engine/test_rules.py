import pytest

from bot.engine.cards import DECK
from bot.engine.deals import Deal
from bot.engine.pyramid import EMPTY, REMOVALS, SLOT_OF
from bot.engine.rules import DRAW, IllegalMove, Mode, Position
from bot.engine.scoring import RUN_POINTS, WIN_BONUS, is_winning
from bot.engine.sight import HIDDEN, see
from tests.support.lines import (
    ALL_DRAWS,
    KNOWN,
    NORMAL,
    SHORT_RUN_LAST,
    best_line,
    losing_line,
    start,
)


def arranged(bottom_row, pile, wrap=False):
    chosen = [*bottom_row.split(), pile]
    rest = [card for card in DECK if card not in chosen]
    return Position.start(Deal((*rest[:21], *chosen, *rest[21:])), wrap)


def test_deal_numbers_never_change():
    assert [list(Deal.numbered(row["deal"]).cards) for row in KNOWN] == [r["cards"] for r in KNOWN]


def test_the_pyramid_has_1430_shapes_and_5005_removals():
    assert (len(REMOVALS), sum(map(len, REMOVALS))) == (1430, 5005)
    assert REMOVALS[EMPTY] == ()


def test_a_slot_holds_at_most_one_exposed_card():
    for removals in REMOVALS:
        slots = [SLOT_OF[place] for place, _ in removals]
        assert slots == sorted(set(slots))


def test_taking_a_place_always_adds_the_same_step():
    steps = {(place, rest - shape) for shape, found in enumerate(REMOVALS) for place, rest in found}
    assert len(steps) == 28


@pytest.mark.parametrize(
    ("pile", "wrap", "plays"),
    [("AS", False, [1]), ("KS", False, [2]), ("AS", True, [1, 3]), ("KS", True, [0, 2])],
)
def test_kings_and_aces_join_only_with_wrap(pile, wrap, plays):
    assert arranged("AH 2H QH KH 7H 7S 7D", pile, wrap).moves() == [*plays, DRAW]


def test_a_run_scores_10_to_50_and_a_draw_ends_it():
    positions = list(arranged("2H 3H 4H 5H 6H 7H 8H", "AS").along("01234567"))
    assert [p.score for p in positions] == [0, 10, 30, 60, 100, 150, 200, 250, 250]
    assert (positions[-1].run, positions[-1].longest_run) == (0, 7)


def test_a_card_is_exposed_only_when_both_below_it_are_gone():
    _, one, two = arranged("2H 3H 4H 5H 6H 7H 8H", "AS").along("01")
    assert 15 not in dict(REMOVALS[one.shape])
    assert 15 in dict(REMOVALS[two.shape])


@pytest.mark.parametrize("row", KNOWN, ids=lambda row: f"{row['deal']}-{row['wrap']}")
def test_another_solvers_lines_score_what_it_says(row):
    position = start(row["deal"], row["wrap"])
    for card in row["line"]:
        position = position.after(DRAW if card == "draw" else SLOT_OF[row["cards"].index(card)])
    assert (position.score, position.won) == (row["best_score"], row["winnable"])


def test_every_win_outscores_every_loss():
    assert not is_winning(RUN_POINTS[27])
    assert is_winning(28 * 10 + WIN_BONUS)


def test_illegal_moves_are_refused():
    won, lost = (start(NORMAL).replay(line(NORMAL)) for line in (best_line, losing_line))
    assert won.over and lost.over and not lost.won
    opening, drawn_out = arranged("2H 3H 4H 5H 6H 7H 8H", "AS"), start(NORMAL).replay(ALL_DRAWS)
    for position, move in [(opening, 1), (opening, 8), (drawn_out, DRAW), (won, DRAW)]:
        with pytest.raises(IllegalMove):
            position.after(move)


def test_face_down_shows_only_exposed_cards():
    position = start(NORMAL)
    sight = see(position, Mode.FACE_DOWN)
    assert sight.pyramid == (HIDDEN,) * 21 + position.deal.cards[21:28]
    assert sight.stock == (HIDDEN,) * 23


def test_a_line_is_spelt_as_its_cards_and_draws():
    position = Position.start(Deal.numbered(650), False)
    assert position.spell("7177") == [None, "8H", None, None]


def test_the_longest_run_outlasts_a_shorter_one_after_it():
    end = start(NORMAL).replay(SHORT_RUN_LAST)
    assert (end.longest_run, end.run) == (6, 1)
