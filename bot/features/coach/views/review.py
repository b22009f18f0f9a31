"""The review of a finished game."""

from functools import partial

from discord import ButtonStyle

from bot.engine.review import Review
from bot.engine.rules import Line, Mode
from bot.features.coach import buttons
from bot.features.coach.model import FullReview, ReviewLine, SealedReview
from bot.features.coach.views.chart import reachable_chart
from bot.features.coach.views.verdict import lost_at, verdict
from bot.game.buttons import SAME_DEAL
from bot.game.model import Board, Style
from bot.game.views import pyramid
from bot.game.views.board import BoardScreens, Viewer
from bot.game.views.captions import score_line
from bot.game.views.terms import against_best, card_in_sight, join_labels
from bot.platform.discord.messages import SPACER, Button, Message, Upload, countdown, embed
from bot.platform.worker import WorkerProcess
from bot.text.language import N_, _

_LINE_LABELS = {
    ReviewLine.OWN: N_("Your line"),
    ReviewLine.RESCUE: N_("Rescue"),
    ReviewLine.BEST: N_("Best line"),
}


async def review_button(viewer: Viewer, board: Board) -> Button | None:
    press = buttons.REVIEW(board.game, board.revision)
    return Button(_("Review"), press) if board.can_review else None


def _hindsight(board: Board) -> list[str]:
    if board.sight.mode is Mode.FACE_UP:
        return []
    return [_("This is hindsight: it uses cards that you could not see.")]


def sealed(screens: BoardScreens, found: SealedReview) -> Message:
    """The little that a review may show while the deal is sealed."""
    board = found.board
    lines = [against_best(board.sight.score, board.best or 0)]
    if step := found.losing:
        lines += [lost_at(step.made + 1, step.coming[0], step.sight, board.style), SPACER]
        lines += [pyramid.draw(step.sight, board.style, screens.emoji), *_hindsight(board)]
    opens = countdown(found.opens)
    lines.append(_("Others are still playing, so the full review opens {when}.", when=opens))
    replay = Button(_("Replay unranked"), SAME_DEAL(board.game))
    return Message(
        embed=embed(join_labels(_("Review"), screens.title(board)), lines), rows=[[replay]]
    )


def _caption(found: FullReview) -> list[str]:
    line = found.step.line
    made = found.step.made
    coming = found.step.coming
    heading = f"**{_(_LINE_LABELS[line])}**"
    if line is not ReviewLine.OWN:
        best = found.analysis.review.best_score
        rescued = found.analysis.rescue_score
        heading = join_labels(
            heading, _("scores {score}", score=best if line is ReviewLine.BEST else rescued)
        )
    if not coming:
        return [heading, _("The end")]
    if not coming[0]:
        return [heading, _("Move {move}: draw", move=made + 1)]
    card = card_in_sight(coming[0], found.step.sight, found.board.style)
    return [heading, _("Move {move}: play {card}", move=made + 1, card=card)]


def _alt_text(review: Review) -> str:
    drops = [
        _("After move {move}, {score}.", move=slip.number, score=review.reachable[slip.number])
        for slip in review.slips[:20]
    ]
    opening = _(
        "Chart of the best score still reachable after each move. At the start, {score}.",
        score=review.best_score,
    )
    return " ".join([opening, *(drops or [_("It never drops.")])])


def _fork(one: Line, other: Line) -> int:
    """How many moves two lines share before they part."""
    return next((at for at, move in enumerate(one) if other[at : at + 1] != move), len(one))


def _controls(found: FullReview) -> list[list[Button]]:
    step_id = partial(buttons.STEP, found.board.game, found.board.revision)
    lines = found.analysis.lines
    stops = found.stops
    line = found.step.line
    made = found.step.made
    spoken = found.board.style is Style.SPOKEN
    labels = (_("First"), _("Back"), _("Next"), _("Last")) if spoken else ("«", "‹", "›", "»")
    earlier = [s for s in stops if s < made] or [made]
    later = [s for s in stops if s > made] or [made]
    targets = (earlier[0], earlier[-1], later[0], later[-1])
    stepping = [
        Button(label, step_id(line, to, which), enabled=to != made)
        for which, (label, to) in enumerate(zip(labels, targets, strict=True))
    ]
    switches = []
    for other, label in _LINE_LABELS.items():
        if other is not line and other in lines:
            # Switching lands where the two lines part, which is a board that the player reached.
            fork = _fork(lines[ReviewLine.OWN], lines[line if other is ReviewLine.OWN else other])
            switches.append(Button(_(label), step_id(other, fork, len(stepping))))
    can_retry = bool(found.step.sight.moves)
    retry = Button(
        _("Retry"),
        buttons.RETRY(found.board.game, found.board.revision, line, made),
        style=ButtonStyle.primary,
        enabled=can_retry,
    )
    return [stepping, [*switches, retry]]


def full(screens: BoardScreens, found: FullReview, chart: bytes) -> Message:
    board = found.board
    review = found.analysis.review
    sight = found.step.sight
    lines = [against_best(board.sight.score, review.best_score), *verdict(board, found.analysis)]
    if found.analysis.rescue_score:
        lines.append(_("The rescue scores **{score}**.", score=found.analysis.rescue_score))
    lines += [
        *_hindsight(board),
        SPACER,
        *_caption(found),
        pyramid.draw(sight, board.style, screens.emoji),
    ]
    page = embed(join_labels(_("Review"), screens.title(board)), [*lines, score_line(sight)])
    page.set_image(url="attachment://review.png")
    page.set_footer(text=_("Best score in reach, by move"))
    upload = Upload(filename="review.png", data=chart, alt_text=_alt_text(review))
    return Message(embed=page, rows=_controls(found), upload=upload)


async def render(
    screens: BoardScreens, worker: WorkerProcess, player: int, found: SealedReview | FullReview
) -> Message:
    """A review's message. Its chart is drawn in the worker."""
    if isinstance(found, SealedReview):
        return sealed(screens, found)
    reachable = found.analysis.review.reachable
    fatal = found.analysis.review.fatal_move
    dot = found.step.made if found.step.line is ReviewLine.OWN else None
    return full(screens, found, await worker.run(player, reachable_chart, reachable, fatal, dot))


def outdated(board: Board) -> Message:
    text = _("This review is out of date: that game has changed since.")
    if not board.outcome:
        return Message(text)
    return Message(text, rows=[[Button(_("Review"), buttons.REVIEW(board.game, board.revision))]])
