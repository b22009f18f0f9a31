"""The cards and badges of the pictures. Each is drawn once and then pasted."""

from dataclasses import dataclass
from functools import cache, lru_cache

from PIL import Image, ImageDraw

from bot.engine.cards import Card
from bot.engine.sight import HIDDEN
from bot.game.views.pictures import palette
from bot.game.views.pictures.palette import index
from bot.game.views.pictures.symbols import number, stamp, symbol

CARD_WIDTH = 90
CARD_HEIGHT = 104
STRIP = 53  # how much of a card's top shows when it is covered
SMALL_WIDTH = 56
SMALL_HEIGHT = 57
SMALL_STRIP = 44  # how much of a stock card's right side shows in the fan
BADGE = 40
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
    ImageDraw.Draw(image).rounded_rectangle(inside, radius - 2, index(colour))
    return Sprite(image=image, mask=_rounded_mask(width, height, radius))


def _ink(card: Card, paper: str) -> str:
    """Red would not read on the colours of a win."""
    is_red = card[1] in "DH" and paper in (palette.WHITE, palette.DIM)
    return palette.RED if is_red else palette.BLACK


@cache
def back(width: int = CARD_WIDTH, height: int = CARD_HEIGHT) -> Sprite:
    """A face-down card, which shows an escalator's steps."""
    sprite = _rounded(width, height, RADIUS, palette.BACK)
    step = width // 6
    corners = [(0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (3, 2)]
    left = (width - 3 * step) // 2
    steps = [(left + across * step, 12 + (2 - up) * step) for across, up in corners]
    ImageDraw.Draw(sprite.image).line(steps, index(palette.BACK_LINES), step // 3, "curve")
    return sprite


@lru_cache(maxsize=160)
def card(name: Card, paper: str, *, covered: bool = False) -> Sprite:
    """A card of the pyramid or the pile. Its rank and suit fit in the strip that always shows."""
    if name == HIDDEN:
        return back()
    sprite = _rounded(CARD_WIDTH, CARD_HEIGHT, RADIUS, paper)
    ink = _ink(name, paper)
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
    stamp(sprite.image, symbol("rank", name[0], 39), centre, paper, _ink(name, paper))
    return sprite


@cache
def outline(width: int, height: int, colour: str) -> Sprite:
    """A plain rounded shape, to go behind a card."""
    return _rounded(width, height, RADIUS + 4, colour, colour)


@cache
def numbered_badge(value: int) -> Sprite:
    colour = palette.GREEN
    sprite = _rounded(BADGE, BADGE, BADGE // 2, colour, colour)
    digits = number(value, 28 if value < 10 else 23)
    stamp(sprite.image, digits, (BADGE // 2, BADGE // 2), colour, palette.WHITE)
    return sprite


@cache
def move_badge(*, is_fault: bool) -> Sprite:
    """The mark on a move: a cross for a fault, and otherwise a dot."""
    colour = palette.RED if is_fault else palette.BACK
    sprite = _rounded(BADGE, BADGE, BADGE // 2, colour, palette.WHITE)
    draw = ImageDraw.Draw(sprite.image)
    white = index(palette.WHITE)
    near = 13
    far = BADGE - 1 - near
    if is_fault:
        draw.line((near, near, far, far), white, 7)
        draw.line((near, far, far, near), white, 7)
    else:
        draw.ellipse((near, near, far, far), white)
    return sprite
