"""The one palette of every picture of the table.

Drawing in a palette, with few shades, is what keeps a picture small and quick to compress.
"""

from io import BytesIO

from PIL import Image, ImageColor

TABLE = "#0f4038"
GONE = "#144d43"  # where a card was
EDGE = "#0a2220"
WHITE = "#ffffff"
DIM = "#bcd6cf"  # a card that is covered, or that a line does not use
BLACK = "#14171a"
RED = "#b00a24"
GOLD = "#ffc93c"
GREEN = "#0b7a3e"
LIGHT_GREEN = "#5ff09a"
LIGHT_RED = "#ff6b6b"
ORANGE = "#ffb866"
AMBER = "#e06c00"  # another player's move
BLUE = "#a8d6ff"  # a card in a run
ARROW = "#1259e0"
BACK = "#4653d6"
BACK_LINES = "#b4bbff"
MUTED = "#4f7f79"
# A win's longest runs. They differ in lightness too, for those who cannot tell hues apart.
RUNS = ("#ffd21f", "#2f7df6", "#f77fbe")
OTHER_RUNS = "#7f9a95"

SHADES = 5  # from a symbol's background to its full colour
_PAIRS = [
    *((paper, BLACK) for paper in (WHITE, DIM, BLUE)),
    *((paper, RED) for paper in (WHITE, DIM, BLUE)),
    *((paper, WHITE) for paper in (TABLE, GREEN, RED, BACK)),
    (TABLE, MUTED),
]
_FLAT = (
    TABLE,
    GONE,
    EDGE,
    GOLD,
    LIGHT_GREEN,
    LIGHT_RED,
    BACK_LINES,
    AMBER,
    ORANGE,
    ARROW,
    *RUNS,
    OTHER_RUNS,
)


def _shades(paper: str, ink: str) -> list[tuple[int, ...]]:
    channels = list(zip(ImageColor.getrgb(paper), ImageColor.getrgb(ink), strict=True))
    return [
        tuple(start + (end - start) * step // (SHADES - 1) for start, end in channels)
        for step in range(SHADES)
    ]


_COLOURS = list(
    dict.fromkeys(
        [
            *map(ImageColor.getrgb, _FLAT),
            *(shade for paper, ink in _PAIRS for shade in _shades(paper, ink)),
        ]
    )
)
_INDEX = {colour: number for number, colour in enumerate(_COLOURS)}
_PALETTE = bytes(channel for colour in _COLOURS for channel in colour)


def index(colour: str) -> int:
    """A colour's number in the palette. Images hold these numbers as shades of grey."""
    return _INDEX[ImageColor.getrgb(colour)]


def shade_indexes(paper: str, ink: str) -> list[int]:
    return [_INDEX[shade] for shade in _shades(paper, ink)]


def blank(size: tuple[int, int], colour: str = TABLE) -> Image.Image:
    return Image.new("L", size, index(colour))


def png(image: Image.Image) -> bytes:
    """Give a finished image the palette, and compress it."""
    image.putpalette(_PALETTE)
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()
