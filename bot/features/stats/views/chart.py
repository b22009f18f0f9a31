"""The chart of a player's latest dailies, and below them their puzzle rating. It has no words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw

from bot.game.views.canvas import BLUE, FAINT, GOLD, GREEN, INK, MUTED, WIDTH, canvas, png

_LEFT = 100
_RIGHT = WIDTH - 16
_HEIGHT = 220


@dataclass(frozen=True, kw_only=True)
class Bar:
    """One daily on the chart."""

    share: float  # of the best score
    won: bool


def _grid_line(draw: "ImageDraw", y: float, label: str) -> None:
    draw.line([(_LEFT, y), (_RIGHT, y)], FAINT, 2)
    draw.text((_LEFT - 12, y), label, MUTED, anchor="rm")


def _shares(draw: "ImageDraw", days: Sequence[Bar | None]) -> None:
    top = 30
    bottom = 196
    pitch = (_RIGHT - _LEFT) / len(days)
    for share in (0, 0.5, 1):
        _grid_line(draw, bottom - (bottom - top) * share, f"{share:.0%}")
    for index, day in enumerate(days):
        if day:
            share = day.share
            won = day.won
            x = _LEFT + index * pitch
            y = bottom - max((bottom - top) * share, 4)
            # A loss is hollow and a perfect game has a dot, so colour is never the only cue.
            colour = GOLD if share == 1 else GREEN if won else BLUE
            draw.rectangle((x + 2, y, x + pitch - 2, bottom), colour if won else None, colour, 2)
            if share == 1:
                draw.circle((x + pitch / 2, top - 13), 6, GOLD)


def _ratings(draw: "ImageDraw", ratings: Sequence[int]) -> None:
    top = _HEIGHT + 36
    bottom = _HEIGHT + 146
    least = min(ratings) // 100 * 100
    most = max(ratings) // 100 * 100 + 100
    _grid_line(draw, top, str(most))
    _grid_line(draw, bottom, str(least))
    pitch = (_RIGHT - 8 - _LEFT) / max(len(ratings) - 1, 1)
    points = [
        (_LEFT + index * pitch, bottom - (bottom - top) * (rating - least) / (most - least))
        for index, rating in enumerate(ratings)
    ]
    draw.line(points, BLUE, 5, joint="curve")
    draw.circle(points[-1], 8, INK)


def stats_chart(days: Sequence[Bar | None], ratings: Sequence[int]) -> bytes:
    """Draw a bar for each date, which is None if it was not played, and a line of ratings."""
    image, draw = canvas(_HEIGHT + 170 if ratings else _HEIGHT)
    _shares(draw, days)
    if ratings:
        _ratings(draw, ratings)
    return png(image)
