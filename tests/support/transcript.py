"""Screens written out as text, so that a change to any of them shows in a diff."""

import re

from tests.support.world import Person

STYLES = {1: "blue", 3: "green", 4: "red"}
COLOURS = {0x5865F2: "blurple", 0x23A55A: "green", 0xF0B232: "gold", 0x80848E: "grey"}
LONGEST_MENU = 10


def _button(button, is_move):
    parts = [
        button.get("emoji", {}).get("name", "").partition("_")[0],
        button["label"],
        button["style"] in STYLES and f"({STYLES[button['style']]})",
        not is_move and f"→ {_action(button)}",
    ]
    text = " ".join(filter(None, parts))
    return f"⟨{text}⟩" if button.get("disabled") else f"[{text}]"


def _action(control):
    """Without the checksum, and without what makes a redrawn menu's id differ."""
    return re.sub(r"^e:|(:n\d+)?:\w+$", "", control["custom_id"])


def _menu(menu):
    options = [
        f"{'✓ ' if option.get('default') else ''}{option['label']}"
        for option in menu.get("options", [])
    ]
    if len(options) > LONGEST_MENU:
        options = [*options[:2], f"…{len(options) - 3}…", options[-1]]
    return f"▾ {menu.get('placeholder') or ''} → {_action(menu)} {{{' | '.join(options)}}}"


def _lines(screen):
    colour = screen.embed.get("color")
    yield " ".join(
        filter(None, ["private" if screen.private else "public", COLOURS.get(colour, colour)])
    )
    yield from screen.text.splitlines()
    for attachment in screen.attachments:
        yield f"📎 {attachment['filename']}: {attachment.get('description') or ''}"
    for number, row in enumerate(screen.rows):
        is_move = screen.live and number < 2
        yield " ".join(_button(each, is_move) if "label" in each else _menu(each) for each in row)


def _wording(text):
    """What is left of a screen without its cards, its numbers and its buttons for moves."""
    return re.sub(r"(?m)^[⟨\[][^→\n]*$|:\w+:|\b[AJQK]\b|[\W\d]", "", text)


class Transcript:
    def __init__(self):
        self._entries = []
        self._wordings = set()
        self._ids = {}

    def _short_id(self, found):
        return f"id{self._ids.setdefault(found[0], len(self._ids) + 1)}"

    def add(self, screen, name=""):
        """A screen with no name is left out if it says only what an earlier one said."""
        text = re.sub(r"<:(\w+)_\w+:\d+>", r":\1:", "\n".join(_lines(screen)))
        text = text.replace(":blank:", "  ").replace(":gap:", ":__:").replace("\u200b", "")
        text = re.sub(r"\d{17,}", self._short_id, text)
        if name and self._entries and self._entries[-1] == ("", text):
            self._entries.pop()
        if name or _wording(text) not in self._wordings:
            self._entries.append((name, text))
        self._wordings.add(_wording(text))

    def follow_answers(self, monkeypatch):
        """Add every answer that anyone gets from now on."""
        answer = Person._answer

        def add_answer(person, result):
            self.add(screen := answer(person, result))
            return screen

        monkeypatch.setattr(Person, "_answer", add_answer)

    def __str__(self):
        return "\n".join(f"== {name}{': ' * bool(name)}{text}\n" for name, text in self._entries)
