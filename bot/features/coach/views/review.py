"""The review of a finished game."""

from discord import ButtonStyle

from bot.engine.review import Review
from bot.engine.rules import Line, Mode
from bot.features.coach import buttons
from bot.features.coach.model import FullReview, SealedReview, Track
from bot.features.coach.views.chart import reachable_chart
from bot.features.coach.views.verdict import lost_at, verdict
from bot.game.buttons import SAME_DEAL
from bot.game.model import Board, Style
from bot.game.views import pyramid
from bot.game.views.board import BoardScreens, Viewer
from bot.game.views.captions import tally
from bot.game.views.terms import against_best, card_in_sight, dotted
from bot.platform.discord.messages import SPACER, Button, Message, Upload, countdown, embed
from bot.platform.helper import Helper
from bot.text.language import N_, _

_TRACKS = {Track.OWN: N_("Your line"), Track.RESCUE: N_("Rescue"), Track.BEST: N_("Best line")}


async def review_button(viewer: Viewer, board: Board) -> Button | None:
    press = buttons.REVIEW(board.game, board.revision)
    return Button(_("Review"), press) if board.can_review else None


def _hindsight(board: Board) -> list[str]:
    if board.sight.mode is Mode.FACE_UP:
        return []
    return [_("This is hindsight: it uses cards that you could not see.")]


def sealed(screens: BoardScreens, found: SealedReview) -> Message:
    board = found.board
    lines = [against_best(board.sight.score, board.best or 0)]
    if step := found.losing:
        lines += [lost_at(step.made + 1, step.coming[0], step.sight, board.style), SPACER]
        lines += [pyramid.draw(step.sight, board.style, screens.emoji), *_hindsight(board)]
    opens = countdown(found.opens)
    lines.append(_("Others are still playing, so the full review opens {when}.", when=opens))
    replay = Button(_("Replay unranked"), SAME_DEAL(board.game))
    return Message(embed=embed(dotted(_("Review"), screens.title(board)), lines), rows=[[replay]])


def _caption(found: FullReview) -> list[str]:
    track, made, sight, coming = found.step
    heading = f"**{_(_TRACKS[track])}**"
    if track is not Track.OWN:
        best, rescued = found.analysis.review.best_score, found.analysis.rescue_score
        heading = dotted(
            heading, _("scores {score}", score=best if track is Track.BEST else rescued)
        )
    if not coming:
        return [heading, _("The end")]
    if not coming[0]:
        return [heading, _("Move {move}: draw", move=made + 1)]
    card = card_in_sight(coming[0], sight, found.board.style)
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
    """The moves that two lines share before they part."""
    return next((at for at, move in enumerate(one) if other[at : at + 1] != move), len(one))


def _controls(found: FullReview) -> list[list[Button]]:
    at, lines, stops = (found.board.game, found.board.revision), found.analysis.lines, found.stops
    track, made = found.step.track, found.step.made
    spoken = found.board.style is Style.SPOKEN
    labels = (_("First"), _("Back"), _("Next"), _("Last")) if spoken else ("«", "‹", "›", "»")
    earlier, later = (
        [s for s in stops if s < made] or [made],
        [s for s in stops if s > made] or [made],
    )
    targets = (earlier[0], earlier[-1], later[0], later[-1])
    stepping = [
        Button(label, buttons.STEP(*at, track, to, which), enabled=to != made)
        for which, (label, to) in enumerate(zip(labels, targets, strict=True))
    ]
    switches = []
    for other, label in _TRACKS.items():
        if other is not track and other in lines:
            # Always a board that the player reached, and the move on which the two differ.
            fork = _fork(lines[Track.OWN], lines[other or track])
            switches.append(Button(_(label), buttons.STEP(*at, other, fork, len(stepping))))
    can_retry = bool(found.step.sight.moves)
    retry = Button(_("Retry"), buttons.RETRY(*at, track, made), ButtonStyle.primary, can_retry)
    return [stepping, [*switches, retry]]


def full(screens: BoardScreens, found: FullReview, chart: bytes) -> Message:
    board, review, sight = found.board, found.analysis.review, found.step.sight
    lines = [against_best(board.sight.score, review.best_score), *verdict(board, found.analysis)]
    if found.analysis.rescue_score:
        lines.append(_("The rescue scores **{score}**.", score=found.analysis.rescue_score))
    lines += [
        *_hindsight(board),
        SPACER,
        *_caption(found),
        pyramid.draw(sight, board.style, screens.emoji),
    ]
    page = embed(dotted(_("Review"), screens.title(board)), [*lines, tally(sight)])
    page.set_image(url="attachment://review.png")
    page.set_footer(text=_("Best score in reach, by move"))
    upload = Upload("review.png", chart, _alt_text(review))
    return Message(embed=page, rows=_controls(found), upload=upload)


async def render(
    screens: BoardScreens, helper: Helper, player: int, found: SealedReview | FullReview
) -> Message:
    if isinstance(found, SealedReview):
        return sealed(screens, found)
    reachable, fatal = found.analysis.review.reachable, found.analysis.review.fatal_move
    dot = found.step.made if found.step.track is Track.OWN else None
    return full(screens, found, await helper.queued(player, reachable_chart, reachable, fatal, dot))


def outdated(board: Board) -> Message:
    text = _("This review is out of date: that game has changed since.")
    if not board.outcome:
        return Message(text)
    return Message(text, rows=[[Button(_("Review"), buttons.REVIEW(board.game, board.revision))]])
