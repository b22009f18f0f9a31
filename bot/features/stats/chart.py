"""The charts of cards cleared and of the puzzle rating. They have figures, and no words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw

import math
from statistics import fmean

from bot.engine.pyramid import PLACES
from bot.game.views.canvas import BLUE, FAINT, GOLD, GREEN, INK, MUTED, WIDTH, canvas, png

_LEFT = 100
_RIGHT = WIDTH - 16
_HEIGHT = 290
_TOP = 34
_BOTTOM = _HEIGHT - 54
_MOST_POINTS = 80


@dataclass(frozen=True, kw_only=True)
class Bar:
    """One bar of the chart of cards cleared."""

    cards: float
    perfect: bool  # every game in it
    won: bool | None = None  # None if it stands for several games


def _grid_line(draw: "ImageDraw", y: float, label: str) -> None:
    draw.line([(_LEFT, y), (_RIGHT, y)], FAINT, 2)
    draw.text((_LEFT - 12, y), label, MUTED, anchor="rm")


def _dates(draw: "ImageDraw", first: str, last: str) -> None:
    draw.text((_LEFT, _HEIGHT - 8), first, MUTED, anchor="ld")
    draw.text((_RIGHT, _HEIGHT - 8), last, MUTED, anchor="rd")


def cards_chart(bars: Sequence[Bar | None], first_date: str, last_date: str) -> bytes:
    """Draw the bars from left to right. None leaves a gap, where nothing was played."""
    image, draw = canvas(_HEIGHT)
    _dates(draw, first_date, last_date)
    for share in (0, 0.5, 1):
        _grid_line(draw, _BOTTOM - (_BOTTOM - _TOP) * share, f"{share * PLACES:.0f}")
    pitch = (_RIGHT - _LEFT) / len(bars)
    for index, bar in enumerate(bars):
        if bar is None:
            continue
        x = _LEFT + index * pitch
        y = _BOTTOM - max((_BOTTOM - _TOP) * bar.cards / PLACES, 4)
        # A loss is hollow and a perfect game has a dot, so colour is never the only cue.
        colour = GOLD if bar.perfect else GREEN if bar.won else BLUE
        fill = None if bar.won is False else colour
        draw.rectangle((x + 2, y, x + pitch - 2, _BOTTOM), fill, colour, 2)
        if bar.perfect:
            draw.circle((x + pitch / 2, _TOP - 13), 6, GOLD)
    return png(image)


def _smoothed(ratings: Sequence[int]) -> list[float]:
    """The first and last rating, and between them means of neighbours, so that a trend shows."""
    between = ratings[1:-1]
    step = max(math.ceil(len(between) / _MOST_POINTS), 1)
    means = [fmean(between[at : at + step]) for at in range(0, len(between), step)]
    return [ratings[0], *means, ratings[-1]]


def rating_chart(ratings: Sequence[int], first_date: str, last_date: str) -> bytes:
    """Draw a line through two or more ratings."""
    image, draw = canvas(_HEIGHT)
    _dates(draw, first_date, last_date)
    line = _smoothed(ratings)
    least = int(min(line)) // 100 * 100
    most = int(max(line)) // 100 * 100 + 100
    for share in (0, 0.5, 1):
        _grid_line(
            draw, _BOTTOM - (_BOTTOM - _TOP) * share, f"{least + (most - least) * share:.0f}"
        )
    pitch = (_RIGHT - 8 - _LEFT) / (len(line) - 1)
    points = [
        (_LEFT + index * pitch, _BOTTOM - (_BOTTOM - _TOP) * (rating - least) / (most - least))
        for index, rating in enumerate(line)
    ]
    draw.line(points, BLUE, 5, joint="curve")
    draw.circle(points[-1], 8, INK)
    return png(image)
