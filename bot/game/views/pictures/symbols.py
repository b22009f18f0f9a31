"""Ranks, suits and numbers, from the sheet that scripts/draw_cards.py draws."""

from functools import cache
from importlib.resources import files
from typing import Literal

from PIL import Image

from bot.engine.cards import RANKS, SUITS
from bot.game.views.pictures import palette

CELL = 96
DIGITS = "0123456789"
_FIRST_CELL = {"rank": 0, "suit": len(RANKS), "digit": len(RANKS) + len(SUITS)}
_ORDER = {"rank": RANKS, "suit": SUITS, "digit": DIGITS}


@cache
def _sheet() -> Image.Image:
    with (files(__package__) / "symbols.png").open("rb") as file:
        return Image.open(file).convert("L")


@cache
def symbol(kind: Literal["rank", "suit", "digit"], name: str, size: int) -> Image.Image:
    """A mask of one symbol. The tallest of its kind would be `size` pixels tall."""
    left = (_FIRST_CELL[kind] + _ORDER[kind].index(name)) * CELL
    mask = _sheet().crop((left, 0, left + CELL, CELL))
    mask = mask.resize((size, size), Image.Resampling.LANCZOS)
    return mask.crop(mask.point(lambda level: level > 16).getbbox())


@cache
def number(value: int, size: int) -> Image.Image:
    """A mask of a whole number."""
    digits = [symbol("digit", digit, size) for digit in str(value)]
    mask = Image.new("L", (sum(digit.width + 1 for digit in digits) - 1, size))
    left = 0
    for digit in digits:
        mask.paste(digit, (left, (size - digit.height) // 2))
        left += digit.width + 1
    return mask


@cache
def _lookup(paper: str, ink: str) -> list[int]:
    shades = palette.shade_indexes(paper, ink)
    return [shades[round(level / 255 * (palette.SHADES - 1))] for level in range(256)]


def stamp(
    image: Image.Image, mask: Image.Image, centre: tuple[int, int], paper: str, ink: str
) -> None:
    """Print a mask on a part of an image whose colour is `paper`."""
    x, y = centre
    corner = (x - mask.width // 2, y - mask.height // 2)
    image.paste(mask.point(_lookup(paper, ink)), corner)
