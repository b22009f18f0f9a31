"""The cards on the table as a message's text, in each style."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from bot.engine.cards import RANK, Card
from bot.engine.pyramid import MASKS, PLACES, REMOVALS, ROWS, SLOT_OF, SLOTS, uncovered
from bot.engine.rules import DRAW, Mode
from bot.engine.sight import HIDDEN, Sight
from bot.game.views.emoji import COVERED, CROSSED, EXPOSED, ON_PILE, EmojiSet
from bot.game.views.table import Table
from bot.game.views.terms import RANK_LABELS, SHORT, card_in_words, join_labels, rank_word
from bot.platform.discord.messages import SPACER
from bot.text.formats import all_of, any_of, capitalised, in_order
from bot.text.language import N_, _, ngettext

COLUMNS = 22  # what a 320 px phone fits in a code block
_BESIDE_HEADING = 8
_CARDS_BESIDE_HEADING = 7
_GONE_BESIDE_HEADING = 5
# Half an emoji wide. The zero-width space stops Discord from trimming it.
_HALF = "\u200b\u2002\u2006"
_WIDE_SPACE = "\u2004"
_GONE = ""
_NARROWER_CROSSES = (("××", "×"), ("]×", "×"), ("×[", "×"), (" ×", "×"), ("× ", "×"))
_GONE_BY = {
    1: N_("Gone by once: {ranks}."),
    2: N_("Gone by twice: {ranks}."),
    3: N_("Gone by three times: {ranks}."),
    4: N_("Gone by four times: {ranks}."),
}
_RANKS = {HIDDEN: "#"} | {card: RANK_LABELS[rank] for card, rank in RANK.items()}


def in_text(table: Table) -> str:
    pyramid = ["```", *_pyramid_in_text(table), "```"]
    return _with_pile_and_stock(table, pyramid, f"**{SHORT[table.sight.top]}**", art=None)


def in_emoji(table: Table, emoji: EmojiSet) -> str:
    """Until Discord has the card art, it is text."""
    if not (art := emoji.markup):
        return in_text(table)
    pyramid = _pyramid_in_emoji(table, art) + ([] if table.compact else [SPACER])
    return _with_pile_and_stock(table, pyramid, art[table.sight.top + ON_PILE], art)


def _with_pile_and_stock(
    table: Table, pyramid: list[str], pile: str, art: dict[str, str] | None
) -> str:
    """While a table is live, every position of a game is equally tall, so the pyramid stays put."""
    if table.sight.mode is Mode.FACE_DOWN:
        stock = _crossed_if_it_loses(table, stock_heading(table.sight))
        lines = [*pyramid, join_labels(_pile(table, pile), stock)]
        rows = _gone_rows(table.gone) if table.live else []
    else:
        lines = [*pyramid, _pile(table, pile)]
        # A line of play says which cards to draw.
        rows = [] if table.marks.line else _stock_rows(table, art)
    keeps_height = table.live and table.height == SLOTS
    return "\n".join([*lines, *(row or SPACER for row in rows if row or keeps_height)])


def _crossed_if_it_loses(table: Table, stock: str) -> str:
    return f"✕ ~~{stock}~~" if DRAW in table.marks.crossed else stock


def _then(ranks: Sequence[str]) -> str:
    # Translators: the rest of the stock. Sixteen ranks must fit beside it, so keep it very short.
    return _("then {ranks}", ranks=" ".join(ranks)) if ranks else ""


def _stock_rows(table: Table, art: dict[str, str] | None) -> list[str]:
    """Two rows: the stock's size with its next cards, and then the ranks of the rest."""
    stock = table.sight.stock
    if not stock:
        return [stock_heading(table.sight), ""]
    ranks = [_RANKS[card] for card in stock]
    if art:
        cards = [art[card + COVERED] for card in stock[:_CARDS_BESIDE_HEADING]]
        if DRAW in table.marks.crossed:
            cards[0] = art[stock[0] + CROSSED]
        heading = f"{stock_heading(table.sight)} {''.join(cards)}"
        return [heading, _then(ranks[_CARDS_BESIDE_HEADING:])]
    first = _WIDE_SPACE.join(ranks[:_BESIDE_HEADING])
    heading = _("Stock **{count}**, next: {ranks}", count=len(ranks), ranks=first)
    if DRAW in table.marks.crossed:
        heading = f"{_crossed_if_it_loses(table, stock_heading(table.sight))} {first}"
    return [heading, _then(ranks[_BESIDE_HEADING:])]


def _gone_rows(gone: Sequence[Card]) -> list[str]:
    """Two rows: each rank that has gone by, with a dot for each of its cards."""
    counts = sorted(Counter(RANK[card] for card in gone).items())
    ranks = [f"**{RANK_LABELS[rank]}**{'•' * count}" for rank, count in counts]
    first = _("Gone by: {ranks}", ranks=_WIDE_SPACE.join(ranks[:_GONE_BESIDE_HEADING]))
    return [first, _WIDE_SPACE.join(ranks[_GONE_BESIDE_HEADING:])]


