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
)
from bot.features.coach.views import buttons, second_chance, verdict
from bot.features.coach.views.steps import Commentary, commentary
from bot.game.buttons import SAME_DEAL
from bot.game.model import Board, Style
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import NO_EXTRAS, Extras
from bot.game.views.controls import with_one_blue
from bot.game.views.styles import STYLES
from bot.game.views.table import Table
from bot.game.views.terms import join_labels
from bot.game.views.viewer import Viewer
from bot.platform.discord.messages import Button, Message, embed
from bot.text.language import _


def review_button(viewer: Viewer, board: Board) -> Button:
    return Button(_("Review"), buttons.REVIEW(board.game, board.revision))


def review_title(screens: BoardScreens, board: Board) -> str:
    return join_labels(_("Review"), screens.title(board))


def step_message(
    screens: BoardScreens, title: str, step: ReviewStep, said: Commentary, style: Style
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
    found: FullReview,
    steps: Mapping[ReviewLine, int] | None = None,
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
        case NoHints():
            return _("This game has no hints.")
        case NoWinLeft():
            return _("No win is left at that point. Step back first.")
        case NoSecondChance():
            return _("Only a lost game that could have been won has a second chance.")
        case EveryMoveLoses():
            return _("You have seen every move here lose. **Undo** goes further back.")
    return None
