"""The pictures of the table: when they are sent, and what they may show."""

import random
import re
import threading
from io import BytesIO
from itertools import pairwise

import discord
import pytest
from PIL import Image

from bot.engine.deals import Deal
from bot.engine.pyramid import PLACES, REMOVALS
from bot.engine.rules import Mode, Position
from bot.engine.sight import see
from bot.game.model import Win
from bot.game.progress import gone_by
from bot.game.views.pictures import layout, palette, sprites, table
from bot.game.views.pictures.table import draw_table
from bot.game.views.pictures.win import draw_win
from bot.game.views.table import Marks, Table
from bot.platform.discord.portal import invite_link
from tests.support.clock import TODAY
from tests.support.lines import NORMAL, best_line, losing_line, start
from tests.support.players import plain_deal
from tests.support.world import Person

DEAL = str(NORMAL)
LINE = best_line(NORMAL)


def drawn(position, mode=Mode.FACE_UP, **marks):
    shown = Table(sight=see(position, mode), gone=gone_by(position, mode), marks=Marks(**marks))
    return draw_table(shown)


def opened(png):
    return Image.open(BytesIO(png)).convert("RGB")


def colours_round(png, place):
    """The colours of a card's strip that always shows, and of a margin round it."""
    x, y = layout.corner_of(place)
    counts = opened(png).crop((x - 12, y - 12, x + 102, y + 50)).getcolors()
    return {"#{:02x}{:02x}{:02x}".format(*colour) for _, colour in counts}


@pytest.mark.parametrize("mode", Mode)
def test_a_picture_keeps_one_size_all_game_and_stays_small(mode):
    pictures = [drawn(position, mode) for position in list(start(NORMAL).along(LINE))[::4]]
    pictures.append(drawn(start(NORMAL), line=tuple(start(NORMAL).spell(LINE))))
    pictures.append(draw_win(Win.along(start(NORMAL), LINE), perfect=True))
    assert len(set(pictures)) == len(pictures) and max(map(len, pictures)) <= 40_000
    assert len({opened(picture).size for picture in pictures}) == 1


def test_the_cards_that_are_face_down_do_not_change_the_picture():
    position = start(NORMAL).replay(LINE[:9])
    showing = {*gone_by(position, Mode.FACE_DOWN), *see(position, Mode.FACE_DOWN).pyramid}
    hidden = [card for card in position.deal.cards if card not in showing]
    random.Random(1).shuffle(hidden)
    cards = tuple(card if card in showing else hidden.pop() for card in position.deal.cards)
    other = Position.start(Deal(cards), False).replay(LINE[:9])
    assert drawn(other, Mode.FACE_DOWN) == drawn(position, Mode.FACE_DOWN)
    assert drawn(other) != drawn(position)


def test_a_card_is_lit_only_if_it_plays():
    position = start(NORMAL).replay("77")
    places = [place for place, _ in REMOVALS[position.shape]]
    picture = opened(drawn(position))
    above = [(x + 45, y - 3) for x, y in map(layout.corner_of, places)]
    lit = [slot for slot, point in enumerate(above) if picture.getpixel(point) == (255, 201, 60)]
    assert lit == position.moves()[:-1] == [5, 6]


def test_the_marks_are_on_their_own_cards():
    picture = drawn(start(NORMAL), line=("AC",), run=("8D",))
    cards = start(NORMAL).deal.cards
    ringed = [p for p in (0, 9, 21) if palette.BLUE in colours_round(picture, p)]
    numbered = [p for p in (0, 21, 24) if palette.GREEN in colours_round(picture, p)]
    assert [cards[place] for place in (*ringed, *numbered)] == ["8D", "AC"]


@pytest.mark.parametrize("length", [2, 9, 13, 15])
def test_a_run_lies_in_order_on_arrows_below_the_stock_and_every_rank_shows(length):
    run = start(NORMAL).deal.cards[:length]
    picture = opened(drawn(start(NORMAL), run=run))
    below = picture.crop((0, layout.size(7)[1], *picture.size))
    found = []
    for card in run:
        face = sprites.small_card(card, palette.BLUE).image.crop((14, 8, 50, 48))
        found.append(places_of(opened(palette.png(face)), below))
    assert all(found) and below.getpixel((below.width - 1, 36)) == below.getpixel((0, 36))
    in_order = sorted({place for places in found for place in places})
    assert len(in_order) == length and all(map(list.__contains__, found, in_order))


