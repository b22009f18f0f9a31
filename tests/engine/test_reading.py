import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.deals import Deal
from bot.engine.reading import read_cards, read_deal, read_number
from bot.errors import Unreadable

CARDS = Deal.numbered(1).cards
TEXT = " ".join(CARDS)


@pytest.mark.parametrize(
    "text",
    [
        *("1035", "#1,035", " Deal #1035 ", "deal: 1035", "1.035", "1 035", "1\u202f035", "1'035"),
        *("`1035`", "**Deal #1035**", "１０３５", "\ufeff1035\r", "01035", "1035."),
    ],
)
def test_numbers_as_people_paste_them(text):
    assert read_number(text) == 1035


@pytest.mark.parametrize(
    "text", ["", "abc", "-5", "1.5", "1,03", "1e3", "1 2 3", "1,035.000", "2²"]
)
def test_what_is_not_a_number_is_not_guessed_at(text):
    with pytest.raises(Unreadable, match="not a deal number"):
        read_number(text)


@pytest.mark.parametrize("text", ["0", str(2**53), "9" * 5000])
def test_numbers_out_of_range(text):
    with pytest.raises(Unreadable, match="from 1 to 9,007,199,254,740,991"):
        read_number(text)


@pytest.mark.parametrize(
    "text",
    [
        TEXT.lower().replace("t", "10"),
        TEXT.translate(str.maketrans("CDHS", "♣♦♥♠")),
        re.sub("([♣♦♥♠])", " \\1\ufe0f", TEXT.translate(str.maketrans("CDHS", "♣♦♥♠"))),
        TEXT.translate(str.maketrans("CDHS", "♧♢♡♤")),
        "\ufeff" + ",\t".join(CARDS) + "\r\n",
        "".join(CARDS),
        f"**{TEXT}**",
        str(list(CARDS)),
    ],
)
def test_cards_as_people_type_them(text):
    assert read_deal(text) == (None, Deal(CARDS))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace("8S", "4D"), "Duplicate: 4D. Missing: 8S."),
        (TEXT.replace("8S ", ""), "this has 51. Missing: 8S."),
        (f"{TEXT} AC", "Duplicate: AC."),
        (TEXT.replace("TC", "1C"), "Card 3, '1C', is unreadable"),
    ],
)
def test_a_faulty_card_is_named(text, message):
    with pytest.raises(Unreadable, match=re.escape(message)):
        read_cards(text)


@given(st.text())
def test_any_text_is_read_or_refused(text):
    try:
        assert len(set(read_deal(text)[1].cards)) == 52
    except Unreadable as error:
        assert str(error).endswith(".")


@pytest.mark.parametrize("typed", ["№63", "№ ６３", "Deal No. 63"])
def test_a_number_may_have_a_numero_sign(typed):
    assert read_number(typed) == 63
