"""A losing move in words: the verdict, one reason, and what to play instead."""

from bot.engine.cards import Card
from bot.engine.hints import Hint, Reason
from bot.engine.sight import Sight
from bot.features.coach.model import Mistake, RetryBoard, StrandedCard
from bot.features.coach.views.hints import advice
from bot.game.model import Style
from bot.game.views.board_parts import NO_NOTE, BoardNote
from bot.game.views.table import Marks
from bot.game.views.terms import RANK_LABELS, card_in_sight, card_name, line_text, rank_word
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


def _stranding(mistake: Mistake, stranded: StrandedCard, style: Style) -> str:
    card = card_name(stranded.card, style)
    if stranded.needed is None:
        words = map(rank_word if style is Style.SPOKEN else RANK_LABELS.__getitem__, stranded.ranks)
        return _(
            "That strands **{card}**, which needed {ranks} on the pile.",
            card=card,
            ranks=any_of(words),
        )
    needed = card_name(stranded.needed, style)
    if stranded.needed == mistake.played:
        return _("That strands **{card}**, which needed {other} later.", card=card, other=needed)
    return _("That strands **{card}**, which needed {other} on the pile.", card=card, other=needed)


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
    """Why the move lost, and what to play. The Picture style shows the line, and others list it."""
    first = mistake.better[0]
    line = [] if style is Style.PICTURE else [line_text(mistake.better, style)]
    reason = mistake.reason
    if isinstance(reason, StrandedCard):
        return [_stranding(mistake, reason, style), *(line or [keeps_the_win(first, sight, style)])]
    if reason.hint:
        return [_clue(reason.hint, sight, style), *line]
    return [_with_hindsight(first, sight, style), *line]


def verdict(move: int, mistake: Mistake, sight: Sight, style: Style) -> str:
    """Where the game was lost. Face down, it leads with whether that was luck or a choice."""
    if isinstance(mistake.reason, StrandedCard):
        return lost_at(move, mistake.played, sight, style)
    lead = _("**Bad luck.**") if mistake.is_bad_luck else _("**A bad choice.**")
    return f"{lead} {own_move(move, mistake.played, sight, style)}"


def marks(mistake: Mistake) -> Marks:
    reason = mistake.reason
    return Marks(
        line=mistake.better,
        move=mistake.move,
        is_fault=not mistake.is_bad_luck,
        stranded=reason.card if isinstance(reason, StrandedCard) else None,
    )


def legend(marks: Marks) -> list[str]:
    """What a picture's marks mean, as labels for its footer."""
    labels = []
    if marks.move is not None:
        labels.append(_("✕ your move") if marks.is_fault else _("● your move"))
    if any(marks.line):
        labels.append(_("① play in order"))
    return labels


def for_retry(retry: RetryBoard) -> BoardNote:
    """The review's advice, repeated on the new board because the review has scrolled away."""
    sight = retry.board.sight
    style = retry.board.style
    if retry.best is None:
        return NO_NOTE
    if retry.mistake:
        line = keeps_the_win(retry.card, sight, style)
    elif retry.card:
        line = _("**Playing {card}** is best here.", card=card_in_sight(retry.card, sight, style))
    else:
        line = _("**Drawing** is best here.")
    return BoardNote([f"💡 {line}"], hinted=retry.best)
