"""The review of a finished game, and what it says and marks at each step."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter

from discord import ButtonStyle

from bot.engine.pyramid import SLOT_OF
from bot.engine.review import Slip
from bot.engine.rules import DRAW, Mode
from bot.engine.scoring import is_winning
from bot.features.coach import model
from bot.features.coach.views import buttons, second_chance, verdict
from bot.game.buttons import SAME_DEAL
from bot.game.model import Board, Style
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import NO_EXTRAS, Extras
from bot.game.views.controls import with_one_blue
from bot.game.views.styles import STYLES, Viewer, card_in_sight, line_text, steps_text
from bot.game.views.table import Marks, Table
from bot.game.views.terms import against_best, join_labels
from bot.platform.discord.messages import Button, Message, embed
from bot.text.language import _, ngettext


@dataclass(frozen=True, kw_only=True)
class Commentary:
    """The text beside one step's table, and the marks on it."""

    lines: list[str]
    marks: Marks
    has_legend: bool = True  # it speaks of "your move"


def next_move(step: model.ReviewStep, style: Style) -> str:
    if step.move is None:
        return _("The end, with a score of **{score}**.", score=step.sight.score)
    if step.sight.mode is Mode.FACE_UP:
        listed = (line_text if step.line is model.ReviewLine.BEST else steps_text)(step.run, style)
        return _("From move {move}: {steps}", move=step.made + 1, steps=listed)
    if step.card is None:
        return _("Move {move}: draw", move=step.made + 1)
    card = card_in_sight(step.card, step.sight, style)
    return _("Move {move}: play {card}", move=step.made + 1, card=card)


def next_marks(step: model.ReviewStep) -> Marks:
    """Face up, the next run. Face down its cards are hidden, so only the next move."""
    if step.sight.mode is Mode.FACE_UP:
        draws = step.run.count(None)
        pile = step.sight.stock[draws - 1] if draws else step.sight.top
        return Marks(run=(pile, *filter(None, step.run)) if step.run else ())
    return (
        Marks(better=step.move)
        if step.line is model.ReviewLine.BEST
        else Marks(blameless=step.move)
    )


def could_still_be_won(end: model.ReviewStep) -> str:
    if end.made:
        return _("It could still be won when it ended, after move {move}.", move=end.made)
    return _("It could still be won when it ended, at the start.")


def _slip(slip: Slip, step: model.ReviewStep, style: Style) -> str:
    cost = ngettext(
        "That cost **{count} point**.", "That cost **{count} points**.", slip.cost, count=slip.cost
    )
    return f"{verdict.own_move(slip.number, slip.played, step.sight, style)} {cost}"


def _along_own_line(found: model.FullReview, style: Style, on_loss: Sequence[str]) -> Commentary:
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
        if mistake and slip == model.worst_slip(review):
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


def _about_best_line(analysis: model.Analysis) -> str:
    score = analysis.best_score
    if analysis.lines[model.ReviewLine.BEST] == analysis.review.line:
        return _("**Best line** is the one that you played. It scores **{score}**.", score=score)
    move = analysis.fork(model.ReviewLine.BEST) + 1
    return _("**Best line** from your move {move} scores **{score}**.", move=move, score=score)


def commentary(found: model.FullReview, style: Style, on_loss: Sequence[str] = ()) -> Commentary:
    """`on_loss` is said at the losing move, in place of the score."""
    step = found.step
    if step.line is model.ReviewLine.OWN:
        return _along_own_line(found, style, on_loss)
    lines = [_about_best_line(found.analysis), next_move(step, style)]
    return Commentary(lines=lines, marks=next_marks(step))


def review_button(viewer: Viewer, board: Board) -> Button:
    return Button(_("Review"), buttons.REVIEW(board.game, board.revision))


def review_title(screens: BoardScreens, board: Board) -> str:
    return join_labels(_("Review"), screens.title(board))


def step_message(
    screens: BoardScreens, title: str, step: model.ReviewStep, said: Commentary, style: Style
) -> Message:
    """What is said of a step, above its table."""
    table = Table(sight=step.sight, gone=step.gone, marks=said.marks, live=False, compact=True)
    picture = STYLES[style].picture(table)
    cards = [] if picture else [STYLES[style].table(table, screens.emoji)]
    page = embed(title, [*said.lines, *cards])
    footer = verdict.legend(said.marks) if picture and said.has_legend else []
    if step.sight.mode is Mode.FACE_DOWN:
        footer.append(_("with hindsight"))
    page.set_footer(text=join_labels(*footer) or None)
    return Message(embed=page, picture=picture)