def gone_in_words(gone: Sequence[Card]) -> str:
    """Which ranks have gone by, as sentences that can be read aloud."""
    counts = Counter(RANK[card] for card in gone)
    return " ".join(
        _(sentence, ranks=in_order(ranks))
        for times, sentence in _GONE_BY.items()
        if (ranks := [rank_word(rank) for rank in sorted(counts) if counts[rank] == times])
    )


@cache
def _states(shape: int) -> tuple[str, ...]:
    """For each place in the pyramid: whether its card is exposed, covered or gone."""
    exposed = dict(REMOVALS[shape])
    return tuple(
        EXPOSED if place in exposed else COVERED if MASKS[shape] >> place & 1 else _GONE
        for place in range(PLACES)
    )


def _marked_states(table: Table) -> Sequence[str]:
    states = _states(table.sight.shape)
    if not table.marks.crossed:
        return states
    return [
        CROSSED if state == EXPOSED and SLOT_OF[place] in table.marks.crossed else state
        for place, state in enumerate(states)
    ]


def _pile(table: Table, top: str) -> str:
    if not table.live:
        return _("Pile {card}", card=top)
    ranks = any_of([f"**{RANK_LABELS[rank]}**" for rank in table.sight.wanted])
    return _("Pile {card} takes {ranks}", card=top, ranks=ranks)


def stock_heading(sight: Sight) -> str:
    return _("Stock **{count}**", count=len(sight.stock)) if sight.stock else _("Stock empty")


def _pyramid_in_emoji(table: Table, art: dict[str, str]) -> list[str]:
    height = table.height
    gap = art["gap"]
    back = art["back"]
    blank = art["blank"]
    cells = [
        (back if card == HIDDEN else art[card + state]) if state else gap
        for card, state in zip(table.sight.pyramid, _marked_states(table), strict=True)
    ]
    lines = []
    for row in ROWS[:height]:
        cards, halves = divmod(height - len(row), 2)
        lines.append(blank * cards + _HALF * halves + "".join(cells[row.start : row.stop]))
    return lines


def _pyramid_in_text(table: Table) -> list[str]:
    height = table.height
    forms = {EXPOSED: "[{}]", CROSSED: "×{}×", COVERED: "{:>2} ", _GONE: " . "}
    cells = [
        forms[state].format(_RANKS[card])
        for card, state in zip(table.sight.pyramid, _marked_states(table), strict=True)
    ]
    lines = []
    for row in ROWS[:height]:
        line = (
            " " * (3 * (height - len(row)) // 2) + "".join(cells[row.start : row.stop])
        ).rstrip()
        # Each exposed ten is a column too wide, so neighbours close up.
        for wide, narrow in (("][", "|"), (" [", "["), ("] ", "]"), *_NARROWER_CROSSES):
            line = line.replace(wide, narrow, max(len(line) - COLUMNS, 0))
        lines.append(line)
    return lines


def _exposed_card_in_words(table: Table, place: int, rest: int) -> str:
    sight = table.sight
    card = capitalised(card_in_words(sight.pyramid[place]))
    if SLOT_OF[place] in table.marks.crossed:
        return _("{card}, crossed out.", card=card)
    beneath = all_of(
        _("a face-down card") if sight.pyramid[p] == HIDDEN else card_in_words(sight.pyramid[p])
        for p in uncovered(sight.shape, rest)
    )
    if SLOT_OF[place] in sight.moves:
        if beneath:
            return _("{card}, plays now, uncovers {cards}.", card=card, cards=beneath)
        return _("{card}, plays now, uncovers nothing yet.", card=card)
    if beneath:
        return _("{card}, uncovers {cards}.", card=card, cards=beneath)
    return _("{card}, uncovers nothing yet.", card=card)


def in_words(table: Table) -> str:
    sight = table.sight
    wanted = any_of(map(rank_word, sight.wanted))
    lines = [_("Pile: {card}. It takes {ranks}.", card=card_in_words(sight.top), ranks=wanted)]
    if REMOVALS[sight.shape]:
        lines.append(_("Exposed, left to right:"))
    lines += [_exposed_card_in_words(table, place, rest) for place, rest in REMOVALS[sight.shape]]
    lines.append(ngettext("Stock: {count} card.", "Stock: {count} cards.", len(sight.stock)))
    if DRAW in table.marks.crossed:
        lines.append(_("Drawing is crossed out."))
    if sight.mode is Mode.FACE_DOWN:
        return "\n".join([*lines, gone_in_words(table.gone)])
    ranks = [rank_word(RANK[card]) for card in sight.stock]
    if ranks[1:]:
        lines.append(_("Next is {rank}, then {ranks}.", rank=ranks[0], ranks=in_order(ranks[1:])))
    elif ranks:
        lines.append(_("Next is {rank}.", rank=ranks[0]))
    states = _states(sight.shape)
    for row in reversed(ROWS):
        if covered := [rank_word(RANK[sight.pyramid[p]]) for p in row if states[p] == COVERED]:
            lines.append(_("Covered in row {row}: {ranks}.", row=len(row), ranks=in_order(covered)))
    return "\n".join(lines)
