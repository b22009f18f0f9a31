"""What a review says and marks at each step of its lines."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.engine.pyramid import SLOT_OF
from bot.engine.review import Slip
from bot.engine.rules import DRAW, Mode
from bot.engine.scoring import is_winning
from bot.features.coach.model import Analysis, FullReview, ReviewLine, ReviewStep, worst_slip
from bot.features.coach.views import verdict
from bot.game.model import Style
from bot.game.views.styles import card_in_sight, line_text, steps_text
from bot.game.views.table import Marks
from bot.game.views.terms import against_best
from bot.text.language import _, ngettext


@dataclass(frozen=True, kw_only=True)
class Commentary:
    """The text beside one step's table, and the marks on it."""

    lines: list[str]
    marks: Marks
    has_legend: bool = True  # it speaks of "your move"


def next_move(step: ReviewStep, style: Style) -> str:
    if step.move is None:
        return _("The end, with a score of **{score}**.", score=step.sight.score)
    if step.sight.mode is Mode.FACE_UP:
        listed = (line_text if step.line is ReviewLine.BEST else steps_text)(step.run, style)
        return _("From move {move}: {steps}", move=step.made + 1, steps=listed)
    if step.card is None:
        return _("Move {move}: draw", move=step.made + 1)
    card = card_in_sight(step.card, step.sight, style)
    return _("Move {move}: play {card}", move=step.made + 1, card=card)


def next_marks(step: ReviewStep) -> Marks:
    """Face up, the next run. Face down its cards are hidden, so only the next move."""
    if step.sight.mode is Mode.FACE_UP:
        draws = step.run.count(None)
        pile = step.sight.stock[draws - 1] if draws else step.sight.top
        return Marks(run=(pile, *filter(None, step.run)) if step.run else ())
    return Marks(better=step.move) if step.line is ReviewLine.BEST else Marks(blameless=step.move)


def could_still_be_won(end: ReviewStep) -> str:
    if end.made:
        return _("It could still be won when it ended, after move {move}.", move=end.made)
    return _("It could still be won when it ended, at the start.")


def _slip(slip: Slip, step: ReviewStep, style: Style) -> str:
    cost = ngettext(
        "That cost **{count} point**.", "That cost **{count} points**.", slip.cost, count=slip.cost
    )
    return f"{verdict.own_move(slip.number, slip.played, step.sight, style)} {cost}"


def _along_own_line(found: FullReview, style: Style, on_loss: Sequence[str]) -> Commentary:
    step = found.step
    review = found.analysis.review
    mistake = found.analysis.mistake
    score = against_best(found.board.sight.score, review.best_score)
    if mistake and step.made + 1 == review.fatal_move:
        lead = verdict.verdict(step.made + 1, mistake, step.sight, style)
        why = verdict.explanation(mistake, step.sight, style)
        return Commentary(lines=[lead, *why, *(on_loss or [score])], marks=verdict.marks(mistake))
    lines = [score]
    if not is_winning(review.best_score):
        lines.append(_("This deal could not be won."))
    if slip := next((slip for slip in review.slips if slip.number == step.made + 1), None):
        lines.append(_slip(slip, step, style))
        if mistake and slip == worst_slip(review):
            why = verdict.explanation(mistake, step.sight, style)
            return Commentary(lines=[*lines, *why], marks=verdict.marks(mistake))
        better = SLOT_OF[step.sight.pyramid.index(slip.better)] if slip.better else DRAW
        marks = replace(verdict.own_move_marks(step.move, is_fault=True), better=better)
        return Commentary(
            lines=[*lines, verdict.is_best(slip.better, step.sight, style)], marks=marks
        )
    was_left = step.move is None and step.can_win
    lines.append(could_still_be_won(step) if was_left else next_move(step, style))
    return Commentary(lines=lines, marks=next_marks(step))


def _about_best_line(analysis: Analysis) -> str:
    score = analysis.best_score
    if analysis.lines[ReviewLine.BEST] == analysis.review.line:
        return _("**Best line** is the one that you played. It scores **{score}**.", score=score)
    move = analysis.fork(ReviewLine.BEST) + 1
    return _("**Best line** from your move {move} scores **{score}**.", move=move, score=score)


def commentary(found: FullReview, style: Style, on_loss: Sequence[str] = ()) -> Commentary:
    """`on_loss` is said at the losing move, in place of the score."""
    step = found.step
    if step.line is ReviewLine.OWN:
        return _along_own_line(found, style, on_loss)
    lines = [_about_best_line(found.analysis), next_move(step, style)]
    return Commentary(lines=lines, marks=next_marks(step))
