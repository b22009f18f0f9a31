"""Redraw the emoji, and the symbols of the pictures. Ranks are set in Noto Sans (SIL OFL)."""

import math
from dataclasses import dataclass
from importlib.resources import as_file, files
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bot.engine.cards import DECK, RANKS, SUITS, Card
from bot.game.views.pictures.sprites import CELL, DIGITS

ART = Path(__file__).parents[1] / "bot/game/views/art"
FONT = files("simcord") / "preview/static/fonts/noto-sans-latin-v2.015.ttf"
SIZE = 512  # drawn large and scaled down, for smooth edges
FACE = (10, 4, SIZE - 11, SIZE - 5)
RADIUS = 72


@dataclass(frozen=True, kw_only=True)
class Colours:
    """The colours of a card in one state."""

    paper: str
    edge: str
    black: str
    red: str


# White with a dark edge, against grey with none: the two differ without colour, on either theme.
EXPOSED = Colours(paper="#ffffff", edge="#1e1f24", black="#111214", red="#d0112b")
# Light enough that a rank keeps 4.5:1 after a phone has scaled its thin strokes down.
COVERED = Colours(paper="#a9b1c2", edge="#a9b1c2", black="#111214", red="#6e0010")
CROSSED = Colours(paper="#ffd9dc", edge="#d0112b", black="#111214", red="#111214")
# The pile is nobody's to tap, so it has the colour of neither an exposed card nor a button.
PILE = Colours(paper="#5c3d06", edge="#d9a441", black="#ffffff", red="#ffe0e0")
BACK = Colours(paper="#3f4cc9", edge="#3f4cc9", black="#aab3ff", red="#aab3ff")


def blank() -> Image.Image:
    return Image.new("RGBA", (SIZE, SIZE), (128, 128, 128, 0))


def paper(colours: Colours) -> Image.Image:
    image = blank()
    ImageDraw.Draw(image).rounded_rectangle(FACE, RADIUS, colours.paper, colours.edge, 20)
    return image


def rank_mask(rank: str) -> Image.Image:
    with as_file(FONT) as path:
        font = ImageFont.truetype(path, 600)
    wide = rank == "T"
    font.set_variation_by_axes([800, 62 if wide else 88])
    mask = Image.new("L", (1000, 1000))
    ImageDraw.Draw(mask).text((100, 0), "10" if wide else rank, 255, font)
    mask = mask.crop(mask.getbbox())
    height = 350 if rank in "JQ" else 320
    return mask.resize((min(mask.width * height // mask.height, 330 if wide else 280), height))


def suit_mask(suit: str) -> Image.Image:
    mask = Image.new("L", (200, 200))
    draw = ImageDraw.Draw(mask)
    turns = [math.tau * step / 120 for step in range(120)]
    heart = [
        (
            16 * math.sin(t) ** 3,
            13 * math.cos(t) - 5 * math.cos(2 * t) - 2 * math.cos(3 * t) - math.cos(4 * t),
        )
        for t in turns
    ]
    if suit == "D":
        draw.polygon([(100, 0), (185, 100), (100, 200), (15, 100)], 255)
    elif suit == "H":
        draw.polygon([(100 + 6.2 * x, 86 - 6.5 * y) for x, y in heart], 255)
    elif suit == "S":
        draw.polygon([(100 + 5.8 * x, 96 + 5.6 * y) for x, y in heart], 255)
    else:
        for centre in ((100, 48), (48, 118), (152, 118)):
            draw.circle(centre, 47, 255)
    if suit in "SC":
        draw.polygon([(100, 60), (135, 200), (65, 200)], 255)
    return mask.resize((150, 150))


def face(card: Card, colours: Colours) -> Image.Image:
    image = paper(colours)
    ink = colours.red if card[1] in "DH" else colours.black
    rank = rank_mask(card[0])
    image.paste(ink, (max(48, 200 - rank.width // 2), 56 if card[0] in "JQT" else 72), rank)
    image.paste(ink, (322, 328) if card[0] != "T" else (326, 338), suit_mask(card[1]))
    return image


def crossed(card: Card) -> Image.Image:
    """The cross takes the suit's place, so that the rank can be read."""
    image = face(card, CROSSED)
    draw = ImageDraw.Draw(image)
    draw.circle((388, 392), 118, CROSSED.edge)
    for ends in ((332, 336, 444, 448), (332, 448, 444, 336)):
        draw.line(ends, "#ffffff", 44)
    return image


def back() -> Image.Image:
    """An escalator's steps."""
    image = paper(BACK)
    steps = [(96, 400), (200, 400), (200, 304), (304, 304), (304, 208), (408, 208), (408, 104)]
    ImageDraw.Draw(image).line(steps, BACK.black, 48, joint="curve")
    return image


def gap() -> Image.Image:
    """Where a card was: keeps the board's outline and height as it empties."""
    image = blank()
    ImageDraw.Draw(image).rounded_rectangle(FACE, RADIUS, (128, 132, 145, 40))
    return image


def digit_mask(digit: str) -> Image.Image:
    with as_file(FONT) as path:
        font = ImageFont.truetype(path, 400)
    font.set_variation_by_axes([800, 80])
    mask = Image.new("L", (600, 600))
    ImageDraw.Draw(mask).text((50, 0), digit, 255, font)
    return mask.crop(mask.getbbox())


def symbol_sheet() -> Image.Image:
    """Every rank, suit and digit in a row of square cells, all at one scale within their kind."""
    masks = [*map(rank_mask, RANKS), *map(suit_mask, SUITS), *map(digit_mask, DIGITS)]
    scales = [350] * len(RANKS) + [150] * len(SUITS) + [300] * len(DIGITS)
    sheet = Image.new("L", (CELL * len(masks), CELL))
    for index, (mask, scale) in enumerate(zip(masks, scales, strict=True)):
        size = (mask.width * CELL // scale, mask.height * CELL // scale)
        sheet.paste(mask.resize(size, Image.Resampling.LANCZOS), (index * CELL, 0))
    return sheet


def main() -> None:
    images = {"blank": blank(), "back": back(), "gap": gap()}
    for card in DECK:
        for letter, colours in (("x", EXPOSED), ("c", COVERED), ("p", PILE)):
            images[card + letter] = face(card, colours)
        images[card + "k"] = crossed(card)
    for name, image in images.items():
        small = image.resize((128, 128), Image.Resampling.LANCZOS)
        small.quantize(64, Image.Quantize.FASTOCTREE).save(ART / f"{name}.png", optimize=True)
    symbol_sheet().save(ART.with_name("pictures") / "symbols.png", optimize=True)


if __name__ == "__main__":
    main()
