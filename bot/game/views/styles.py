"""How each board style writes a card, a table and a picture, and which one a viewer gets.

Code asks a style's record what it does, and never which style it is.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from bot.engine.cards import RANK, Card
from bot.engine.pyramid import REMOVALS
from bot.engine.sight import Sight
from bot.game.model import Player, Style
from bot.game.views import picturing, pyramid, terms
from bot.game.views.emoji import EmojiSet
from bot.game.views.table import Table
from bot.platform.discord.messages import Picture
from bot.text.formats import in_order
from bot.text.language import N_, _, ngettext, pgettext


@dataclass(frozen=True, kw_only=True)
class BoardStyle:
    """One style. Its text is translated when shown."""

    name: str
    about: str
    card: Callable[[Card], str]  # inside a sentence
    label: Callable[[Card], str]  # on a button that has no emoji
    table: Callable[[Table, EmojiSet], str]
    what_to_tap: Callable[[EmojiSet], str]  # for a newcomer
    has_picture: bool  # it shows the cards, and `table` says only what it cannot
    has_emoji_on_buttons: bool
    has_embed: bool
    is_read_aloud: bool  # so it has words where the others have symbols
    for_advice: Style  # the style of a review, an answer or a win
    without_pictures: Style  # where Discord refuses them

    def picture(self, table: Table) -> Picture | None:
        return picturing.of_table(table) if self.has_picture else None


def _tap_a_bracketed_card(_emoji: EmojiSet) -> str:
    return _("Clear the pyramid: tap a card in [ ] that is one higher or lower than the pile.")


def _tap_a_white_card(_emoji: EmojiSet) -> str:
    return _("Clear the pyramid: tap a white card that is one higher or lower than the pile.")


def _tap_an_exposed_card(_emoji: EmojiSet) -> str:
    return _("Clear the pyramid: play an exposed card that is one higher or lower than the pile.")


_TEXT = BoardStyle(
    name=N_("text"),
    about=N_("A card in [ ] is uncovered."),
    card=terms.SHORT.__getitem__,
    label=terms.SHORT.__getitem__,
    table=lambda table, _emoji: pyramid.in_text(table),
    what_to_tap=_tap_a_bracketed_card,
    has_picture=False,
    has_emoji_on_buttons=False,
    has_embed=True,
    is_read_aloud=False,
    for_advice=Style.TEXT,
    without_pictures=Style.TEXT,
)
# They are offered in this order.
STYLES = {
    Style.EMOJI: replace(
        _TEXT,
        name=N_("emoji"),
        about=N_("The quickest to load."),
        table=pyramid.in_emoji,
        what_to_tap=lambda emoji: (_tap_a_white_card if emoji.markup else _tap_a_bracketed_card)(
            emoji
        ),
        has_emoji_on_buttons=True,
        for_advice=Style.PICTURE,
        without_pictures=Style.EMOJI,
    ),
    Style.PICTURE: replace(
        _TEXT,
        name=N_("picture"),
        about=N_("Large cards, on every device."),
        table=lambda table, _emoji: pyramid.stock_heading(table.sight),
        what_to_tap=_tap_a_white_card,
        has_picture=True,
        has_emoji_on_buttons=True,
        for_advice=Style.PICTURE,
        without_pictures=Style.EMOJI,
    ),
    Style.TEXT: _TEXT,
    Style.SPOKEN: replace(
        _TEXT,
        name=N_("spoken"),
        about=N_("For screen readers."),
        card=terms.the_card_in_words,
        label=terms.label_in_words,
        table=lambda table, _emoji: pyramid.in_words(table),
        what_to_tap=_tap_an_exposed_card,
        is_read_aloud=True,
        for_advice=Style.SPOKEN,
        without_pictures=Style.SPOKEN,
    ),
    Style.PLAIN: replace(
        _TEXT,
        name=N_("plain"),
        about=N_("For when Discord hides the board."),
        has_embed=False,
        for_advice=Style.PLAIN,
        without_pictures=Style.PLAIN,
    ),
}


def card_in_sight(card: Card, sight: Sight, style: Style) -> str:
    """A card inside a sentence. If its rank is exposed twice, words or a picture say which."""
    exposed = (sight.pyramid[place] for place, _rest in REMOVALS[sight.shape])
    same_rank = [other for other in exposed if RANK[other] == RANK[card]]
    name = STYLES[style].card(card)
    if len(same_rank) < 2 or card not in same_rank or STYLES[style].has_picture:
        return name
    if card == same_rank[0]:
        return _("{card} (left)", card=name)
    if card == same_rank[-1]:
        return _("{card} (right)", card=name)
    if len(same_rank) == 3:
        return _("{card} (middle)", card=name)
    if card == same_rank[1]:
        return _("{card} (second from left)", card=name)
    return _("{card} (second from right)", card=name)


def steps_text(line: Iterable[Card | None], style: Style) -> str:
    """A line of play, such as "9♢, 8♤, draw ×3, Q♡". None in `line` is a draw."""
    steps = []
    for card, same in groupby(line):
        draws = len(list(same))
        if card:
            steps.append(STYLES[style].card(card))
        elif draws > 1 and STYLES[style].is_read_aloud:
            steps.append(ngettext("draw {count} time", "draw {count} times", draws))
        else:
            # Translators: one step in a list of moves, such as "9♢, draw, 8♤, draw ×3, Q♡".
            draw = pgettext("in a list of moves", "draw")
            steps.append(f"{draw} ×{draws}" if draws > 1 else draw)
    return in_order(steps)


def line_text(line: Iterable[Card | None], style: Style) -> str:
    """A line of play that is recommended."""
    return f"✓ {steps_text(line, style)}"


@dataclass(frozen=True, kw_only=True)
class Viewer:
    """Who is looking at a board."""

    player: Player
    alone: bool = False  # nobody else could see a post here
    may_attach: bool = True  # false once Discord has refused this answer's picture

    def style_for_play(self, chosen: Style) -> Style:
        """The style of a board that is played on."""
        return chosen if self.may_attach else STYLES[chosen].without_pictures

    def style_for_advice(self, chosen: Style) -> Style:
        """The style of a review, an answer or a win, which in the Emoji style are pictures too."""
        return self.style_for_play(STYLES[chosen].for_advice)
