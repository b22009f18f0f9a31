"""The symbols, cards and badges of the pictures. Each is drawn once and then pasted.

The ranks, suits and digits come from the sheet that scripts/draw_cards.py draws.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal

from PIL import Image, ImageDraw

from bot.engine.cards import RANKS, SUITS, Card
from bot.engine.sight import HIDDEN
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


CARD_WIDTH = 90
CARD_HEIGHT = 104
STRIP = 53  # how much of a card's top shows when it is covered
SMALL_WIDTH = 56
SMALL_HEIGHT = 57
SMALL_STRIP = 44  # how much of a stock card's right side shows in the fan
BADGE = 46
RADIUS = 12


@dataclass(frozen=True, kw_only=True)
class Sprite:
    """An image, and the mask of its shape."""

    image: Image.Image
    mask: Image.Image

    def paste_on(self, target: Image.Image, x: int, y: int) -> None:
        target.paste(self.image, (x, y), self.mask)


@cache
def _rounded_mask(width: int, height: int, radius: int) -> Image.Image:
    mask = Image.new("1", (width, height))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, width - 1, height - 1), radius, 1)
    return mask


def _rounded(width: int, height: int, radius: int, colour: str, edge: str = palette.EDGE) -> Sprite:
    image = palette.blank((width, height), edge)
    inside = (2, 2, width - 3, height - 3)
    ImageDraw.Draw(image).rounded_rectangle(inside, radius - 2, palette.index(colour))
    return Sprite(image=image, mask=_rounded_mask(width, height, radius))


def _ink(card: Card) -> str:
    return palette.RED if card[1] in "DH" else palette.BLACK


@cache
def back(width: int = CARD_WIDTH, height: int = CARD_HEIGHT) -> Sprite:
    """A face-down card, which shows an escalator's steps."""
    sprite = _rounded(width, height, RADIUS, palette.BACK)
    step = width // 6
    corners = [(0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (3, 2)]
    left = (width - 3 * step) // 2
    steps = [(left + across * step, 12 + (2 - up) * step) for across, up in corners]
    ImageDraw.Draw(sprite.image).line(steps, palette.index(palette.BACK_LINES), step // 3, "curve")
    return sprite


@lru_cache(maxsize=160)
def card(name: Card, paper: str, *, covered: bool = False) -> Sprite:
    """A card of the pyramid or the pile. Its rank and suit fit in the strip that always shows."""
    if name == HIDDEN:
        return back()
    sprite = _rounded(CARD_WIDTH, CARD_HEIGHT, RADIUS, paper)
    ink = _ink(name)
    stamp(sprite.image, symbol("rank", name[0], 42), (27, 29), paper, ink)
    stamp(sprite.image, symbol("suit", name[1], 25), (68, 29), paper, ink)
    if not covered:
        stamp(sprite.image, symbol("suit", name[1], 38), (CARD_WIDTH // 2, 76), paper, ink)
    return sprite


@lru_cache(maxsize=128)
def small_card(name: Card, paper: str) -> Sprite:
    """A card of the stock, which shows only its rank."""
    sprite = _rounded(SMALL_WIDTH, SMALL_HEIGHT, RADIUS - 3, paper)
    centre = (SMALL_WIDTH - SMALL_STRIP // 2 - 2, SMALL_HEIGHT // 2)
    stamp(sprite.image, symbol("rank", name[0], 39), centre, paper, _ink(name))
    return sprite


@cache
def outline(width: int, height: int, colour: str) -> Sprite:
    """A plain rounded shape, to go behind a card."""
    return _rounded(width, height, RADIUS + 4, colour, colour)


@lru_cache(maxsize=64)
def run_card(name: Card, paper: str) -> Sprite:
    """A card of a win. Red would not read on a run's colour, so its face is on a white label."""
    sprite = _rounded(CARD_WIDTH, CARD_HEIGHT, RADIUS, paper)
    label = (9, 9, CARD_WIDTH - 10, STRIP - 11)
    ImageDraw.Draw(sprite.image).rounded_rectangle(label, 8, palette.index(palette.WHITE))
    stamp(sprite.image, symbol("rank", name[0], 31), (30, 26), palette.WHITE, _ink(name))
    stamp(sprite.image, symbol("suit", name[1], 23), (63, 26), palette.WHITE, _ink(name))
    return sprite


@lru_cache(maxsize=64)
def numbered_card(name: Card, order: int) -> Sprite:
    """A card of a line of play. Its rank and suit move up to make room for its number."""
    sprite = _rounded(CARD_WIDTH, CARD_HEIGHT, RADIUS, palette.WHITE)
    stamp(sprite.image, symbol("rank", name[0], 36), (21, 29), palette.WHITE, _ink(name))
    stamp(sprite.image, symbol("suit", name[1], 17), (47, 29), palette.WHITE, _ink(name))
    tab = _rounded(31, STRIP - 8, 9, palette.GREEN, palette.GREEN)
    digits = number(order, 30 if order < 10 else 20)
    stamp(tab.image, digits, (15, (STRIP - 8) // 2), palette.GREEN, palette.WHITE)
    tab.paste_on(sprite.image, 57, 5)
    return sprite


@cache
def move_badge(colour: str) -> Sprite:
    """The mark on a move: a red cross, a green tick, an amber diamond, or else a dot."""
    sprite = _rounded(BADGE, BADGE, BADGE // 2, colour, palette.WHITE)
    draw = ImageDraw.Draw(sprite.image)
    white = palette.index(palette.WHITE)
    near = 14
    far = BADGE - 1 - near
    if colour == palette.RED:
        draw.line((near, near, far, far), white, 7)
        draw.line((near, far, far, near), white, 7)
    elif colour == palette.GREEN:
        draw.line((near - 3, 24, 20, far + 1, far + 3, near), white, 7, "curve")
    elif colour == palette.AMBER:
        draw.regular_polygon((BADGE // 2, BADGE // 2, 14), 4, 45, white)
    else:
        draw.ellipse((near, near, far, far), white)
    return sprite
