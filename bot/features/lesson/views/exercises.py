from discord import ButtonStyle

from bot.engine.rules import DRAW, Line, Mode, Position
from bot.engine.sight import see
from bot.features.daily.views import daily_button
from bot.features.lesson import buttons
from bot.features.lesson.buttons import LESSON, packed
from bot.features.lesson.model import EXERCISES, Idea
from bot.features.puzzle.views.invitations import puzzle_button
from bot.game.model import Board, Style
from bot.game.views import captions, pyramid
from bot.game.views.board import Viewer
from bot.game.views.controls import eight
from bot.game.views.emoji import EmojiSet
from bot.platform.discord.messages import BLURPLE, GREEN, SPACER, Button, Message, embed
from bot.text.language import _

_BELOW_THE_EIGHT = DRAW + 1


def learn_button() -> Button:
    return Button(_("Learn"), buttons.LEARN())


async def offer_lesson(viewer: Viewer, board: Board) -> Button:
    return learn_button()


def _coaching(idea: Idea, position: Position) -> str:
    match idea, position.won, position.over:
        case Idea.RUN, True, _:
            return _("**That was a run.** Each card in one scores more than the last.")
        case Idea.RUN, _, _ if DRAW in position.moves():
            return _("A card plays if it is one above or below the pile. None does, so **Draw**.")
        case Idea.RUN, _, _:
            return _("Now tap the card that is one above the pile.")
        case Idea.UNCOVER, True, _:
            return _("**Well seen.** Look at what a card uncovers before you play it.")
        case Idea.UNCOVER, _, True:
            return _("**Stuck.** The 8 on the right would have uncovered the 9.")
        case Idea.UNCOVER, _, _ if not position.run:
            return _(
                "A card is free once both below it are gone. "
                "Both 8s play: **which one uncovers a card?**"
            )
        case Idea.UNCOVER, _, _:
            return _("Keep the run going, up or down.")
        case Idea.PASS, True, _:
            return _("**That is the whole game**: sometimes the best play is to wait.")
        case Idea.PASS, _, True:
            return _("**Stuck.** Draw first, and the Queen takes J, 10 and 9.")
        case _ if position.score == 0 and DRAW in position.moves():
            return _("You may draw even when a card plays. **Is the Queen a better start?**")
    return _("Now clear what you can.")


def exercise(index: int, line: Line, style: Style, emoji: EmojiSet) -> Message:
    idea, height, start = EXERCISES[index]
    position = start.replay(line)
    sight, stuck = see(position, Mode.FACE_UP), position.over and not position.won
    lines = [pyramid.draw(sight, style, emoji, height=height), SPACER, _coaching(idea, position)]
    if style is Style.SPOKEN:
        lines.reverse()
    rows = eight(sight, style, lambda move: LESSON(index, packed(f"{line}{move}"), move))
    look = ButtonStyle.primary if position.won else ButtonStyle.secondary
    rows.append([Button(_("Next"), LESSON(index + 1, packed(""), _BELOW_THE_EIGHT), look)])
    if stuck:
        again = LESSON(index, packed(""), _BELOW_THE_EIGHT)
        rows[-1].insert(0, Button(_("Try again"), again, ButtonStyle.primary))
    title = _("Lesson {number} of {count}", number=index + 1, count=len(EXERCISES))
    return Message(embed=embed(title, lines, GREEN if position.won else BLURPLE), rows=rows)


def finale(auto_draw: bool) -> Message:
    lines = [
        captions.auto_draw_is_on()
        if auto_draw
        else _("**Auto-draw** draws for you when nothing plays, so every tap is a choice."),
        _("**The daily** is one deal for everyone, and you get one try."),
        _("**Puzzles** are endings like these, at your level."),
    ]
    turn_on = Button(_("Auto-draw"), buttons.LESSON_AUTO_DRAW(), enabled=not auto_draw)
    return Message(
        embed=embed(_("You are ready"), lines, GREEN),
        rows=[[daily_button()], [turn_on, puzzle_button()]],
    )
