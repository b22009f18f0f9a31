"""A player's latest dailies, each as its share of the best score. It has no words."""

from collections.abc import Sequence

from bot.game.views.canvas import BLUE, FAINT, GOLD, GREEN, MUTED, WIDTH, canvas, png


def shares_chart(days: Sequence[tuple[float, bool] | None]) -> bytes:
    """For each date its share and whether it was won, or None if it was not played."""
    image, draw = canvas(220)
    left, right, top, bottom = 100, WIDTH - 16, 30, 196
    pitch = (right - left) / len(days)
    for share in (0, 0.5, 1):
        y = bottom - (bottom - top) * share
        draw.line([(left, y), (right, y)], FAINT, 2)
        draw.text((left - 12, y), f"{share:.0%}", MUTED, anchor="rm")
    for index, day in enumerate(days):
        if day:
            share, won = day
            x, y = left + index * pitch, bottom - max((bottom - top) * share, 4)
            # A loss is hollow and a perfect game has a dot, so colour is never the only cue.
            colour = GOLD if share == 1 else GREEN if won else BLUE
            draw.rectangle((x + 2, y, x + pitch - 2, bottom), colour if won else None, colour, 2)
            if share == 1:
                draw.circle((x + pitch / 2, top - 13), 6, GOLD)
    return png(image)