def arrows(
    stops: Sequence[int], made: int, style: Style, custom_id: Callable[[int, int], str]
) -> list[Button]:
    """First, Back, Forward and Last. `custom_id` takes the step, and which button it is."""
    spoken = STYLES[style].is_read_aloud
    labels = (_("First"), _("Back"), _("Forward"), _("Last")) if spoken else ("«", "‹", "›", "»")
    earlier = [stop for stop in stops if stop < made] or [made]
    later = [stop for stop in stops if stop > made] or [made]
    targets = (earlier[0], earlier[-1], later[0], later[-1])
    return [
        Button(label, custom_id(to, which), enabled=to != made)
        for which, (label, to) in enumerate(zip(labels, targets, strict=True))
    ]


def _first_steps(found: model.FullReview) -> dict[model.ReviewLine, int]:
    """Where each line opens. The others open where they part from the player's own."""
    forks = {line: found.analysis.fork(line) for line in model.ReviewLine}
    return forks | {model.ReviewLine.OWN: found.analysis.key_step(won=bool(found.board.win))}


def _controls(
    found: model.FullReview, steps: Mapping[model.ReviewLine, int], extras: Extras
) -> list[list[Button]]:
    line = found.step.line
    made = found.step.made

    def custom_id(shown: model.ReviewLine, step: int, which: int) -> str:
        after = {**steps, line: made, shown: step}
        own = after[model.ReviewLine.OWN]
        best = after[model.ReviewLine.BEST]
        return buttons.SHOW(found.board.game, found.board.revision, shown, own, best, which)

    moving = arrows(found.stops, made, found.board.style, partial(custom_id, line))
    first, _back, forward, _last = moving
    is_own = line is model.ReviewLine.OWN
    other = model.ReviewLine.BEST if is_own else model.ReviewLine.OWN
    label = _("Best line") if is_own else _("Your line")
    switch = Button(label, custom_id(other, steps[other], len(moving)))
    board = found.board
    chance = [second_chance.button(board.game)] if board.offers_second_chance else []
    # What starts a game is in the last row, where a second tap meets nothing on the new board.
    plays = []
    if found.step.can_win:
        press = buttons.PLAY_FROM(board.game, board.revision, line, made)
        plays.append(Button(_("Play from here"), press))
    replay = [Button(_("Replay"), SAME_DEAL(board.game))] if board.kind.one_try else []
    looks = [switch, *extras.buttons.values()]
    below = [looks, chance + plays + replay]
    if len(below[-1]) > 2:
        below = [looks, chance, plays + replay]
    elif len(looks + below[-1]) < 3 and not chance:
        below = [looks + below[-1]]
    likeliest = [*chance, *plays, switch] if is_own else [forward, first]
    blue = next(filter(attrgetter("enabled"), likeliest), None)
    return with_one_blue([moving, *below], blue)


def render(
    screens: BoardScreens,
    viewer: Viewer,
    found: model.FullReview,
    steps: Mapping[model.ReviewLine, int] | None = None,
    extras: Extras = NO_EXTRAS,
) -> Message:
    """A review's message. `steps` has the step at which the player left each line."""
    style = viewer.style_for_advice(found.board.style)
    said = commentary(found, style, extras.lines)
    message = step_message(screens, review_title(screens, found.board), found.step, said, style)
    return replace(message, rows=_controls(found, steps or _first_steps(found), extras))


def outdated(board: Board) -> Message:
    text = _("This review is out of date: that game has changed since.")
    if not board.outcome:
        return Message(text)
    press = buttons.REVIEW(board.game, board.revision)
    return Message(text, rows=[[Button(_("Review"), press, style=ButtonStyle.primary)]])


def refusal(error: Exception) -> str | None:
    match error:
        case model.NoHints():
            return _("This game has no hints.")
        case model.NoWinLeft():
            return _("No win is left at that point. Step back first.")
        case model.NoSecondChance():
            return _("Only a lost game that could have been won has a second chance.")
        case model.EveryMoveLoses():
            return _("You have seen every move here lose. **Undo** goes further back.")
    return None
