"""A puzzle's screens, its share, and a player's rating.

A live puzzle's last row has no card or hint. Next and Second chance are always in the last row of
its other screens, so a second tap on them does no harm.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.engine.pyramid import CARDS_LEFT
from bot.features.coach.views import verdict
from bot.features.coach.views.hints import advice
from bot.features.coach.views.question import Answer
from bot.features.daily.views import daily_title
from bot.features.puzzle import model
from bot.game.buttons import HELP
from bot.game.model import Board, Style
from bot.game.refusals import CountAtStake
from bot.game.views import captions
from bot.game.views.board_parts import numbered_deal
from bot.game.views.controls import fit_in_a_row, move_buttons, with_one_blue
from bot.game.views.emoji import EmojiSet
from bot.game.views.styles import STYLES, Viewer, card_in_sight, line_text
from bot.game.views.table import Marks, Table
from bot.game.views.terms import join_labels, wrap_label
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.messages import BLURPLE, GREEN, GREY, Button, Message, embed
from bot.text.formats import in_order
from bot.text.language import N_, _, grouped, ngettext
from bot.text.names import escape

_ATTEMPT = ("puzzle", "game", "revision")

PUZZLE = Action("puzzle", private_reply=True)
NUMBERED = Action("puzzleno", "puzzle", private_reply=True)
NEXT = Action("puzzlenext")
MISTAKES = Action("mistakes")
# It gives up the lost game's count of rescues.
ANSWER_WITH_MISTAKE = Action("mistake", "game", guard_double_tap=True)
SKIP = Action("skipmistake", "game")
PRACTISE = Action("practise", "idea", private_reply=True)
PRACTISE_NEXT = Action("practisenext", "idea")
MOVE = Action("puzzlemove", *_ATTEMPT, "move", is_move=True)
HINT = Action("puzzlehint", *_ATTEMPT, guard_double_tap=True)
SECOND_CHANCE = Action("puzzlechance", *_ATTEMPT)
ANSWER = Action("answer", *_ATTEMPT, "moves made", "which button")
SHARE = Action("puzzleshare", "puzzle", guard_double_tap=True)


IDEAS = {
    model.Idea.PASS: N_("pass up a play"),
    model.Idea.TWINS: N_("pick the right card of a pair"),
    model.Idea.SAVE: N_("save a card for an Ace or King"),
    model.Idea.RUN: N_("one long run"),
}
EXPLANATIONS = {
    model.Idea.PASS: N_(
        "Sometimes you must draw although a card plays, to keep that card for later."
    ),
    model.Idea.TWINS: N_("When two cards of one rank play, look at what each would uncover."),
    model.Idea.SAVE: N_("An Ace needs a 2 and a King needs a Queen, so save those."),
    model.Idea.RUN: N_("Plan the order of your cards, so that one run takes seven or more."),
}


def puzzle_title(number: int) -> str:
    return _("Puzzle #{number}", number=number)


def refusal(error: Exception) -> str | None:
    match error:
        case model.NoSuchPuzzle(last):
            return _(
                "That is not a puzzle's number. They run from 1 to {last}.", last=grouped(last)
            )
        case model.NumberAndIdea():
            return _("Give either `number` or `idea`, and not both.")
        case model.PuzzleGone():
            return _("You do not have that puzzle open. `/escalator-puzzle` deals one.")
        case model.NoMistakes():
            return _(
                "No mistakes to put right. They come from face-up games that you could have won."
            )
        case model.NoOtherMistake():
            return _("That is the only mistake left to put right.")
        case model.NotSolved():
            return _("Only a puzzle that you have solved can be shared.")
    return None


def rating_line(rating: model.Rating, change: int | None = None) -> str:
    line = _("Rating **{points}**", points=rating.points)
    if change is not None:
        line += f" ({change:+})".replace("-", "−")
    return join_labels(line, not rating.settled and _("an early guess"))


def summary(record: model.PuzzleRecord) -> list[str]:
    change = record.history[-1] - record.history[0] if record.history else None
    lines = [
        rating_line(record.rating, change),
        ngettext(
            "{solved} of {count} solved",
            "{solved} of {count} solved",
            record.attempts,
            solved=record.solved,
        ),
    ]
    if record.weakest:
        lines.append(_("Weakest idea: {idea}", idea=_(IDEAS[record.weakest])))
    return lines


def alt_text(record: model.PuzzleRecord) -> str:
    return _(
        "Chart of the puzzle rating, from {first} to {last}.",
        first=record.history[0],
        last=record.history[-1],
    )


def puzzle_button() -> Button:
    return Button(_("Puzzle"), PUZZLE())


def practise_button(idea: model.Idea) -> Button:
    return Button(_("Practise"), PRACTISE(idea), style=ButtonStyle.primary)


def after_the_daily(viewer: Viewer, board: Board) -> Button:
    return puzzle_button()


def shared(attempt: model.Attempt, name: str) -> Message:
    cards = CARDS_LEFT[attempt.start().shape]
    if attempt.is_own_work:
        line = ngettext(
            "**{name}** solved this ending of {count} card. Can you?",
            "**{name}** solved this ending of {count} cards. Can you?",
            cards,
            name=escape(name),
        )
    else:
        line = ngettext(
            "**{name}** has an ending of {count} card for you. Can you clear it?",
            "**{name}** has an ending of {count} cards for you. Can you clear it?",
            cards,
            name=escape(name),
        )
    button = Button(_("Try it"), NUMBERED(attempt.puzzle), style=ButtonStyle.primary)
    return Message(embed=embed(puzzle_title(attempt.puzzle), [line], GREEN), rows=[[button]])


_COLOURS = {
    model.AttemptState.OPEN: BLURPLE,
    model.AttemptState.SOLVED: GREEN,
    model.AttemptState.FAILED: GREY,
}


def _id_for(action: Action, attempt: model.Attempt, *more: int) -> str:
    return action(attempt.puzzle, attempt.game, attempt.revision, *more)


def _title(board: model.PuzzleBoard) -> str:
    if board.attempt.puzzle:
        return puzzle_title(board.attempt.puzzle)
    deal = numbered_deal(board.lost_deal)
    game = deal if board.lost_daily is None else daily_title(board.lost_daily)
    return "\n".join([_("Where you lost a game"), game])


def _message(
    board: model.PuzzleBoard, lines: list[str], rows: list[list[Button]], legend: Sequence[str] = ()
) -> Message:
    attempt = board.attempt
    page = embed(_title(board), lines, _COLOURS[attempt.state])
    rated = _("rated") if attempt.rated else _("unrated")
    idea = attempt.practising and _(IDEAS[attempt.practising])
    page.set_footer(text=join_labels(*legend, rated, idea or None, attempt.wrap and wrap_label()))
    return Message(embed=page, rows=[row for row in rows if row])


def _table(board: model.PuzzleBoard, marks: Marks, *, live: bool = True) -> Table:
    return Table(sight=board.sight, height=board.height, marks=marks, live=live)


def _figures(board: model.PuzzleBoard) -> str:
    left = _("Left **{left}**", left=board.sight.cards_left)
    rescues = board.attempt.rescues
    return join_labels(
        rescues > 0 and _("Rescues **{count}**", count=rescues),
        left,
        captions.drawn(len(board.auto_drawn)),
    )


def _other_kind(attempt: model.Attempt) -> Button:
    """The button that switches between puzzles and the player's own mistakes."""
    if attempt.puzzle:
        return Button(_("My mistakes"), MISTAKES())
    return Button(_("Puzzle"), NEXT())


