"""A mistake in words: the verdict, one reason, and what to play instead."""

from dataclasses import replace

from bot.engine.cards import Card
from bot.engine.hints import Hint, Reason
from bot.engine.rules import Move
from bot.engine.sight import Sight
from bot.features.coach.model import MissedRun, Mistake, VisibleClue
from bot.features.coach.views.hints import advice
from bot.game.model import Style
from bot.game.views.styles import STYLES, card_in_sight, line_text
from bot.game.views.table import Marks
from bot.text.formats import in_order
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


def _advice_on(run: MissedRun, played: Card | None, sight: Sight, style: Style) -> str:
    """It speaks of one line of play, and never says that no other would do."""
    if played is None:
        return _("**There was a run to play:**")
    card = card_in_sight(played, sight, style)
    if run.draws == 0:
        first = card_in_sight(run.cards[0], sight, style)
        return _("**Play {first} first.** Then {card} is part of this run:", first=first, card=card)
    if run.draws == 1:
        return _("**Save {card}.** After the next draw it makes this run:", card=card)
    return ngettext(
        "**Save {card}.** After {count} draw it makes this run:",
        "**Save {card}.** After {count} draws it makes this run:",
        run.draws,
        card=card,
    )


def is_best(better: Card | None, sight: Sight, style: Style) -> str:
    if better is None:
        return _("**Drawing** is best here.")
    return _("**Playing {card}** is best here.", card=card_in_sight(better, sight, style))


def _instead(better: Card | None, sight: Sight, style: Style) -> str:
    if better is None:
        return _("For now, **draw**.")
    return _("For now, play **{card}**.", card=card_in_sight(better, sight, style))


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
    """Why it was a mistake, and what to play. A picture marks one move, and text lists a few."""
    written = STYLES[style]
    first = mistake.better[0]
    line = [] if written.has_picture else [line_text(mistake.better, style)]
    match mistake.reason:
        case MissedRun() as run:
            cards = (in_order if written.is_read_aloud else " ".join)(map(written.card, run.cards))
            instead = [_instead(first, sight, style)] if run.draws else []
            return [_advice_on(run, mistake.played, sight, style), cards, *(line or instead)]
        case VisibleClue(hint=None):
            return [_with_hindsight(first, sight, style), *line]
        case VisibleClue(hint=Hint() as hint):
            return [_clue(hint, sight, style), *line]
        case _:
            return [is_best(first, sight, style), *line]


def verdict(move: int, mistake: Mistake, sight: Sight, style: Style) -> str:
    """Where the game was lost. Face down, it leads with whether that was luck or a choice."""
    if not isinstance(mistake.reason, VisibleClue):
        return lost_at(move, mistake.played, sight, style)
    lead = _("**Bad luck.**") if mistake.is_bad_luck else _("**A bad choice.**")
    return f"{lead} {own_move(move, mistake.played, sight, style)}"


def own_move_marks(move: Move | None, *, is_fault: bool) -> Marks:
    return Marks(crossed=(move,)) if is_fault and move is not None else Marks(blameless=move)


def marks(mistake: Mistake) -> Marks:
    """The move, the better move, and the run that was missed."""
    own = own_move_marks(mistake.move, is_fault=not mistake.is_bad_luck)
    both = replace(own, better=int(mistake.best_line[0]))
    if isinstance(run := mistake.reason, MissedRun):
        return replace(both, run=(run.pile, *run.cards))
    return both


def legend(marks: Marks) -> list[str]:
    """What a picture's marks mean, as labels for its footer."""
    labels = [
        (_("✕ your move"), bool(marks.crossed)),
        (_("● your move"), marks.blameless is not None),
        (_("✓ better"), marks.better is not None),
        (_("→ the run"), len(marks.run) > 1),
    ]
    return [label.replace(" ", "\N{NO-BREAK SPACE}") for label, is_shown in labels if is_shown]
