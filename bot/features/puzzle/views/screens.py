"""A puzzle's message.

Two rows lie below the eight, and no other screen has more than two. So a second tap on Next or
Retry can never land on a card.
"""

from functools import partial

from discord import ButtonStyle

from bot.engine.hints import Hint
from bot.features.coach.views.hints import advice
from bot.features.coach.views.verdict import kept_alive, lines_compared
from bot.features.puzzle import buttons
from bot.features.puzzle.model import AnswerStep, Attempt, Miss, Showing, State
from bot.features.puzzle.views.record import rating_line
from bot.features.puzzle.views.wording import IDEAS, puzzle_title
from bot.game.model import Style
from bot.game.views import captions, pyramid
from bot.game.views.board import Viewer
from bot.game.views.controls import eight
from bot.game.views.emoji import EmojiSet
from bot.game.views.terms import card_in_sight, dotted
from bot.platform.discord.messages import BLURPLE, GREEN, GREY, SPACER, Button, Message, embed
from bot.text.formats import in_order
from bot.text.language import _

_COLOURS = {State.OPEN: BLURPLE, State.SOLVED: GREEN, State.FAILED: GREY}


def _at(attempt: Attempt) -> tuple[int, int, int]:
    return *attempt.source, attempt.revision


def _message(shown: Showing, lines: list[str], rows: list[list[Button]]) -> Message:
    attempt = shown.attempt
    title = puzzle_title(attempt.puzzle) if attempt.puzzle else _("Where you lost a game")
    page = embed(title, lines, _COLOURS[attempt.state])
    tags = (_("rated") if attempt.rated else _("unrated"), attempt.wrap and _("wrap"))
    return Message(embed=page.set_footer(text=dotted(*tags)), rows=[row for row in rows if row])


def _table(shown: Showing, emoji: EmojiSet) -> list[str]:
    cards = pyramid.draw(shown.sight, shown.style, emoji, height=shown.height)
    return [cards, *filter(None, [captions.went_by(shown.went_by, shown.style)])]


def _other_kind(attempt: Attempt) -> Button:
    if attempt.puzzle:
        return Button(_("My mistakes"), buttons.MISTAKES())
    return Button(_("Puzzle"), buttons.NEXT())


def _next(attempt: Attempt) -> Button:
    press = buttons.NEXT() if attempt.puzzle else buttons.MISTAKES()
    return Button(_("Next"), press, ButtonStyle.primary)


def _retry(attempt: Attempt) -> Button:
    return Button(_("Retry"), buttons.RETRY(*_at(attempt)))


def _rating(shown: Showing) -> list[str]:
    if not (shown.rating and shown.attempt.puzzle):
        return []
    return [rating_line(shown.rating, shown.attempt.change if shown.attempt.rated else None)]


def _outcome(shown: Showing) -> list[str]:
    ideas = in_order(_(IDEAS[idea]) for idea in shown.ideas or ())
    return [*([_("The idea: {ideas}.", ideas=ideas)] if ideas else []), *_rating(shown)]


def _live(shown: Showing, emoji: EmojiSet, hint: Hint | None) -> Message:
    attempt, notes = shown.attempt, [_("**Clear the pyramid.** One wrong move ends it.")]
    if hint:
        notes = [f"💡 {advice(hint, shown.sight, shown.style)}"]
    if shown.rating:
        notes += [_("A hint counts as a miss."), *_rating(shown)]
    press = partial(buttons.MOVE, *_at(attempt))
    rows = eight(shown.sight, shown.style, press, hint.move if hint else None)
    rows += [[Button(_("Hint"), buttons.HINT(*_at(attempt)))], [_other_kind(attempt)]]
    return _message(shown, [*_table(shown, emoji), SPACER, *notes], rows)


def _solved(shown: Showing, viewer: Viewer) -> Message:
    attempt = shown.attempt
    helped = attempt.rated and not attempt.solved
    lines = [_("**Solved**, with a hint.") if helped else _("**Solved!** 🎉"), *_outcome(shown)]
    share = Button(_("Share"), buttons.SHARE(attempt.puzzle))
    rows = [[share] if attempt.puzzle and not viewer.alone else []]
    return _message(shown, lines, [*rows, [_next(attempt), _other_kind(attempt)]])


def _missed(shown: Showing, miss: Miss, emoji: EmojiSet) -> Message:
    attempt, sight, style = shown.attempt, shown.sight, shown.style
    verdict = [_("**Missed**: drawing loses.")]
    if miss.played:
        verdict = [_("**Missed**: {card} loses.", card=card_in_sight(miss.played, sight, style))]
    verdict += [kept_alive(miss.better, sight, style), *lines_compared(miss.foresight, style)]
    parts = [_table(shown, emoji), [SPACER], [*verdict, SPACER, *_outcome(shown)]]
    if style is Style.SPOKEN:
        parts.reverse()
    answer = Button(_("Answer"), buttons.ANSWER(*_at(attempt), len(attempt.moves) - 1, 0))
    rows = [[answer, _retry(attempt)], [_next(attempt), _other_kind(attempt)]]
    return _message(shown, [line for part in parts for line in part], rows)


def _answer(shown: Showing, step: AnswerStep, emoji: EmojiSet) -> Message:
    attempt, caption = shown.attempt, _("**Cleared.**")
    if step.coming and (card := step.coming[0]):
        caption = _("**Play {card}.**", card=card_in_sight(card, shown.sight, shown.style))
    elif step.coming:
        caption = _("**Draw.**")
    stepping = [
        Button(label, buttons.ANSWER(*_at(attempt), to or 0, which), enabled=to is not None)
        for which, (label, to) in enumerate([(_("Back"), step.back), (_("Forward"), step.forward)])
    ]
    lines = [*_table(shown, emoji), SPACER, caption, *_rating(shown)]
    return _message(shown, lines, [stepping, [_next(attempt), _retry(attempt)]])


def screen(shown: Showing, viewer: Viewer, emoji: EmojiSet, hint: Hint | None = None) -> Message:
    if shown.step:
        return _answer(shown, shown.step, emoji)
    if shown.miss:
        return _missed(shown, shown.miss, emoji)
    if shown.attempt.state is State.SOLVED:
        return _solved(shown, viewer)
    return _live(shown, emoji, hint)
