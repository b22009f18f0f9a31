"""The review of a finished game."""

from discord import ButtonStyle

from bot.engine.review import Slip
from bot.engine.rules import Mode
from bot.engine.scoring import is_winning
from bot.features.coach import buttons
from bot.features.coach.model import FullReview, SealedReview
from bot.game.buttons import SAME_DEAL
from bot.game.model import Board, Style
from bot.game.views import pyramid
from bot.game.views.board import BoardScreens, Viewer, tally
from bot.game.views.terms import against_best, card_name, dotted
from bot.platform.discord.messages import SPACER, Button, Message, Upload, countdown, embed
from bot.text.language import _

LISTED_SLIPS = 3


async def review_button(viewer: Viewer, board: Board) -> Button:
    return Button(_("Review"), buttons.REVIEW(board.game, board.revision))


def _hindsight(board: Board) -> list[str]:
    if board.sight.mode is Mode.FACE_UP:
        return []
    return [_("This is hindsight: it uses cards that you could not see.")]


def sealed(screens: BoardScreens, found: SealedReview) -> Message:
    board = found.board
    lines = [against_best(board.sight.score, board.best or 0)]
    if found.fatal_move:
        lines.append(
            _("The game was lost at **move {move}** (draws count).", move=found.fatal_move)
        )
    lines += _hindsight(board)
    opens = countdown(found.opens)
    lines.append(_("Others are still playing, so the full review opens {when}.", when=opens))
    replay = Button(_("Replay unranked"), SAME_DEAL(board.game))
    return Message(embed=embed(dotted(_("Review"), screens.title(board)), lines), rows=[[replay]])


def _slip(slip: Slip, style: Style) -> str:
    at = {"cost": slip.cost, "move": slip.number}
    if slip.better is None:
        return _("**−{cost}** move {move}: a draw was better", **at)
    return _("**−{cost}** move {move}: {card} was better", card=card_name(slip.better, style), **at)


def _verdict(found: FullReview) -> list[str]:
    board, review, style = found.board, found.review, found.board.style
    if fatal := review.fatal:
        played, better = (card and card_name(card, style) for card in (fatal.played, fatal.better))
        return [
            _("Lost at **move {move}**, by playing {card}.", move=fatal.number, card=played)
            if played
            else _("Lost at **move {move}**, by drawing.", move=fatal.number),
            _("**Playing {card}** kept it alive.", card=better)
            if better
            else _("**Drawing** kept it alive."),
        ]
    lines = []
    if not is_winning(review.best_score):
        lines.append(_("This deal could not be won."))
    elif board.sight.cards_left:
        move = board.moves_made
        lines.append(_("It could still be won when it ended, after move {move}.", move=move))
    slips = sorted(sorted(review.slips, key=lambda slip: -slip.cost)[:LISTED_SLIPS])
    if slips:
        lines.append(_("Where the points went:"))
    lines += [_slip(slip, style) for slip in slips]
    if rest := sum(slip.cost for slip in review.slips if slip not in slips):
        lines.append(_("**−{cost}** in smaller slips", cost=rest))
    return lines


def _caption(found: FullReview) -> str:
    whose = f"**{_('Best line') if found.on_best_line else _('Your line')}**"
    if not found.coming:
        return dotted(whose, _("the end"))
    if card := found.coming[0]:
        name = card_name(card, found.board.style)
        return dotted(whose, _("move {move}: play {card}", move=found.step + 1, card=name))
    return dotted(whose, _("move {move}: draw", move=found.step + 1))


def _alt_text(found: FullReview) -> str:
    review = found.review
    drops = [
        _("After move {move}, {score}.", move=slip.number, score=review.reachable[slip.number])
        for slip in review.slips[:20]
    ]
    opening = _(
        "Chart of the best score still reachable after each move. At the start, {score}.",
        score=review.best_score,
    )
    return " ".join([opening, *(drops or [_("It never drops.")])])


def _controls(found: FullReview) -> list[list[Button]]:
    at, step, steps = (found.board.game, found.board.revision), found.step, found.steps
    spoken = found.board.style is Style.SPOKEN
    labels = (_("First"), _("Back"), _("Next"), _("Last")) if spoken else ("«", "‹", "›", "»")
    stops = (0, max(step - 1, 0), min(step + 1, steps), steps)
    stepping = [
        Button(label, buttons.STEP(*at, found.on_best_line, to, which), enabled=to != step)
        for which, (label, to) in enumerate(zip(labels, stops, strict=True))
    ]
    switch = buttons.STEP(*at, not found.on_best_line, step, len(stepping))
    retry = buttons.RETRY(*at, found.on_best_line, step)
    return [
        stepping,
        [
            Button(_("Your line") if found.on_best_line else _("Best line"), switch),
            Button(_("Retry from here"), retry, ButtonStyle.primary, found.can_retry),
        ],
    ]


def full(screens: BoardScreens, found: FullReview, chart: bytes) -> Message:
    board = found.board
    lines = [against_best(board.sight.score, found.review.best_score), *_verdict(found), SPACER]
    lines += [_caption(found), pyramid.draw(found.sight, board.style, screens.emoji)]
    page = embed(dotted(_("Review"), screens.title(board)), [*lines, tally(found.sight)])
    page.set_image(url="attachment://review.png")
    page.set_footer(
        text="\n".join([_("The best score in reach, move by move"), *_hindsight(board)])
    )
    upload = Upload("review.png", chart, _alt_text(found))
    return Message(embed=page, rows=_controls(found), upload=upload)
