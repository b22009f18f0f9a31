"""The eight buttons that play a position, those that turn a page, and how many fit in a row."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from unicodedata import east_asian_width

from discord import ButtonStyle

from bot.engine.cards import RANK
from bot.engine.pyramid import REMOVALS, SLOT_OF, SLOTS
from bot.engine.rules import DRAW, Move
from bot.game.buttons import NO_MOVE
from bot.game.model import Style
from bot.game.views.emoji import CROSSED, EXPOSED, EmojiSet
from bot.game.views.styles import STYLES
from bot.game.views.table import Table
from bot.game.views.terms import RANK_LABELS
from bot.platform.discord.messages import Button
from bot.text.language import _

# These are in letters, on a phone that is 360 px wide.
_ROW_WIDTH = 37
_PADDING = 4
CROSS = "❌"
# It is about as wide as a card's button, so its neighbours stay where they are.
_NO_CARD = "· · ·"
# These are in pixels, for a row of four on that phone.
_MOVE_ROW_PIXELS = 246
_PICTURE_PIXELS = 26


@lru_cache(maxsize=256)
def _pixels(label: str) -> float:
    return 51 if label == _NO_CARD else 26 + 8.3 * _width(label)


def _fitted(row: list[Button]) -> list[Button]:
    """Cards give up their pictures, the unplayable first, until a phone shows the row."""
    pixels = sum(_pixels(button.label) + _PICTURE_PIXELS * bool(button.emoji) for button in row)
    if pixels <= _MOVE_ROW_PIXELS:
        return row
    spare = [at for at, button in enumerate(row) if button.emoji and not _is_crossed(button)]
    if not spare:
        return row
    at = min(spare, key=lambda at: row[at].enabled)
    return _fitted([*row[:at], replace(row[at], emoji=None), *row[at + 1 :]])


def _is_crossed(button: Button) -> bool:
    return button.style is ButtonStyle.danger or button.emoji == CROSS


@lru_cache(maxsize=512)
def _unplayable(label: str, slot: int, emoji: str | None) -> Button:
    """Most of a board's buttons. They name no game, so that boards can share them."""
    return Button(label, NO_MOVE(slot), enabled=False, emoji=emoji)


def move_buttons(
    table: Table,
    style: Style,
    emoji: EmojiSet,
    custom_id: Callable[[Move], str],
    *,
    enabled: bool = True,
    muted: bool = False,
) -> list[list[Button]]:
    """Two rows of four: a button for each slot of the pyramid, then Draw."""
    sight = table.sight
    marks = table.marks
    written = STYLES[style]
    art = emoji.markup if written.has_emoji_on_buttons else None
    # Translators: Draw shares a row with three cards on a phone, so keep it to about 7 letters.
    labels = [_("Empty") if written.is_read_aloud else _NO_CARD] * SLOTS + [_("Draw")]
    icons = dict.fromkeys(marks.crossed, CROSS)
    for place, _rest in REMOVALS[sight.shape]:
        card = sight.pyramid[place]
        slot = SLOT_OF[place]
        labels[slot] = RANK_LABELS[RANK[card]] if art else written.label(card)
        if art:
            icons[slot] = art[card + (CROSSED if slot in marks.crossed else EXPOSED)]
    open_moves = [move for move in sight.moves if move not in marks.crossed]
    # They give way to a hint, which is green, and if `muted` to another button that is blue.
    stand_out = marks.hinted is None and not muted
    buttons = []
    for move, label in enumerate(labels):
        if move != DRAW and move not in sight.moves:
            buttons.append(_unplayable(label, move, icons.get(move)))
            continue
        legal = enabled and move in open_moves
        colour = ButtonStyle.secondary
        if move == marks.hinted:
            colour = ButtonStyle.success
        elif move in marks.crossed and icons[move] != CROSS:  # which would not show on red
            colour = ButtonStyle.danger
        # Draw stands out only when it is all there is to do.
        elif legal and stand_out and (move != DRAW or len(open_moves) == 1):
            colour = ButtonStyle.primary
        buttons.append(
            Button(label, custom_id(move), style=colour, enabled=legal, emoji=icons.get(move))
        )
    return [_fitted(buttons[:4]), _fitted(buttons[4:])] if art else [buttons[:4], buttons[4:]]


@lru_cache(maxsize=1024)
def _width(label: str) -> float:
    """A Japanese letter is as wide as two Latin ones, and a Russian one is a little wider."""
    wide = sum(east_asian_width(letter) == "W" for letter in label)
    return len(label) + wide + 0.15 * sum("а" <= letter <= "я" for letter in label.lower())


def fit_in_a_row(buttons: Sequence[Button]) -> bool:
    """Whether a phone shows these side by side."""
    return sum(_width(button.label) + _PADDING for button in buttons) < _ROW_WIDTH


def with_one_blue(rows: Sequence[Sequence[Button]], blue: Button | None) -> list[list[Button]]:
    """The rows, with that button blue and every other grey."""
    return [
        [
            replace(button, style=ButtonStyle.primary if button is blue else ButtonStyle.secondary)
            for button in row
        ]
        for row in rows
    ]


def page_buttons(page: int, pages: int, custom_id: Callable[[int, int], str]) -> list[Button]:
    """Previous and Next. `custom_id` takes the page to turn to, and which button it is."""
    turns = ((_("Previous"), max(page - 1, 0)), (_("Next"), min(page + 1, pages - 1)))
    return [
        Button(label, custom_id(to, which), enabled=to != page)
        for which, (label, to) in enumerate(turns)
    ]
