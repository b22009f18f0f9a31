"""A puzzle's message.

A live puzzle has two rows below its move buttons, and its other screens have at most two rows in
all. So a second tap on Next or Retry can never land on a card.
"""

from functools import partial

from discord import ButtonStyle

from bot.features.coach.views.hints import advice
from bot.features.coach.views.verdict import kept_alive, lines_compared
from bot.features.puzzle import buttons
from bot.features.puzzle.model import AnswerStep, Attempt, AttemptState, Miss, PuzzleBoard
from bot.features.puzzle.views.record import rating_line
from bot.features.puzzle.views.wording import IDEAS, puzzle_title
from bot.game.model import Style
from bot.game.views import captions, pyramid
from bot.game.views.board import Viewer
from bot.game.views.controls import move_buttons
from bot.game.views.emoji import EmojiSet
from bot.game.views.terms import card_in_sight, join_labels
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.messages import BLURPLE, GREEN, GREY, SPACER, Button, Message, embed
from bot.text.formats import in_order
from bot.text.language import _

_COLOURS = {AttemptState.OPEN: BLURPLE, AttemptState.SOLVED: GREEN, AttemptState.FAILED: GREY}


def _id_for(action: Action, attempt: Attempt, *more: int) -> str:
    return action(attempt.puzzle, attempt.game, attempt.revision, *more)


def _message(board: PuzzleBoard, lines: list[str], rows: list[list[Button]]) -> Message:
    attempt = board.attempt
    title = puzzle_title(attempt.puzzle) if attempt.puzzle else _("Where you lost a game")
    page = embed(title, lines, _COLOURS[attempt.state])
    tags = (_("rated") if attempt.rated else _("unrated"), attempt.wrap and _("wrap"))
    return Message(
        embed=page.set_footer(text=join_labels(*tags)), rows=[row for row in rows if row]
    )


def _table(board: PuzzleBoard, emoji: EmojiSet) -> list[str]:
    cards = pyramid.draw(board.sight, board.style, emoji, height=board.height)
    return [cards, *filter(None, [captions.auto_drawn(board.auto_drawn, board.style)])]


def _other_kind(attempt: Attempt) -> Button:
    """The button that switches between puzzles and the player's own mistakes."""
    if attempt.puzzle:
        return Button(_("My mistakes"), buttons.MISTAKES())
    return Button(_("Puzzle"), buttons.NEXT())


def _next(attempt: Attempt) -> Button:
    press = buttons.NEXT() if attempt.puzzle else buttons.MISTAKES()
    return Button(_("Next"), press, style=ButtonStyle.primary)


def _retry(attempt: Attempt) -> Button:
    return Button(_("Retry"), _id_for(buttons.RETRY, attempt))


def _rating(board: PuzzleBoard) -> list[str]:
    if not (board.rating and board.attempt.puzzle):
        return []
    return [rating_line(board.rating, board.attempt.change if board.attempt.rated else None)]


def _outcome(board: PuzzleBoard) -> list[str]:
    ideas = in_order(_(IDEAS[idea]) for idea in board.ideas or ())
    return [*([_("The idea: {ideas}.", ideas=ideas)] if ideas else []), *_rating(board)]


def _live(board: PuzzleBoard, emoji: EmojiSet) -> Message:
    hint = board.hint
    attempt = board.attempt
    notes = [_("**Clear the pyramid.** One wrong move ends it.")]
    if hint:
        notes = [f"💡 {advice(hint, board.sight, board.style)}"]
    if board.rating:
        notes += [_("A hint counts as a miss."), *_rating(board)]
    press = partial(_id_for, buttons.MOVE, attempt)
    rows = move_buttons(board.sight, board.style, press, hint.move if hint else None)
    rows += [[Button(_("Hint"), _id_for(buttons.HINT, attempt))], [_other_kind(attempt)]]
    return _message(board, [*_table(board, emoji), SPACER, *notes], rows)


def _solved(board: PuzzleBoard, viewer: Viewer) -> Message:
    attempt = board.attempt
    helped = attempt.rated and not attempt.solved
    lines = [_("**Solved**, with a hint.") if helped else _("**Solved!** 🎉"), *_outcome(board)]
    share = Button(_("Share"), buttons.SHARE(attempt.puzzle))
    rows = [[share] if attempt.puzzle and not viewer.alone else []]
    return _message(board, lines, [*rows, [_next(attempt), _other_kind(attempt)]])


def _missed(board: PuzzleBoard, miss: Miss, emoji: EmojiSet) -> Message:
    attempt = board.attempt
    sight = board.sight
    style = board.style
    verdict = [_("**Missed**: drawing loses.")]
    if miss.played:
        verdict = [_("**Missed**: {card} loses.", card=card_in_sight(miss.played, sight, style))]
    verdict += [kept_alive(miss.better, sight, style), *lines_compared(miss.lookahead, style)]
    parts = [_table(board, emoji), [SPACER], [*verdict, SPACER, *_outcome(board)]]
    if style is Style.SPOKEN:
        parts.reverse()
    answer = Button(_("Answer"), _id_for(buttons.ANSWER, attempt, len(attempt.moves) - 1, 0))
    rows = [[answer, _retry(attempt)], [_next(attempt), _other_kind(attempt)]]
    return _message(board, [line for part in parts for line in part], rows)


def _answer(board: PuzzleBoard, step: AnswerStep, emoji: EmojiSet) -> Message:
    attempt = board.attempt
    caption = _("**Cleared.**")
    if step.coming and (card := step.coming[0]):
        caption = _("**Play {card}.**", card=card_in_sight(card, board.sight, board.style))
    elif step.coming:
        caption = _("**Draw.**")
    stepping = [
        Button(label, _id_for(buttons.ANSWER, attempt, to or 0, which), enabled=to is not None)
        for which, (label, to) in enumerate([(_("Back"), step.back), (_("Forward"), step.forward)])
    ]
    lines = [*_table(board, emoji), SPACER, caption, *_rating(board)]
    return _message(board, lines, [stepping, [_next(attempt), _retry(attempt)]])


def screen(board: PuzzleBoard, viewer: Viewer, emoji: EmojiSet) -> Message:
    if board.step:
        return _answer(board, board.step, emoji)
    if board.miss:
        return _missed(board, board.miss, emoji)
    if board.attempt.state is AttemptState.SOLVED:
        return _solved(board, viewer)
    return _live(board, emoji)
