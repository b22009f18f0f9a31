"""The question that is asked before help would cost a player their count of rescues."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.engine.rules import Mode
from bot.features.coach.model import Question
from bot.features.coach.views import buttons, second_chance, verdict
from bot.features.coach.views.review import (
    Commentary,
    could_still_be_won,
    review_title,
    step_message,
)
from bot.game.model import Style
from bot.game.refusals import CountAtStake
from bot.game.views.board import BoardScreens
from bot.game.views.styles import Viewer
from bot.platform.discord.messages import Button, Message
from bot.text.language import _


@dataclass(frozen=True, kw_only=True)
class Answer:
    """The help that the Answer button leads to."""

    custom_id: str
    says: str  # what it gives, as a sentence

    def cost(self) -> str:
        return " ".join([self.says, _("With help, your rescues are not counted.")])

    def rows(self, lost_game: int) -> list[list[Button]]:
        """Answer is last, because a second tap on Review lands a row further up."""
        answer = Button(_("Answer (counts as help)"), self.custom_id)
        return [[second_chance.button(lost_game)], [answer]]


def usual_answer(at_stake: CountAtStake) -> Answer:
    """Another board of the deal if that was asked for, or else the review."""
    lost = at_stake.lost
    if (wanted := at_stake.wanted) and wanted.kind.resumes:
        press = buttons.ANSWER_WITH_BOARD(lost.id, wanted.mode is Mode.FACE_DOWN, wanted.wrap)
        return Answer(custom_id=press, says=_("**Answer** deals it again."))
    return Answer(custom_id=buttons.ANSWER(lost.id), says=_("**Answer** shows how to win."))


def where_it_was_lost(question: Question, style: Style) -> str:
    step = question.step
    if step.move is None:
        return could_still_be_won(step)
    if step.sight.mode is Mode.FACE_UP:
        return verdict.lost_at(step.made + 1, step.card, step.sight, style)
    # It may have been bad luck, and that must not show either way.
    own_move = verdict.own_move(step.made + 1, step.card, step.sight, style)
    return " ".join([own_move, _("After that, no win was left.")])


def render(
    screens: BoardScreens,
    viewer: Viewer,
    question: Question,
    answer: Answer,
    on_loss: Sequence[str],
) -> Message:
    board = question.board
    style = viewer.style_for_advice(board.style)
    marks = verdict.own_move_marks(question.step.move, is_fault=board.sight.mode is Mode.FACE_UP)
    lines = [where_it_was_lost(question, style), *on_loss, answer.cost()]
    said = Commentary(lines=lines, marks=marks)
    message = step_message(screens, review_title(screens, board), question.step, said, style)
    return replace(message, rows=answer.rows(board.game))
