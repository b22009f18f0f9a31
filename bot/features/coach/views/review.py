"""The review of a finished game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter

from discord import ButtonStyle

from bot.engine.rules import Mode
from bot.features.coach.model import (
    EveryMoveLoses,
    FullReview,
    NoHints,
    NoSecondChance,
    NoWinLeft,
    ReviewLine,
    ReviewStep,
    SealedReview,
)
from bot.features.coach.views import buttons, second_chance, verdict
from bot.features.coach.views.steps import Commentary, commentary
from bot.features.daily.model import day_of
from bot.game.buttons import SAME_DEAL
from bot.game.days import date_of
from bot.game.model import Board, Game, Style
from bot.game.views import picturing, pyramid
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import NO_EXTRAS, ButtonSlot, Extras
from bot.game.views.controls import with_one_blue
from bot.game.views.table import Table
from bot.game.views.terms import against_best, join_labels
from bot.game.views.viewer import Viewer
from bot.platform.discord.messages import Button, Message, countdown, embed
from bot.text.formats import short_date
from bot.text.language import _


def review_button(viewer: Viewer, board: Board) -> Button | None:
    press = buttons.REVIEW(board.game, board.revision)
    return Button(_("Review"), press) if board.can_review else None


def earlier_review(unseen: Game, board: Board) -> Extras:
    """The way from a daily's board to the full review of an earlier one."""
    date = short_date(date_of(day_of(unseen)))
    label = _("Yesterday") if day_of(unseen) == day_of(board) - 1 else date
    line = _("The review of {date} is open.", date=date)
    return Extras(
        lines=[line] if board.opening and not board.outcome else [],
        buttons={
            ButtonSlot.EARLIER_REVIEW: Button(label, buttons.REVIEW(unseen.id, unseen.revision))
        },
    )


def _title(screens: BoardScreens, board: Board) -> str:
    return join_labels(_("Review"), screens.title(board))


def step_message(
    screens: BoardScreens, title: str, step: ReviewStep, said: Commentary, style: Style
) -> Message:
    """What is said of a step, above its table."""
    table = Table(sight=step.sight, gone=step.gone, marks=said.marks, live=False, compact=True)
    picture = picturing.of_table(table, style)
    cards = [] if picture else [pyramid.draw(table, style, screens.emoji)]
    page = embed(title, [*said.lines, *cards])
    footer = verdict.legend(said.marks) if picture and said.has_legend else []
    if step.sight.mode is Mode.FACE_DOWN:
        footer.append(_("with hindsight"))
    page.set_footer(text=join_labels(*footer) or None)
    return Message(embed=page, picture=picture)


def _sealed(screens: BoardScreens, found: SealedReview, style: Style, extras: Extras) -> Message:
    """The little that a review may show while the deal is sealed: the player's board and move."""
    board = found.board
    score = against_best(board.sight.score, board.best or 0)
    opens = _(
        "Others are still playing, so the full review opens {when}.", when=countdown(found.opens)
    )
    message = Message(embed=embed(_title(screens, board), [score, opens]))
    if step := found.losing:
        is_face_up = board.sight.mode is Mode.FACE_UP
        where = verdict.lost_at(step.made + 1, step.card, step.sight, style)
        if not is_face_up:  # it may have been bad luck, and that must not show either way
            own_move = verdict.own_move(step.made + 1, step.card, step.sight, style)
            where = " ".join([own_move, _("After that, no win was left.")])
        marks = verdict.own_move_marks(step.move, is_fault=is_face_up)
        said = Commentary(lines=[where, *(extras.lines or [score]), opens], marks=marks)
        message = step_message(screens, _title(screens, board), step, said, style)
    first = [second_chance.button(board.game)] if board.offers_second_chance else []
    others = list(extras.buttons.values())
    replay = Button(_("Replay"), SAME_DEAL(board.game))
    rows = [others, [*first, replay]] if first and others else [[*first, *others, replay]]
    return replace(message, rows=with_one_blue(rows, rows[-1][0]))


