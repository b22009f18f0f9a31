"""The picture of two games: cards cleared against stock cards drawn. It has no card and no word."""

from itertools import pairwise
from typing import TYPE_CHECKING

from bot.engine.deals import STOCK
from bot.engine.pyramid import PLACES
from bot.features.compare.model import Course, Point
from bot.game.views.canvas import FAINT, GOLD, INK, MUTED, PAPER, WIDTH, canvas, png

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw

_HEIGHT = 400
_LEFT = 64
_RIGHT = WIDTH - 28
_TOP = 28
_BOTTOM = _HEIGHT - 56
# The two lines are moved this far apart, so that both show where the games are level.
_APART = 5
_MARK = 13


def _place(point: Point, shift: int) -> tuple[float, float]:
    x = _LEFT + (_RIGHT - _LEFT) * point.drawn / STOCK
    y = _BOTTOM - (_BOTTOM - _TOP) * point.cleared / PLACES
    return x + shift, y + shift


def _axes(draw: "ImageDraw") -> None:
    for cleared in (0, PLACES // 2, PLACES):
        _, y = _place(Point(drawn=0, cleared=cleared), 0)
        draw.line([(_LEFT, y), (_RIGHT, y)], FAINT, 2)
        draw.text((_LEFT - 18, y), str(cleared), MUTED, anchor="rm")
    for drawn in range(0, STOCK, 5):
        x, _ = _place(Point(drawn=drawn, cleared=0), 0)
        draw.text((x, _HEIGHT - 8), str(drawn), MUTED, anchor="md")


def _cross(draw: "ImageDraw", x: float, y: float, colour: str) -> None:
    draw.circle((x, y), _MARK + 5, PAPER, colour, 2)
    for slope in (1, -1):
        reach = _MARK - 4
        draw.line([(x - reach, y - slope * reach), (x + reach, y + slope * reach)], colour, 5)


def draw_courses(own: Course, theirs: Course) -> bytes:
    """One's own line is solid and ends in a dot. The other is dotted, and ends in a square."""
    image, draw = canvas(_HEIGHT)
    _axes(draw)
    for start, end in pairwise(_place(point, _APART) for point in theirs.points):
        (x0, y0), (x1, y1) = start, end
        dots = 1 if x0 == x1 else 2
        for dot in range(dots + 1):
            draw.circle((x0 + (x1 - x0) * dot / dots, y0 + (y1 - y0) * dot / dots), 4, GOLD)
    draw.line([_place(point, -_APART) for point in own.points], INK, 6, joint="curve")
    x, y = _place(theirs.end, _APART)
    draw.rectangle((x - _MARK, y - _MARK, x + _MARK, y + _MARK), PAPER, GOLD, 5)
    draw.circle(_place(own.end, -_APART), _MARK - 2, INK)
    if theirs.lost_at:
        _cross(draw, *_place(theirs.lost_at, 2 * _APART), GOLD)
    if own.lost_at:
        _cross(draw, *_place(own.lost_at, -2 * _APART), INK)
    return png(image)
