"""The cards on the table, in each of the three styles."""

from functools import cache
from textwrap import wrap

from bot.engine.cards import RANK, Card
from bot.engine.deals import STOCK
from bot.engine.pyramid import MASKS, PLACES, REMOVALS, ROWS, SLOT_OF, SLOTS, uncovered
from bot.engine.rules import Mode
from bot.engine.sight import HIDDEN, Sight
from bot.service.values import Style
from bot.ui.emoji import EmojiSet
from bot.ui.replies import SPACER
from bot.ui.words import RANK_LABELS, RANK_WORDS, SHORT, SPOKEN, counted, listed, sentence

COLUMNS = 27  # what a phone fits of monospace text
STOCK_ROW = 8
# Half an emoji wide. The zero-width space stops Discord from trimming it.
_HALF = "\u200b\u2002\u2006"
_EXPOSED, _COVERED, _GONE = "x", "c", ""


def draw(sight: Sight, style: Style, emoji: EmojiSet, *, live: bool = True) -> str:
    """While `live`, every position of a game is equally tall, so the buttons stay put."""
    if style is Style.SPOKEN:
        return _spoken(sight)
    if style is Style.EMOJI and emoji.markup:
        return _in_emoji(sight, emoji.markup, live)
    return _in_text(sight, live)


def exposed_look(style: Style, emoji: EmojiSet) -> str:
    """How to tell a newcomer which cards are exposed."""
    if style is Style.SPOKEN:
        return "an exposed card"
    return "a white card" if style is Style.EMOJI and emoji.markup else "a card in [ ]"


@cache
def _states(shape: int) -> tuple[str, ...]:
    exposed = dict(REMOVALS[shape])
    return tuple(
        _EXPOSED if place in exposed else _COVERED if MASKS[shape] >> place & 1 else _GONE
        for place in range(PLACES)
    )


def _pile(sight: Sight, top: str, live: bool) -> str:
    if not live:
        return f"Pile {top}"
    return f"Pile {top} takes **{'** or **'.join([RANK_LABELS[rank] for rank in sight.wanted])}**"


def _stock_heading(sight: Sight) -> str:
    if not sight.stock:
        return "Stock empty"
    if sight.mode is Mode.FACE_DOWN:
        return f"Stock **{len(sight.stock)}**"
    return f"Stock **{len(sight.stock)}**, next **{RANK_LABELS[RANK[sight.stock[0]]]}**"


def _in_emoji(sight: Sight, art: dict[str, str], live: bool) -> str:
    gap, back, blank = art["gap"], art["back"], art["blank"]
    cells = [
        (back if card == HIDDEN else art[card + state]) if state else gap
        for card, state in zip(sight.pyramid, _states(sight.shape), strict=True)
    ]
    lines = []
    for row in ROWS:
        cards, halves = divmod(SLOTS - len(row), 2)
        lines.append(blank * cards + _HALF * halves + "".join(cells[row.start : row.stop]))
    lines += [SPACER, _pile(sight, art[sight.top + _EXPOSED], live), _stock_heading(sight)]
    if sight.mode is Mode.FACE_UP:
        stock = [art[card + _EXPOSED] for card in sight.stock[:1]]
        stock += [art[card + _COVERED] for card in sight.stock[1:]]
        if live:
            stock += [gap] * (STOCK - len(stock))
        lines += ["".join(stock[at : at + STOCK_ROW]) for at in range(0, len(stock), STOCK_ROW)]
    return "\n".join(lines)


def _rank(card: Card) -> str:
    return "#" if card == HIDDEN else RANK_LABELS[RANK[card]]


def _text_pyramid(sight: Sight) -> list[str]:
    cells = [
        {_EXPOSED: f"[{_rank(card)}]", _COVERED: f" {_rank(card)}", _GONE: " ."}[state].ljust(4)
        for card, state in zip(sight.pyramid, _states(sight.shape), strict=True)
    ]
    lines = []
    for row in ROWS:
        line = ("  " * (SLOTS - len(row)) + "".join(cells[row.start : row.stop])).rstrip()
        if len(line) > COLUMNS:  # it ends in [10], so close up the nearest space
            line = "".join(line.rsplit(" ", 1))
        lines.append(line)
    return lines


def _in_text(sight: Sight, live: bool) -> str:
    lines = ["```", *_text_pyramid(sight), "```"]
    lines += [_pile(sight, f"**{SHORT[sight.top]}**", live), _stock_heading(sight)]
    if sight.mode is Mode.FACE_UP and (live or sight.stock):
        ranks = [_rank(card) for card in sight.stock]
        rows = wrap(" ".join([f"[{rank}]" for rank in ranks[:1]] + ranks[1:]), COLUMNS)
        lines += ["```", *rows, *["."] * (2 - len(rows)), "```"]
    return "\n".join(lines)


def _spoken(sight: Sight) -> str:
    def said(card: Card) -> str:
        return "a face-down card" if card == HIDDEN else SPOKEN[card]

    wanted = " or ".join(RANK_WORDS[rank] for rank in sight.wanted)
    lines = [f"Pile: {SPOKEN[sight.top]}. It takes {wanted}."]
    if REMOVALS[sight.shape]:
        lines.append("Exposed, left to right:")
    for place, rest in REMOVALS[sight.shape]:
        beneath = listed([said(sight.pyramid[p]) for p in uncovered(sight.shape, rest)])
        plays = ", plays now" if SLOT_OF[place] in sight.moves else ""
        card = sentence(said(sight.pyramid[place]))
        lines.append(f"{card}{plays}, uncovers {beneath or 'nothing yet'}.")
    stock = f"Stock: {counted(len(sight.stock), 'card')}."
    if sight.mode is Mode.FACE_DOWN:
        return "\n".join([*lines, stock])
    if sight.stock:
        ranks = [RANK_WORDS[RANK[card]] for card in sight.stock]
        stock += f" Next is {ranks[0]}{', then ' + ', '.join(ranks[1:]) if ranks[1:] else ''}."
    lines.append(stock)
    states = _states(sight.shape)
    for row in reversed(ROWS):
        if covered := [RANK_WORDS[RANK[sight.pyramid[p]]] for p in row if states[p] == _COVERED]:
            lines.append(f"Covered in row {len(row)}: {', '.join(covered)}.")
    return "\n".join(lines)