def places_of(part, whole):
    """Each row and column at which `part` lies in `whole`."""
    rows, data, width = part.tobytes(), whole.tobytes(), 3 * part.width
    middle = rows[20 * width : 21 * width]
    starts = (match.start() // 3 for match in re.finditer(re.escape(middle), data))
    corners = ((at // whole.width - 20, at % whole.width) for at in starts)
    return [
        (y, x)
        for y, x in corners
        if whole.crop((x, y, x + part.width, y + part.height)).tobytes() == rows
    ]


def test_a_win_gives_each_of_its_longest_runs_a_colour_that_differs_in_lightness():
    win = Win.along(start(NORMAL), LINE)
    picture = opened(draw_win(win, perfect=False))
    papers = {
        win.pyramid[place]: picture.getpixel((x + 45, y + 4))
        for place, (x, y) in enumerate(map(layout.corner_of, range(PLACES)))
    }
    of_runs = [{papers[card] for card in run} for run in win.runs]
    by_length = [colours for _, colours in sorted(zip(map(len, win.runs), of_runs, strict=True))]
    assert len(set().union(*by_length[-3:])) == 3 and len(set().union(*by_length[:-3])) == 1
    shades = sorted(map(luminance, palette.RUNS))
    assert min(light / dark for dark, light in pairwise(shades)) > 1.5


def luminance(colour):
    linear = [
        ((part / 255 + 0.055) / 1.055) ** 2.4
        for part in Image.new("RGB", (1, 1), colour).getpixel((0, 0))
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


def test_every_rank_has_enough_contrast_without_colour():
    pairs = [(paper, palette.BLACK) for paper in (palette.DIM, palette.BLUE)]
    pairs += [
        (palette.DIM, palette.RED),
        (palette.BLUE, palette.RED),
        (palette.WHITE, palette.GREEN),
    ]
    assert min(luminance(light) / luminance(dark) for light, dark in pairs) >= 4.5


async def test_a_picture_board_is_redrawn_with_each_tap_off_the_event_loop(alice, monkeypatch):
    threads = []

    def watched(shown):
        threads.append(threading.current_thread())
        return draw_table(shown)

    monkeypatch.setattr(table, "draw_table", watched)
    await alice.set("Picture")
    first = await alice.slash(deal=DEAL)
    second = await alice.press(first, "Draw")
    assert "<:" not in second.text and len(second.attachments) == 1 and second.live
    assert first.attachments[0]["description"].startswith("Pile: 10 of hearts. Exposed: ace of")
    assert second.attachments[0]["description"].startswith("Pile: 9 of clubs.")
    assert len(threads) == 3 and threading.current_thread() not in threads


async def test_changing_style_takes_the_picture_off_a_board(alice):
    await alice.set("Picture")
    board = await alice.slash(deal=DEAL)
    await alice.set("Emoji")
    assert not (await alice.press(board, "Draw")).attachments


async def test_settings_preview_each_style(alice):
    previews = {style: await alice.set(style) for style in ("Picture", "Text", "Spoken", "Emoji")}
    assert [style for style, screen in previews.items() if screen.attachments] == ["Picture"]
    assert "[6][7]" in previews["Text"].text and "<:6Sx" in previews["Emoji"].text
    assert "6 of spades, plays now" in previews["Spoken"].text


async def test_a_server_that_denies_attach_files_still_gets_pictures(world, alice):
    denied = {world.server.default_role: discord.PermissionOverwrite(attach_files=False)}
    alice = Person(alice.actor, world.server.create_text_channel("no-files", overwrites=denied))
    await alice.set("Picture")
    assert (await alice.slash()).attachments and "permissions=19456" in invite_link(1)


@pytest.mark.parametrize("code", [400001, 20009])
async def test_when_uploads_are_refused_every_screen_comes_without_its_picture(host, code):
    await (await host.run()).logged("emoji are complete")
    discord = host.discord
    discord.refuses_uploads = code
    settings = await discord.press(1, await discord.slash(1, "escalator-settings"), "Picture")
    lost = await discord.play(1, await discord.slash(1, deal=DEAL), losing_line(int(DEAL)))
    screens = [settings, asked := await discord.press(1, lost, "Review")]
    screens += [await discord.press(1, asked, "Answer")]
    screens += [await discord.slash(1, "escalator-puzzle"), await discord.slash(1, together=True)]
    assert all("<:" in screen.text and not screen.attachments for screen in screens)
    assert "Draw" in (await discord.press(2, screens[-1], "Draw")).labels[7]
    won = await discord.play(1, await discord.slash(1, deal=DEAL), LINE)
    assert won.score > 1000 and not won.attachments
    assert "does not allow that file" in (await discord.press(1, settings, "Export")).text


async def test_a_win_has_its_picture_and_its_share_has_none(world, alice):
    end = await world.win_daily(alice)
    assert "longest runs coloured" in end.attachments[0]["description"]
    assert not (await alice.press(end, "Share")).attachments


async def test_a_shared_board_never_shows_the_winning_line(alice):
    end = await alice.play(await alice.slash(deal=DEAL, together=True), LINE)
    assert "**A perfect game!**" in end.text and not end.attachments


async def test_a_win_in_text_is_told_in_words(world, alice):
    await alice.set("Text")
    end = await world.skip_ahead(alice, await alice.slash(deal=DEAL), LINE)
    assert "Runs **13** · longest **7**" in end.text and not end.attachments


@pytest.mark.parametrize("style", ["Emoji", "Text"])
async def test_the_question_before_a_review_gives_no_advice_in_any_form(
    world, alice, style, monkeypatch
):
    tables = []
    monkeypatch.setattr(
        table, "draw_table", lambda shown: tables.append(shown) or draw_table(shown)
    )
    await alice.set("Spoken")
    await alice.set(style)
    await world.db.write("DELETE FROM dailies")
    await plain_deal(world.db, TODAY)
    await world.restart()
    end = await world.skip_ahead(alice, await alice.slash("escalator-daily"), losing_line(NORMAL))
    shown = await alice.press(end, "Review")
    said = shown.text + "".join(picture["description"] for picture in shown.attachments)
    assert "Lost at **move 3**" in said
    assert not any(word in said for word in ("✓", "strand", "keeps", "Numbered", "To win", "luck"))
    assert [each.marks for each in tables] == [Marks(crossed=(7,))] * (style == "Emoji")


@pytest.mark.parametrize(
    ("style", "words"),
    [
        ("Text", "Gone by: **4**••\u2004**9**•\u2004**10**•\u2004**Q**•"),
        ("Spoken", "Gone by once: 9, 10, queen. Gone by twice: 4."),
    ],
)
async def test_face_down_a_player_sees_which_ranks_have_gone_by(alice, style, words):
    await alice.set(style)
    assert (
        words in (await alice.play(await alice.slash(deal=DEAL, mode="pyramid-golf"), "7777")).text
    )


def test_played_cards_have_gone_by_too():
    position = start(NORMAL).replay("71")
    assert set(gone_by(position, Mode.FACE_DOWN)) == {"TH", "9C", "8H"}
