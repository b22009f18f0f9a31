"""The picture of a win: the pyramid with the longest of its runs in colour."""

import math
from itertools import cycle

from PIL import Image, ImageDraw

from bot.engine.cards import Card
from bot.engine.pyramid import SLOTS
from bot.game.model import Win
from bot.game.views.pictures import layout, palette, sprites

# The stars in the top left corner, which the right mirrors: each one's centre and radius.
_STARS = {(84, 86): 50, (196, 46): 20, (42, 200): 22, (150, 150): 11, (30, 34): 10, (36, 288): 11}


def _stars(image: Image.Image, *, perfect: bool) -> None:
    """A perfect game's are gold, and only it has the largest."""
    draw = ImageDraw.Draw(image)
    colours = cycle([palette.GOLD] if perfect else palette.RUNS)
    for (x, y), size in _STARS.items():
        radius = size if perfect else min(size, 24)
        for centre in (x, layout.WIDTH - x):
            points = []
            for point in range(10):
                length = radius * (0.45 if point % 2 else 1)
                angle = math.tau * point / 10
                points.append((centre + length * math.sin(angle), y - length * math.cos(angle)))
            draw.polygon(points, palette.index(next(colours)))


def _colour(win: Win, run: tuple[Card, ...]) -> str:
    longest = sorted(win.runs, key=len, reverse=True)
    return dict(zip(longest, palette.RUNS, strict=False)).get(run, palette.OTHER_RUNS)


def _stacks(image: Image.Image, win: Win) -> None:
    """The runs in order, each as a stack with a block for each of its cards."""
    draw = ImageDraw.Draw(image)
    pitch = min((layout.WIDTH - 2 * layout.MARGIN) // len(win.runs), 64)
    left = (layout.WIDTH - pitch * len(win.runs)) // 2
    bottom = layout.band_top(SLOTS) + layout.BAND
    step = min(layout.BAND // max(map(len, win.runs)), 26)
    for order, run in enumerate(win.runs):
        colour = palette.index(_colour(win, run))
        x = left + order * pitch
        for below in range(len(run)):
            y = bottom - below * step
            draw.rounded_rectangle((x + 3, y - step + 3, x + pitch - 4, y), 4, colour)


def draw_win(win: Win, *, perfect: bool) -> bytes:
    image = palette.blank(layout.size(SLOTS))
    _stars(image, perfect=perfect)
    run_of = {card: run for run in win.runs for card in run}
    for place, card in enumerate(win.pyramid):
        sprite = sprites.run_card(card, _colour(win, run_of[card]))
        sprite.paste_on(image, *layout.corner_of(place))
    _stacks(image, win)
    return palette.png(image)
