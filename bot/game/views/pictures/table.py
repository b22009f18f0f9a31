"""The picture of a position: the pyramid, the pile and the stock, with any marks."""

import math
from collections import Counter
from itertools import pairwise

from PIL import Image, ImageDraw

from bot.engine.cards import RANKS, Card
from bot.engine.pyramid import MASKS, REMOVALS, ROWS, SLOT_OF
from bot.engine.rules import DRAW, Mode, Move
from bot.game.views.pictures import layout, palette, sprites
from bot.game.views.pictures.palette import index
from bot.game.views.pictures.sprites import (
    BADGE,
    CARD_HEIGHT,
    CARD_WIDTH,
    SMALL_HEIGHT,
    SMALL_STRIP,
    SMALL_WIDTH,
    stamp,
    symbol,
)
from bot.game.views.table import Marks, Table

_GLOW = 9
_GLOW_ABOVE = 5  # any more would hide the ranks of the cards beneath
_STOCK_LEFT = layout.WIDTH - layout.MARGIN - SMALL_WIDTH - 11 * SMALL_STRIP
_STOCK_ROW = 12
_RUN_ROW = 13  # cards on one arrow
_RUN_EDGE = 8
_RUN_TIP = 36
_RUN_HEIGHT = SMALL_HEIGHT + 2 * _RUN_EDGE + 10
_BACK_STRIP = 20  # a whole face-down stock fits beside a badge
_LIGHTS = {
    palette.RED: palette.LIGHT_RED,
    palette.GREEN: palette.LIGHT_GREEN,
    palette.BACK: palette.BACK_LINES,
    palette.AMBER: palette.ORANGE,
}


def _badge_colour(marks: Marks, move: Move) -> str | None:
    if move in marks.crossed:
        return palette.RED
    if move == marks.better:
        return palette.GREEN
    if move == marks.theirs:
        return palette.AMBER
    return palette.BACK if move == marks.blameless else None


def _light(table: Table, move: Move) -> str | None:
    """The colour round the card that a move plays or draws, if it is lit."""
    marks = table.marks
    if badge := _badge_colour(marks, move):
        return _LIGHTS[badge]
    if marks.hinted is not None:
        return palette.LIGHT_GREEN if move == marks.hinted else None
    open_moves = [each for each in table.sight.moves if each not in marks.crossed]
    is_lit = table.live and move in open_moves and (move != DRAW or len(open_moves) == 1)
    return palette.GOLD if is_lit else None


def _paper(marks: Marks, card: Card, *, is_bright: bool) -> str:
    if card in marks.run:
        return palette.BLUE
    return palette.WHITE if is_bright else palette.DIM


def _paste_lit(image: Image.Image, sprite: sprites.Sprite, x: int, y: int, light: str) -> None:
    width, height = sprite.image.size
    glow = sprites.outline(width + 2 * _GLOW, height + _GLOW + _GLOW_ABOVE, light)
    glow.paste_on(image, x - _GLOW, y - _GLOW_ABOVE)
    sprite.paste_on(image, x, y)


def _pyramid(image: Image.Image, table: Table) -> None:
    sight = table.sight
    places = range(ROWS[table.height - 1].stop)
    for place in places:
        sprites.outline(CARD_WIDTH, CARD_HEIGHT, palette.GONE).paste_on(
            image, *layout.corner_of(place)
        )
    lights = {place: _light(table, SLOT_OF[place]) for place, _rest in REMOVALS[sight.shape]}
    present = [place for place in places if MASKS[sight.shape] >> place & 1]
    played = [card for card in table.marks.line if card]
    # Nothing lies on a lit card, so those go last, and their light is never cut off.
    for place in sorted(present, key=lambda place: bool(lights.get(place))):
        card = sight.pyramid[place]
        is_exposed = place in lights
        badge = _badge_colour(table.marks, SLOT_OF[place]) if is_exposed else None
        paper = _paper(table.marks, card, is_bright=is_exposed)
        # A badge goes on the card's lower half, which is then left empty.
        sprite = sprites.card(card, paper, covered=not is_exposed or bool(badge))
        if card in played:
            sprite = sprites.numbered_card(card, played.index(card) + 1)
        x, y = layout.corner_of(place)
        if light := lights.get(place):
            _paste_lit(image, sprite, x, y, light)
        else:
            sprite.paste_on(image, x, y)


def _stock_corner(table: Table, position: int) -> tuple[int, int]:
    """The badge of a marked draw takes the place before the first card."""
    has_badge = _badge_colour(table.marks, DRAW) is not None
    row, column = divmod(position + has_badge, _STOCK_ROW)
    top = layout.band_top(table.height)
    return _STOCK_LEFT + column * SMALL_STRIP, top + row * (layout.BAND - SMALL_HEIGHT)


def _run_starters(table: Table) -> set[int]:
    """The positions in the stock of the cards that the marked line plays on."""
    starters = set()
    draws = 0
    for card, following in pairwise(table.marks.line):
        draws += card is None
        if card is None and following is not None:
            starters.add(draws - 1)
    return starters


