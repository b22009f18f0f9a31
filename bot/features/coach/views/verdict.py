"""A losing move in words: the verdict, one reason, and what to play instead."""

from dataclasses import replace

from bot.engine.cards import Card
from bot.engine.hints import Hint, Reason
from bot.engine.rules import Move
from bot.engine.sight import Sight
from bot.features.coach.model import Mistake, StrandedCard, VisibleClue
from bot.features.coach.views.hints import advice
from bot.game.model import Style
from bot.game.views.table import Marks
from bot.game.views.terms import (
    card_by_place,
    card_in_sight,
    line_text,
)
from bot.text.formats import any_of
from bot.text.language import _, ngettext


def lost_at(move: int, played: Card | None, sight: Sight, style: Style) -> str:
    if played is None:
        return _("Lost at **move {move}**, by drawing.", move=move)
    card = card_in_sight(played, sight, style)
    return _("Lost at **move {move}**, by playing {card}.", move=move, card=card)


def own_move(move: int, played: Card | None, sight: Sight, style: Style) -> str:
    """The player's move, with no blame."""
    if played is None:
        return _("At move {move}, you drew.", move=move)
    card = card_in_sight(played, sight, style)
    return _("At move {move}, you played {card}.", move=move, card=card)


def keeps_the_win(better: Card | None, sight: Sight, style: Style) -> str:
    if better is None:
        return _("**Drawing** keeps the win.")
    return _("**Playing {card}** keeps the win.", card=card_in_sight(better, sight, style))


def _stranding(stranded: StrandedCard, sight: Sight, style: Style) -> str:
    return _(
        "To win, **{card}** had to go on {others}. Now it can never be cleared.",
        card=card_by_place(stranded.card, sight, style),
        others=any_of(f"**{card_by_place(card, sight, style)}**" for card in stranded.needed),
    )


def _clue(hint: Hint, sight: Sight, style: Style) -> str:
    """What the cards showing pointed to. Unlike a hint, it names only one card."""
    if hint.reason is not Reason.RUN:
        return advice(hint, sight, style)
    return ngettext(
        "**Play {card}**: {count} more card can follow it.",
        "**Play {card}**: {count} more cards can follow it.",
        len(hint.cards),
        card=card_in_sight(hint.card, sight, style),
    )


def _with_hindsight(better: Card | None, sight: Sight, style: Style) -> str:
    if better is None:
        return _("Only hidden cards made **drawing** the way to win.")
    card = card_in_sight(better, sight, style)
    return _("Only hidden cards made **{card}** the way to win.", card=card)


def explanation(mistake: Mistake, sight: Sight, style: Style) -> list[str]:
    """Why the move lost, and what to play. A picture marks one move, and text lists a few."""
    first = mistake.better[0]
    line = [] if style is Style.PICTURE else [line_text(mistake.better, style)]
    reason = mistake.reason
    if not isinstance(reason, VisibleClue):
        why = [_stranding(reason, sight, style)] if reason else []
        return [*why, keeps_the_win(first, sight, style), *line]
    if reason.hint:
        return [_clue(reason.hint, sight, style), *line]
    return [_with_hindsight(first, sight, style), *line]


def verdict(move: int, mistake: Mistake, sight: Sight, style: Style) -> str:
    """Where the game was lost. Face down, it leads with whether that was luck or a choice."""
    if not isinstance(mistake.reason, VisibleClue):
        return lost_at(move, mistake.played, sight, style)
    lead = _("**Bad luck.**") if mistake.is_bad_luck else _("**A bad choice.**")
    return f"{lead} {own_move(move, mistake.played, sight, style)}"


def own_move_marks(move: Move | None, *, is_fault: bool) -> Marks:
    return Marks(crossed=(move,)) if is_fault and move is not None else Marks(blameless=move)


def marks(mistake: Mistake) -> Marks:
    """At most five: the move, the better move, and the cards that the reason speaks of."""
    own = own_move_marks(mistake.move, is_fault=not mistake.is_bad_luck)
    both = replace(own, better=int(mistake.winning_line[0]))
    if isinstance(reason := mistake.reason, StrandedCard):
        return replace(both, stranded=reason.card, needed=reason.needed)
    return both


def legend(marks: Marks) -> list[str]:
    """What a picture's marks mean, as labels for its footer."""
    is_numbered = any(marks.line)
    labels = [
        (_("✕ your move"), bool(marks.crossed)),
        (_("● your move"), marks.blameless is not None),
        (_("✓ better"), marks.better is not None),
        (_("🟧 stranded"), marks.stranded is not None),
        (_("🟦 its chance"), bool(marks.needed)),
        (_("▁ draw to here"), is_numbered and marks.line[0] is None),
        (_("① play in order"), is_numbered),
    ]
    return [label.replace(" ", "\N{NO-BREAK SPACE}") for label, is_shown in labels if is_shown]