def answer_with_mistake(at_stake: CountAtStake) -> Answer:
    press = ANSWER_WITH_MISTAKE(at_stake.lost.id)
    return Answer(custom_id=press, says=_("**Answer** makes a puzzle of it."))


def _next(attempt: model.Attempt) -> Button:
    if attempt.practising:
        return Button(_("Next"), PRACTISE_NEXT(attempt.practising))
    press = NEXT() if attempt.puzzle else MISTAKES()
    return Button(_("Next"), press)


def _second_chance(attempt: model.Attempt) -> Button:
    return Button(_("Second chance"), _id_for(SECOND_CHANCE, attempt))


def _rating(board: model.PuzzleBoard) -> list[str]:
    attempt = board.attempt
    change = attempt.change if attempt.revision == attempt.rated_revision else None
    return [rating_line(board.rating, change)] if board.rating else []


def _idea(ideas: model.Idea | None) -> list[str]:
    return (
        [_("The idea: {ideas}.", ideas=in_order(_(IDEAS[idea]) for idea in ideas))] if ideas else []
    )


def _live(board: model.PuzzleBoard, style: Style, emoji: EmojiSet) -> Message:
    hint = board.hint
    attempt = board.attempt
    notes = [_("**Clear the pyramid.** One wrong move ends it.")]
    if attempt.game and board.sight.cards_left > model.MOST_CARDS:
        notes = [_("**Find a move that keeps the win.**")]
    if board.new_idea:
        notes.append(f"*{_(EXPLANATIONS[board.new_idea])}*")
    if hint:
        notes = [f"💡 {advice(hint, board.sight, style)}"]
    notes += _rating(board)
    crossed = tuple(map(int, attempt.crossed))
    marks = Marks(hinted=hint.move if hint else None, crossed=crossed)
    table = replace(_table(board, marks), compact=board.new_idea is not None)
    rows = move_buttons(table, style, emoji, partial(_id_for, MOVE, attempt))
    last = [Button(_("Skip"), SKIP(attempt.game))] if attempt.game else []
    if attempt.rescues:
        notes = [captions.stopped(board.sight, move, style) for move in crossed[-1:]]
        # With one row fewer, a second tap on a card could land on the next screen's Share.
        rows += [[*last, _other_kind(attempt)], [Button(_("How to play"), HELP())]]
    else:
        label = _("Hint (counts as a miss)") if attempt.pending else _("Hint")
        rows += [[Button(label, _id_for(HINT, attempt))], [*last, _other_kind(attempt)]]
    message = _message(board, [STYLES[style].table(table, emoji), _figures(board), *notes], rows)
    return replace(message, picture=STYLES[style].picture(table))


