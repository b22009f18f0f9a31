"""The two small pictures. They are drawn in the worker, so they take and return plain values."""

import math
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

# Shown at about 240 px on a phone, so the type is large.
WIDTH = 600
PAPER, FAINT, MUTED, INK = "#1e1f22", "#383a40", "#b5bac1", "#f2f3f5"
BLUE, RED, GREEN, GOLD = "#8891ff", "#ff8a8d", "#2dc770", "#f0b232"


class Mark(NamedTuple):
    """One date of the calendar."""

    played: bool = False
    won: bool = False
    perfect: bool = False


@cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(28)


def _canvas(height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGB", (WIDTH, height), PAPER)
    draw = ImageDraw.Draw(image)
    draw.font = _font()
    return image, draw


def _png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def reachable_chart(reachable: Sequence[int], fatal: int | None, step: int | None) -> bytes:
    """The best score in reach after each move, with a dot at `step`."""
    image, draw = _canvas(230)
    left, right, top, bottom = 90, WIDTH - 26, 66, 184
    moves, best, least = max(len(reachable) - 1, 1), reachable[0], reachable[-1]

    def point(move: int, score: int) -> tuple[float, float]:
        fallen = (best - score) / max(best - least, 1)
        return left + (right - left) * move / moves, top + (bottom - 18 - top) * fallen

    draw.text((16, 10), "Best score still in reach", INK)
    draw.line([(left, top), (left, bottom), (right, bottom)], FAINT, 3)
    for score in {best, least}:
        draw.text((left - 14, point(0, score)[1]), str(score), MUTED, anchor="rm")
    for move, (before, after) in enumerate(pairwise(reachable), 1):
        colour = RED if fatal and move >= fatal else BLUE
        draw.line([point(move - 1, before), point(move, after)], colour, 6)
    label, at = (f"lost at move {fatal}", fatal) if fatal else (f"move {len(reachable) - 1}", moves)
    half = draw.textlength(label) / 2
    centre = min(max(point(at, 0)[0], left + half), right - half)
    draw.text((centre, bottom + 6), label, RED if fatal else MUTED, anchor="ma")
    if step is not None:
        draw.circle(point(step, reachable[step]), 10, INK, PAPER, 2)
    return _png(image)


def _star(x: float, y: float, size: float) -> list[tuple[float, float]]:
    tips = [(math.pi * n / 5, size if n % 2 == 0 else size * 0.45) for n in range(10)]
    return [(x + reach * math.sin(turn), y - reach * math.cos(turn)) for turn, reach in tips]


def _mark(draw: ImageDraw.ImageDraw, x: float, y: float, mark: Mark) -> None:
    """Each result has a shape of its own, so colour is never the only cue."""
    if mark.perfect:
        draw.polygon(_star(x, y + 2, 21), GOLD)
    elif mark.won:
        draw.line([(x - 14, y), (x - 4, y + 11), (x + 15, y - 12)], GREEN, 7, joint="curve")
    elif mark.played:
        draw.circle((x, y), 12, None, BLUE, 5)


def calendar_chart(marks: Sequence[Mark]) -> bytes:
    """One mark a date, from a Monday to today."""
    weeks, pitch, row = math.ceil(len(marks) / 7), 82, 56
    image, draw = _canvas(106 + weeks * row)
    for column, name in enumerate(("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")):
        draw.text((54 + column * pitch, 26), name, MUTED, anchor="mm")
    for index, mark in enumerate(marks):
        x, y = 54 + index % 7 * pitch, 76 + index // 7 * row
        outline = INK if index == len(marks) - 1 else None
        draw.rounded_rectangle((x - 37, y - 24, x + 37, y + 24), 8, FAINT, outline, 2)
        _mark(draw, x, y, mark)
    key = {"perfect": Mark(perfect=True), "won": Mark(won=True), "played": Mark(played=True)}
    for x, (name, mark) in zip((60, 250, 410), key.items(), strict=True):
        _mark(draw, x, image.height - 30, mark)
        draw.text((x + 30, image.height - 30), name, MUTED, anchor="lm")
    return _png(image)
