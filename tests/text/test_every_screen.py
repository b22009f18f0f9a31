"""`Shown` holds each screen of the tour to Discord's limits."""

import re
from io import BytesIO, StringIO

import pytest
from babel.messages.pofile import read_po, write_po

from tests.support.languages import SHIPPED, playing_in
from tests.support.tour import tour
from tests.support.world import Shown

LATIN = "abcdefghijklmnopqrstuvwxyz"
GREEK = str.maketrans(LATIN + LATIN.upper(), "αβψδεφγηιξκλμνοπϙρστθωϝχυζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠϘΡΣΤΘΩϜΧΥΖ")
# Emoji, times and mentions; options and zones; the host's address; the languages' own names.
NOT_TEXT = re.compile(r"<[^>]*>|`[^`]*`|\S+@\S+|🌐 .*|UTC")


def pseudo(template):
    def changed(text):
        return re.sub(r"({\w+}|`[^`]*`)|\w+", lambda m: m[1] or m[0].translate(GREEK), text)

    catalogue = read_po(StringIO(template), locale="el")
    catalogue.locale = "el"
    for message in (message for message in catalogue if message.id):
        message.string = (
            tuple(map(changed, message.id)) if message.pluralizable else changed(message.id)
        )
    write_po(file := BytesIO(), catalogue)
    return file.getvalue().decode()


def every_word(screen):
    options = [o["label"] for control in screen.controls for o in control.get("options", [])]
    prompts = [control.get("placeholder") or "" for control in screen.controls]
    alt_texts = [attachment.get("description") or "" for attachment in screen.attachments]
    text = "\n".join([screen.text, *screen.labels, *options, *prompts, *alt_texts])
    return set(re.findall(r"[A-Za-z]{2,}", NOT_TEXT.sub("", text.replace("\u200b", ""))))


async def test_a_new_language_needs_no_code_and_leaves_no_text_unmarked(
    world, edit_catalogue, monkeypatch
):
    edit_catalogue("el", pseudo)
    screens = []

    async def look(*_):
        pass

    monkeypatch.setattr(Shown, "check_limits", lambda screen: screens.append(screen))
    with playing_in("el"):
        await tour(world, look)
    names = " ".join(user.name for user in world.env.backend.users.values())
    assert len(screens) > 300
    assert set().union(*map(every_word, screens)) <= set(re.findall("[A-Za-z]+", names))


@pytest.mark.parametrize("code", [code for code in SHIPPED if code != "es-419"])
async def test_every_screen_fits_in_every_language(world, code):
    boards = []

    async def look(_name, screen, _person):
        boards.extend([screen] * screen.live)

    with playing_in(code):
        await tour(world, look)
    assert len(boards) > 20 and "Draw" not in {board.labels[7] for board in boards}
    assert all(
        re.match(r"[AJQK0-9]", b.labels[move]) for b in boards for move in b.moves if move < 7
    )