def _solved(board: model.PuzzleBoard, viewer: Viewer) -> Message:
    attempt = board.attempt
    helped = attempt.rated and not attempt.solved
    lines = [_("**Solved**, with a hint.") if helped else _("**Solved!** 🎉")]
    if attempt.rescues:
        lines = [
            ngettext(
                "🎉 Solved with **{count} rescue**",
                "🎉 Solved with **{count} rescues**",
                attempt.rescues,
            )
        ]
    if board.rest:
        lines += [_("From here, any play wins:"), line_text(board.rest, board.style)]
    elif board.sight.cards_left:
        lines.append(_("That move keeps the win."))
    share = Button(_("Share"), SHARE(attempt.puzzle))
    following = _next(attempt)
    rows = [
        [share] if attempt.puzzle and not viewer.alone else [],
        [following, _other_kind(attempt)],
    ]
    lines += [*_idea(board.ideas), *_rating(board)]
    return _message(board, lines, with_one_blue(rows, following))


def _missed(board: model.PuzzleBoard, miss: model.Miss, style: Style, emoji: EmojiSet) -> Message:
    attempt = board.attempt
    mistake = miss.mistake
    lines = [_("**Missed**: drawing loses.")]
    if mistake.played:
        card = card_in_sight(mistake.played, board.sight, style)
        lines = [_("**Missed**: {card} loses.", card=card)]
    lines += [*_idea(board.ideas), *_rating(board)]
    table = _table(board, Marks(crossed=(mistake.move,)), live=False)
    picture = STYLES[style].picture(table)
    if not picture:
        lines.append(STYLES[style].table(table, emoji))
    answer = Button(_("Answer"), _id_for(ANSWER, attempt, len(attempt.moves) - 1, 0))
    again = _second_chance(attempt)
    last = [again, _next(attempt), _other_kind(attempt)]
    rows = with_one_blue([[answer], last if fit_in_a_row(last) else last[:2]], again)
    legend = verdict.legend(table.marks) if picture else []
    return replace(_message(board, lines, rows, legend), picture=picture)


def _answer(
    board: model.PuzzleBoard, step: model.AnswerStep, style: Style, emoji: EmojiSet
) -> Message:
    attempt = board.attempt
    caption = _("**Cleared.**")
    if step.card:
        caption = _("**Play {card}.**", card=card_in_sight(step.card, board.sight, style))
    elif step.move is not None:
        caption = _("**Draw.**")
    back, forward = (
        Button(label, _id_for(ANSWER, attempt, to or 0, which), enabled=to is not None)
        for which, (label, to) in enumerate([(_("Back"), step.back), (_("Forward"), step.forward)])
    )
    following = _next(attempt)
    rows = [[back, forward], [_second_chance(attempt), following]]
    table = _table(board, Marks(hinted=step.move))
    said = [caption]
    if step.is_at_the_miss and board.miss:
        table = _table(board, verdict.marks(board.miss.mistake), live=False)
        said = verdict.explanation(board.miss.mistake, board.sight, style)
    picture = STYLES[style].picture(table)
    lines = said if picture else [STYLES[style].table(table, emoji), *said]
    rows = with_one_blue(rows, forward if forward.enabled else following)
    legend = verdict.legend(table.marks) if picture else []
    return replace(_message(board, lines, rows, legend), picture=picture)


def screen(board: model.PuzzleBoard, viewer: Viewer, emoji: EmojiSet) -> Message:
    if board.step:
        return _answer(board, board.step, viewer.style_for_advice(board.style), emoji)
    if board.miss:
        return _missed(board, board.miss, viewer.style_for_advice(board.style), emoji)
    if board.attempt.state is model.AttemptState.SOLVED:
        return _solved(board, viewer)
    return _live(board, viewer.style_for_play(board.style), emoji)
