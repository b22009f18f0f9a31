import re
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bot.engine.cards import DECK
from bot.engine.deals import Deal
from bot.engine.rules import Mode, Position
from bot.engine.sight import see
from bot.game.buttons import MOVE
from bot.game.model import Style
from bot.game.views.emoji import EmojiSet, artwork
from bot.game.views.styles import STYLES
from bot.game.views.table import Table
from bot.platform.discord.custom_ids import CustomId, UnknownButton, parse
from tests.support.lines import NORMAL, best_line, start


@pytest.fixture(scope="module")
def emoji():
    emoji = EmojiSet()
    emoji.update({name: 10**18 + index for index, name in enumerate(artwork())})
    return emoji


def test_the_text_board():
    sight = see(start(NORMAL).replay("71752"), Mode.FACE_UP)
    assert STYLES[Style.EMOJI].table(Table(sight=sight), EmojiSet()).replace(
        "\u2004", " "
    ).splitlines() == [
        "```",
        "          8",
        "        6  7",
        "       3  K  2",
        "     5  7  5  A",
        "    8  J  8  J  Q",
        "  7 [2] 5  9  J  J",
        "[A] .  . [2][10] . [3]",
        "```",
        "Pile **4♢** takes **3** or **5**",
        "Stock **21**, next: Q 4 K 10 A 3 K 9",
        "then 10 6 3 Q 6 4 A K 7 Q 2 6 9",
    ]


@given(st.permutations(DECK), st.sampled_from(Mode), st.permutations(range(7)))
def test_the_text_board_fits_22_columns_and_loses_no_card(cards, mode, slots):
    tens = [card for card in cards if card[0] == "T"]
    cards = [card for card in cards if card not in tens]
    for slot, ten in zip(sorted(slots[:4]), tens, strict=True):
        cards.insert(21 + slot, ten)
    sight = see(Position.start(Deal(tuple(cards)), False), mode)
    text = STYLES[Style.TEXT].table(Table(sight=sight), EmojiSet())
    assert max(map(len, text.split("```")[1].splitlines())) <= 22
    bottom = re.findall(r"[\[|](\w+)(?=[]|])", text.splitlines()[7])
    assert bottom == [card[0].replace("T", "10") for card in cards[21:28]]


@pytest.mark.parametrize("style", [Style.EMOJI, Style.TEXT])
@pytest.mark.parametrize("mode", Mode)
def test_a_board_keeps_its_height_all_game(emoji, style, mode):
    positions = start(NORMAL).along(best_line(NORMAL))
    assert (
        len({STYLES[style].table(Table(sight=see(p, mode)), emoji).count("\n") for p in positions})
        == 1
    )


def test_the_emoji_board_shows_each_card_once_in_order(emoji):
    text = STYLES[Style.EMOJI].table(Table(sight=see(start(NORMAL), Mode.FACE_UP)), emoji)
    shown = re.findall(r"<:(\w\w)[xcp]_", text)
    assert tuple(shown) == start(NORMAL).deal.cards[:36]
    rest = text.splitlines()[-1].replace("10", "T").split()
    assert rest == ["then", *(card[0] for card in start(NORMAL).deal.cards[36:])]


def luminance(pixel):
    linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in pixel]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def test_every_rank_has_enough_contrast_at_the_size_that_it_is_shown():
    for name, data in artwork().items():
        if re.match(r"\w[CDHS][xcp]_", name):
            small = (
                Image.open(BytesIO(data))
                .convert("RGBA")
                .convert("RGB")
                .resize((20, 20), Image.Resampling.BOX)
            )
            rank = sorted(
                luminance(small.getpixel((x, y))) for x in range(3, 13) for y in range(3, 15)
            )
            # A tenth of the rank's corner is at least this light, and a tenth this dark.
            assert (rank[-12] + 0.05) / (rank[12] + 0.05) >= 4.5, name


def test_the_art_is_within_discords_limits():
    assert len(artwork()) == 4 * 52 + 3
    for name, data in artwork().items():
        assert re.fullmatch(r"\w{2,32}", name) and len(data) < 256 * 1024
        assert data[16:24] == (128).to_bytes(4) * 2


def test_any_one_change_to_a_custom_id_is_caught():
    text = MOVE(1234567890123456789, 4, 7)
    assert parse(text) == CustomId(action="move", numbers=[1234567890123456789, 4, 7])
    for index, char in enumerate(text):
        for altered in (text[:index], text[:index] + "12"[char == "1"] + text[index + 1 :]):
            with pytest.raises(UnknownButton):
                parse(altered)
