"""An arrow through several points. Each is a complex number, x + yj, in pixels."""

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image, ImageDraw

from bot.game.views.pictures import palette

_STEPS = 16  # in one hop
_MOST_BEND = 42


def _hop(start: complex, end: complex) -> list[complex]:
    """It bends to its left, so that the way back never lies on the way there."""
    way = end - start
    bend = -1j * way / abs(way) * min(abs(way) / 4, _MOST_BEND)
    shares = (step / _STEPS for step in range(_STEPS + 1))
    return [start + share * way + 4 * share * (1 - share) * bend for share in shares]


def draw_arrow(image: Image.Image, points: Sequence[complex]) -> None:
    hops = [_hop(start, end) for start, end in pairwise(points)]
    tip = points[-1]
    heading = -math.degrees(cmath.phase(tip - hops[-1][-3])) - 90
    draw = ImageDraw.Draw(image)
    for hop in hops:
        for colour, edge in ((palette.WHITE, 2), (palette.ARROW, 0)):
            ink = palette.index(colour)
            draw.line([(each.real, each.imag) for each in hop], ink, 7 + 2 * edge, "curve")
            draw.circle((hop[0].real, hop[0].imag), 10 + edge, ink)
            if hop is hops[-1]:
                draw.regular_polygon((tip.real, tip.imag, 21 + 2 * edge), 3, heading, ink)
