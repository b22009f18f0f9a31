"""The pictures that a message can carry, with their alt texts. They are drawn when it is sent."""

from functools import partial

from bot.engine.cards import RANK, Card
from bot.engine.pyramid import REMOVALS, SLOT_OF
from bot.engine.rules import DRAW, Mode
from bot.game.model import Win
from bot.game.views import pyramid
from bot.game.views.table import Table
from bot.game.views.terms import card_in_words, rank_word
from bot.platform.discord.messages import Picture
from bot.text.formats import capitalised, in_order
from bot.text.language import _


def _draw_table(table: Table) -> bytes:
    from bot.game.views.pictures.table import draw_table  # it loads Pillow

    return draw_table(table)


def _draw_win(win: Win, *, perfect: bool) -> bytes:
    from bot.game.views.pictures.win import draw_win  # it loads Pillow

    return draw_win(win, perfect=perfect)


def _ranks(cards: tuple[Card | None, ...]) -> str:
    return in_order(rank_word(RANK[card]) for card in cards if card)


def _alt_text(table: Table) -> str:
    sight = table.sight
    exposed = [card_in_words(sight.pyramid[place]) for place, _rest in REMOVALS[sight.shape]]
    sentences = [_("Pile: {card}.", card=card_in_words(sight.top))]
    if exposed:
        sentences.append(_("Exposed: {cards}.", cards=in_order(exposed)))
    if sight.mode is Mode.FACE_DOWN:
        sentences.append(pyramid.gone_in_words(table.gone))
    elif sight.stock:
        sentences.append(_("Stock, in order: {ranks}.", ranks=_ranks(sight.stock)))
    if any(table.marks.line):
        sentences.append(_("Numbered, in order: {ranks}.", ranks=_ranks(table.marks.line)))
    if run := table.marks.run:
        sentences.append(_("An arrow leads through: {ranks}.", ranks=_ranks(run)))
    for place, _rest in REMOVALS[sight.shape]:
        if SLOT_OF[place] in table.marks.crossed:
            card = capitalised(card_in_words(sight.pyramid[place]))
            sentences.append(_("{card}, crossed out.", card=card))
    if DRAW in table.marks.crossed:
        sentences.append(_("Drawing is crossed out."))
    return " ".join(sentences)


def of_table(table: Table) -> Picture:
    return Picture(
        filename="table.png", draw=partial(_draw_table, table), alt_text=_alt_text(table)
    )


def of_win(win: Win, *, perfect: bool) -> Picture:
    alt_text = _(
        "The pyramid, with its longest runs coloured. Cards in each run: {counts}.",
        counts=in_order(str(len(run)) for run in win.runs),
    )
    return Picture(
        filename="win.png", draw=partial(_draw_win, win, perfect=perfect), alt_text=alt_text
    )