def arrows(
    stops: Sequence[int], made: int, style: Style, custom_id: Callable[[int, int], str]
) -> list[Button]:
    """First, Back, Forward and Last. `custom_id` takes the step, and which button it is."""
    spoken = style is Style.SPOKEN
    labels = (_("First"), _("Back"), _("Forward"), _("Last")) if spoken else ("«", "‹", "›", "»")
    earlier = [stop for stop in stops if stop < made] or [made]
    later = [stop for stop in stops if stop > made] or [made]
    targets = (earlier[0], earlier[-1], later[0], later[-1])
    return [
        Button(label, custom_id(to, which), enabled=to != made)
        for which, (label, to) in enumerate(zip(labels, targets, strict=True))
    ]


def _first_steps(found: FullReview) -> dict[ReviewLine, int]:
    """Where each line opens. The others open where they part from the player's own."""
    forks = {line: found.analysis.fork(line) for line in ReviewLine}
    return forks | {ReviewLine.OWN: found.analysis.key_step(won=bool(found.board.win))}


def _controls(
    found: FullReview, steps: Mapping[ReviewLine, int], extras: Extras
) -> list[list[Button]]:
    line = found.step.line
    made = found.step.made

    def custom_id(shown: ReviewLine, step: int, which: int) -> str:
        after = {**steps, line: made, shown: step}
        own = after[ReviewLine.OWN]
        best = after[ReviewLine.BEST]
        return buttons.SHOW(found.board.game, found.board.revision, shown, own, best, which)

    moving = arrows(found.stops, made, found.board.style, partial(custom_id, line))
    first, _back, forward, _last = moving
    is_own = line is ReviewLine.OWN
    other = ReviewLine.BEST if is_own else ReviewLine.OWN
    label = _("Best line") if is_own else _("Your line")
    switch = Button(label, custom_id(other, steps[other], len(moving)))
    # What starts a game is in the last row, where a second tap meets no card on the new board.
    plays = [second_chance.button(found.board.game)] if found.board.offers_second_chance else []
    if found.step.can_win:
        press = buttons.PLAY_FROM(found.board.game, found.board.revision, line, made)
        plays.append(Button(_("Play from here"), press))
    looks = [switch, *extras.buttons.values()]
    has_one_row = len(looks + plays) < 3 and not found.board.offers_second_chance
    below = [looks + plays] if has_one_row else [looks, plays]
    likeliest = [*plays, switch] if is_own else [forward, first]
    blue = next(filter(attrgetter("enabled"), likeliest), None)
    return with_one_blue([moving, *below], blue)


def render(
    screens: BoardScreens,
    viewer: Viewer,
    found: SealedReview | FullReview,
    steps: Mapping[ReviewLine, int] | None = None,
    extras: Extras = NO_EXTRAS,
) -> Message:
    """A review's message. `steps` has the step at which the player left each line."""
    style = viewer.style_for_advice(found.board.style)
    if isinstance(found, SealedReview):
        return _sealed(screens, found, style, extras)
    said = commentary(found, style, extras.lines)
    message = step_message(screens, _title(screens, found.board), found.step, said, style)
    return replace(message, rows=_controls(found, steps or _first_steps(found), extras))


def outdated(board: Board) -> Message:
    text = _("This review is out of date: that game has changed since.")
    if not board.outcome:
        return Message(text)
    press = buttons.REVIEW(board.game, board.revision)
    return Message(text, rows=[[Button(_("Review"), press, style=ButtonStyle.primary)]])


def refusal(error: Exception) -> str | None:
    match error:
        case NoHints():
            return _("This game has no hints.")
        case NoWinLeft():
            return _("No win is left at that point. Step back first.")
        case NoSecondChance():
            return _("Only a lost game that could have been won has a second chance.")
        case EveryMoveLoses():
            return _("You have seen every move here lose. **Undo** goes further back.")
    return None
