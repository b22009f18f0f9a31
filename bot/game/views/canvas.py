"""What the charts share. They are drawn in the helper, so they take and return plain values."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

# Shown at about 240 px on a phone, so the type is large.
WIDTH = 600
PAPER, FAINT, MUTED, INK = "#1e1f22", "#383a40", "#b5bac1", "#f2f3f5"
BLUE, RED, GREEN, GOLD = "#8891ff", "#ff8a8d", "#2dc770", "#f0b232"


@cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(28)


def canvas(height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGB", (WIDTH, height), PAPER)
    draw = ImageDraw.Draw(image)
    draw.font = _font()
    return image, draw


def png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()
