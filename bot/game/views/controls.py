"""The eight buttons that play a position, and how many others fit in a row."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from unicodedata import east_asian_width

from discord import ButtonStyle

from bot.engine.pyramid import REMOVALS, SLOT_OF, SLOTS
from bot.engine.rules import DRAW, Move
from bot.engine.sight import Sight
from bot.game.buttons import NO_MOVE
from bot.game.model import Style
from bot.game.views.terms import card_label
from bot.platform.discord.messages import Button
from bot.text.language import _

# These are in letters, on a phone that is 360 px wide.
_ROW_WIDTH = 37
_PADDING = 4


@lru_cache(maxsize=512)
def _unplayable(label: str, slot: int) -> Button:
    """Most of a board's buttons. They name no game, so that boards can share them."""
    return Button(label, NO_MOVE(slot), enabled=False)


def move_buttons(
    sight: Sight,
    style: Style,
    custom_id: Callable[[Move], str],
    hinted: Move | None = None,
    *,
    enabled: bool = True,
    muted: bool = False,
) -> list[list[Button]]:
    """Two rows of four: a button for each slot of the pyramid, then Draw."""
    # The placeholder is about as wide as a card's label, so its neighbours stay where they are.
    # Translators: Draw shares a row with three cards on a phone, so keep it to about 7 letters.
    labels = [_("Empty") if style is Style.SPOKEN else "· · ·"] * SLOTS + [_("Draw")]
    for place, _rest in REMOVALS[sight.shape]:
        labels[SLOT_OF[place]] = card_label(sight.pyramid[place], style)
    # They give way to a hint, which is green, and if `muted` to another button that is blue.
    stand_out = hinted is None and not muted
    buttons = []
    for move, label in enumerate(labels):
        if move != DRAW and move not in sight.moves:
            buttons.append(_unplayable(label, move))
            continue
        legal = enabled and move in sight.moves
        # Draw stands out only when it is all there is to do.
        bright = legal and stand_out and (move != DRAW or len(sight.moves) == 1)
        button_style = ButtonStyle.primary if bright else ButtonStyle.secondary
        button_style = ButtonStyle.success if move == hinted else button_style
        buttons.append(Button(label, custom_id(move), style=button_style, enabled=legal))
    return [buttons[:4], buttons[4:]]


def _width(letter: str) -> float:
    """A Japanese letter is as wide as two Latin ones, and a Russian one is a little wider."""
    if east_asian_width(letter) == "W":
        return 2
    return 1.15 if "а" <= letter.lower() <= "я" else 1


def fit_in_a_row(buttons: Sequence[Button]) -> bool:
    """Whether a phone shows these side by side."""
    letters = "".join(button.label for button in buttons)
    return sum(map(_width, letters)) + _PADDING * len(buttons) < _ROW_WIDTH


def with_one_blue(rows: Sequence[Sequence[Button]], blue: Button | None) -> list[list[Button]]:
    """The rows, with that button blue and every other grey."""
    return [
        [
            replace(button, style=ButtonStyle.primary if button is blue else ButtonStyle.secondary)
            for button in row
        ]
        for row in rows
    ]
