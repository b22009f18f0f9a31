"""What the charts share. Pillow is loaded only when the first is drawn."""

from __future__ import annotations

from functools import cache
from io import BytesIO
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL import Image, ImageDraw, ImageFont

# A chart is shown at about 240 px on a phone, so the type is large.
WIDTH = 600
PAPER = "#1e1f22"
FAINT = "#383a40"
MUTED = "#b5bac1"
INK = "#f2f3f5"
BLUE = "#8891ff"
RED = "#ff8a8d"
GREEN = "#2dc770"
GOLD = "#f0b232"


@cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    from PIL import ImageFont

    return ImageFont.load_default(28)


def canvas(height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    """A blank chart, and the object that draws on it."""
    from PIL import Image, ImageDraw

    image = Image.new("RGB", (WIDTH, height), PAPER)
    draw = ImageDraw.Draw(image)
    draw.font = _font()
    return image, draw


def png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()
