"""`Shown` holds each screen of the tour to Discord's limits."""

import re
from io import BytesIO, StringIO

import pytest
from babel.messages.pofile import read_po, write_po

from bot.text import catalogues
from tests.support.languages import SHIPPED, playing_in
from tests.support.lines import NORMAL
from tests.support.tour import tour
from tests.support.world import Shown

LATIN = "abcdefghijklmnopqrstuvwxyz"
GREEK = str.maketrans(LATIN + LATIN.upper(), "αβψδεφγηιξκλμνοπϙρστθωϝχυζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠϘΡΣΤΘΩϜΧΥΖ")
# Emoji, times and mentions; options and zones; the host's address; the languages' own names.
NOT_TEXT = re.compile(r"<[^>]*>|`[^`]*`|\S+@\S+|🌐 .*|UTC")


def written(catalogue):
    write_po(file := BytesIO(), catalogue)
    return file.getvalue().decode()


def forms(message):
    return message.string if message.pluralizable else [message.string]


def pseudo(template):
    """English in Greek letters, and as long as each text's longest translation."""
    shipped = [read_po(BytesIO(catalogues.path_of(n).read_bytes())) for n in catalogues.names()]

    def changed(text, length):
        greek = re.sub(r"({\w+}|`[^`]*`)|\w+", lambda m: m[1] or m[0].translate(GREEK), text)
        return greek.ljust(length, "ω")

    catalogue = read_po(StringIO(template), locale="el")
    catalogue.locale = "el"
    for message in (message for message in catalogue if message.id):
        translations = [each.get(message.id, message.context) for each in shipped]
        longest = max(len(form) for each in translations for form in forms(each))
        if message.pluralizable:
            message.string = tuple(changed(text, longest) for text in message.id)
        else:
            message.string = changed(message.id, longest)
    return written(catalogue)


def every_word(screen):
    options = [o["label"] for control in screen.controls for o in control.get("options", [])]
    prompts = [control.get("placeholder") or "" for control in screen.controls]
    alt_texts = [attachment.get("description") or "" for attachment in screen.attachments]
    text = "\n".join([screen.text, *screen.labels, *options, *prompts, *alt_texts])
    return set(re.findall(r"[A-Za-z]{2,}", NOT_TEXT.sub("", text.replace("\u200b", ""))))


@pytest.mark.long
async def test_a_new_language_needs_no_code_leaves_no_text_unmarked_and_fits(
    world, edit_catalogue, monkeypatch
):
    edit_catalogue("el", pseudo)
    screens = []

    async def look(*_):
        pass

    check_limits = Shown.check_limits
    monkeypatch.setattr(Shown, "check_limits", lambda screen: screens.append(check_limits(screen)))
    with playing_in("el"):
        await tour(world, look)
    names = " ".join(user.name for user in world.env.backend.users.values())
    names += " https discord com channels"  # the link to a post
    assert len(screens) > 300
    assert set().union(*map(every_word, screens)) <= set(re.findall("[A-Za-z]+", names))


@pytest.mark.parametrize("code", SHIPPED)
async def test_a_cards_button_starts_with_its_rank_in_every_language_and_style(alice, code):
    with playing_in(code):
        for style in ("Spoken", "Picture", "Plain", "Text", "Emoji"):
            await alice.set(style)
            board = await alice.slash(deal=str(NORMAL), private=True)
            assert board.live and board.labels[7] != "Draw"
            assert all(re.match(r"[AJQK0-9]", label) for label in board.labels[:7]), style