def _face_up_stock(image: Image.Image, table: Table) -> None:
    starters = _run_starters(table)
    light = _light(table, DRAW)
    draw = ImageDraw.Draw(image)
    for position, card in reversed(list(enumerate(table.sight.stock))):
        is_bright = position in starters if table.marks.line else position == 0
        sprite = sprites.small_card(card, _paper(table.marks, card, is_bright=is_bright))
        x, y = _stock_corner(table, position)
        if position == 0 and light:
            _paste_lit(image, sprite, x, y, light)
        else:
            sprite.paste_on(image, x, y)
        if position in starters:
            bar = (x + 4, y + SMALL_HEIGHT - 10, x + SMALL_WIDTH - 5, y + SMALL_HEIGHT - 3)
            draw.rounded_rectangle(bar, 3, index(palette.GREEN))


def _face_down_stock(image: Image.Image, table: Table) -> None:
    sprite = sprites.back(SMALL_WIDTH, SMALL_HEIGHT - 10)
    left, top = _stock_corner(table, 0)
    for position in reversed(range(len(table.sight.stock))):
        if position == 0 and (light := _light(table, DRAW)):
            _paste_lit(image, sprite, left, top, light)
        else:
            sprite.paste_on(image, left + position * _BACK_STRIP, top)


def _ranks_gone(image: Image.Image, table: Table) -> None:
    """Each rank above four dots, of which one is filled for each card that has gone by."""
    gone = Counter(card[0] for card in table.gone)
    draw = ImageDraw.Draw(image)
    pitch = (layout.WIDTH - layout.MARGIN - _STOCK_LEFT) // len(RANKS)
    top = layout.band_top(table.height) + SMALL_HEIGHT
    for column, rank in enumerate(RANKS):
        x = _STOCK_LEFT + column * pitch + pitch // 2 + 2
        ink = palette.MUTED if gone[rank] == 4 else palette.WHITE
        stamp(image, symbol("rank", rank, 36), (x, top + 16), palette.TABLE, ink)
        for dot in range(4):
            down, across = divmod(dot, 2)
            centre = (x - 8 + 16 * across, top + 45 + 15 * down)
            draw.circle(centre, 6, index(palette.GOLD if dot < gone[rank] else palette.EDGE))


def _badges(image: Image.Image, table: Table) -> None:
    for place, _rest in REMOVALS[table.sight.shape]:
        if badge := _badge_colour(table.marks, SLOT_OF[place]):
            x, y = layout.corner_of(place)
            sprites.move_badge(badge).paste_on(image, x + (CARD_WIDTH - BADGE) // 2, y + 54)
    if badge := _badge_colour(table.marks, DRAW):
        x, y = _stock_corner(table, 0)
        sprites.move_badge(badge).paste_on(image, x - BADGE - 4, y + (SMALL_HEIGHT - BADGE) // 2)


def _run(image: Image.Image, table: Table, top: int) -> None:
    """The cards of a run in order, on an arrow. A line through the pyramid would cross itself."""
    run = table.marks.run
    sight = table.sight
    marked = {sight.pyramid[place]: SLOT_OF[place] for place, _rest in REMOVALS[sight.shape]}
    draw = ImageDraw.Draw(image)
    for first in range(0, len(run), _RUN_ROW):
        row = run[first : first + _RUN_ROW]
        pitch = min(_RUN_ROW * SMALL_STRIP // len(row), SMALL_WIDTH + 12)
        left = layout.MARGIN
        right = left + (len(row) - 1) * pitch + SMALL_WIDTH + 2 * _RUN_EDGE
        bottom = top + SMALL_HEIGHT + 2 * _RUN_EDGE
        tip = (right + _RUN_TIP, (top + bottom) // 2)
        outline = [(left, top), (right, top), tip, (right, bottom), (left, bottom)]
        draw.polygon(outline, index(palette.ARROW))
        for order, card in reversed(list(enumerate(row))):
            x, y = left + _RUN_EDGE + order * pitch, top + _RUN_EDGE
            if marked.get(card) in table.marks.crossed:
                ring = sprites.outline(SMALL_WIDTH + 12, SMALL_HEIGHT + 12, palette.LIGHT_RED)
                ring.paste_on(image, x - 6, y - 6)
            sprites.small_card(card, palette.BLUE).paste_on(image, x, y)
        top += _RUN_HEIGHT


def _pile_top(table: Table) -> int:
    return layout.band_top(table.height) + (layout.BAND - CARD_HEIGHT) // 2


def draw_table(table: Table) -> bytes:
    width, height = layout.size(table.height)
    arrows = math.ceil(len(table.marks.run) / _RUN_ROW) if table.marks.run[1:] else 0
    image = palette.blank((width, height + arrows * _RUN_HEIGHT))
    _pyramid(image, table)
    pile_top = _pile_top(table)
    for depth in (8, 4):  # the cards beneath tell the pile from the pyramid
        sprites.card(table.sight.top, palette.DIM).paste_on(image, layout.MARGIN, pile_top + depth)
    paper = _paper(table.marks, table.sight.top, is_bright=True)
    sprites.card(table.sight.top, paper).paste_on(image, layout.MARGIN, pile_top - 2)
    if table.sight.mode is Mode.FACE_UP:
        _face_up_stock(image, table)
    else:
        _face_down_stock(image, table)
        if table.live:
            _ranks_gone(image, table)
    if arrows:
        _run(image, table, height)
    _badges(image, table)
    return palette.png(image)
