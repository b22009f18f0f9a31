"""Where the cards lie in a picture, in pixels."""

from bot.engine.pyramid import ROWS, SLOTS
from bot.game.views.pictures.sprites import CARD_HEIGHT, CARD_WIDTH, SMALL_HEIGHT, STRIP

MARGIN = 16
_PITCH = CARD_WIDTH + 4
WIDTH = 2 * MARGIN + (SLOTS - 1) * _PITCH + CARD_WIDTH
# The band below the pyramid holds the pile, and two rows of the stock.
BAND = 2 * SMALL_HEIGHT + 6
_TOP = MARGIN + 6


def corner_of(place: int) -> tuple[int, int]:
    """The top left corner of the card at a place in the pyramid."""
    row = next(row for row in ROWS if place in row)
    left = MARGIN + (SLOTS - len(row)) * _PITCH // 2
    return left + (place - row.start) * _PITCH, _TOP + (len(row) - 1) * STRIP


def band_top(rows: int) -> int:
    """Where the band begins, below a pyramid of that many rows."""
    return _TOP + (rows - 1) * STRIP + CARD_HEIGHT + 22


def size(rows: int) -> tuple[int, int]:
    return WIDTH, band_top(rows) + BAND + MARGIN
