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
ORANGE = "#ffb866"  # a stranded card
AMBER = "#e06c00"  # another player's move
BLUE = "#9cd0ff"  # a card that it needed
BACK = "#4653d6"
BACK_LINES = "#b4bbff"
MUTED = "#4f7f79"
# The runs of a win go from yellow through red and blue to green. They are deep and pale in turn,
# so that neighbours differ without colour too.
_HUES = [(50 - 18 * step) % 360 for step in range(16)]
DEEP_RUNS = [f"hsl({hue}, 82%, 72%)" for hue in _HUES]
PALE_RUNS = [f"hsl({hue}, 90%, 86%)" for hue in _HUES]

SHADES = 5  # from a symbol's background to its full colour
_PAIRS = [
    *((paper, BLACK) for paper in (WHITE, DIM, ORANGE, BLUE, *DEEP_RUNS, *PALE_RUNS)),
    *((paper, RED) for paper in (WHITE, DIM, ORANGE, BLUE)),
    *((paper, WHITE) for paper in (TABLE, GREEN, RED, BACK)),
    (TABLE, MUTED),
]
_FLAT = (TABLE, GONE, EDGE, GOLD, LIGHT_GREEN, LIGHT_RED, BACK_LINES, AMBER)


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


def run_colour(order: int, runs: int) -> str:
    """The colour of one of a win's runs. The first has the `order` 0."""
    hue = order * (len(_HUES) - 1) // max(runs - 1, 1)
    return (PALE_RUNS if order % 2 else DEEP_RUNS)[hue]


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
