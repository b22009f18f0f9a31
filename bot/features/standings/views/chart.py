"""A player's latest dailies, and below them their puzzle rating. It has no words."""

from collections.abc import Sequence

from PIL.ImageDraw import ImageDraw

from bot.game.views.canvas import BLUE, FAINT, GOLD, GREEN, INK, MUTED, WIDTH, canvas, png

_LEFT, _RIGHT, _HEIGHT = 100, WIDTH - 16, 220


def _rule(draw: ImageDraw, y: float, label: str) -> None:
    draw.line([(_LEFT, y), (_RIGHT, y)], FAINT, 2)
    draw.text((_LEFT - 12, y), label, MUTED, anchor="rm")


def _shares(draw: ImageDraw, days: Sequence[tuple[float, bool] | None]) -> None:
    top, bottom, pitch = 30, 196, (_RIGHT - _LEFT) / len(days)
    for share in (0, 0.5, 1):
        _rule(draw, bottom - (bottom - top) * share, f"{share:.0%}")
    for index, day in enumerate(days):
        if day:
            share, won = day
            x, y = _LEFT + index * pitch, bottom - max((bottom - top) * share, 4)
            # A loss is hollow and a perfect game has a dot, so colour is never the only cue.
            colour = GOLD if share == 1 else GREEN if won else BLUE
            draw.rectangle((x + 2, y, x + pitch - 2, bottom), colour if won else None, colour, 2)
            if share == 1:
                draw.circle((x + pitch / 2, top - 13), 6, GOLD)


def _ratings(draw: ImageDraw, ratings: Sequence[int]) -> None:
    top, bottom = _HEIGHT + 36, _HEIGHT + 146
    least, most = min(ratings) // 100 * 100, max(ratings) // 100 * 100 + 100
    _rule(draw, top, str(most))
    _rule(draw, bottom, str(least))
    pitch = (_RIGHT - 8 - _LEFT) / max(len(ratings) - 1, 1)
    points = [
        (_LEFT + index * pitch, bottom - (bottom - top) * (rating - least) / (most - least))
        for index, rating in enumerate(ratings)
    ]
    draw.line(points, BLUE, 5, joint="curve")
    draw.circle(points[-1], 8, INK)


def stats_chart(days: Sequence[tuple[float, bool] | None], ratings: Sequence[int]) -> bytes:
    """For each date its share of the best score and whether it was won, or None if not played."""
    image, draw = canvas(_HEIGHT + 170 * bool(ratings))
    _shares(draw, days)
    if ratings:
        _ratings(draw, ratings)
    return png(image)
