"""The calendar of a player's dailies."""

import math
from collections.abc import Sequence
from enum import Enum, auto

from PIL import ImageDraw

from bot.game.views.canvas import BLUE, FAINT, GOLD, GREEN, INK, MUTED, canvas, png


class Mark(Enum):
    PERFECT = auto()
    WON = auto()
    PLAYED = auto()


def _star(x: float, y: float, size: float) -> list[tuple[float, float]]:
    tips = [(math.pi * n / 5, size if n % 2 == 0 else size * 0.45) for n in range(10)]
    return [(x + reach * math.sin(turn), y - reach * math.cos(turn)) for turn, reach in tips]


def _mark(draw: ImageDraw.ImageDraw, x: float, y: float, mark: Mark | None) -> None:
    """Each result has a shape of its own, so colour is never the only cue."""
    match mark:
        case Mark.PERFECT:
            draw.polygon(_star(x, y + 2, 21), GOLD)
        case Mark.WON:
            draw.line([(x - 14, y), (x - 4, y + 11), (x + 15, y - 12)], GREEN, 7, joint="curve")
        case Mark.PLAYED:
            draw.circle((x, y), 12, None, BLUE, 5)


def calendar_chart(marks: Sequence[Mark | None], weekdays: Sequence[str]) -> bytes:
    """One mark a date, from a Monday to today."""
    weeks, pitch, row = math.ceil(len(marks) / 7), 82, 56
    image, draw = canvas(60 + weeks * row)
    for column, name in enumerate(weekdays):
        draw.text((54 + column * pitch, 26), name, MUTED, anchor="mm")
    for index, mark in enumerate(marks):
        x, y = 54 + index % 7 * pitch, 76 + index // 7 * row
        outline = INK if index == len(marks) - 1 else None
        draw.rounded_rectangle((x - 37, y - 24, x + 37, y + 24), 8, FAINT, outline, 2)
        _mark(draw, x, y, mark)
    return png(image)
