"""The rules on one page, and a lesson of three tiny endgames."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from discord import ButtonStyle

from bot.engine.cards import DECK, Card
from bot.engine.deals import STOCK, Deal
from bot.engine.pyramid import MASKS, PLACES
from bot.engine.rules import DRAW, Line, Mode, Position
from bot.engine.sight import see
from bot.features.practice import EASY_GAME
from bot.features.puzzle.views import puzzle_button
from bot.game.model import Board, Style
from bot.game.views import captions
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import ButtonSlot
from bot.game.views.controls import move_buttons
from bot.game.views.emoji import EmojiSet
from bot.game.views.styles import STYLES, Viewer
from bot.game.views.table import Table
from bot.game.wiring import Feature, Services
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.messages import BLURPLE, GREEN, SPACER, Button, Message, embed
from bot.text.language import _


class Skill(Enum):
    """What an exercise teaches."""

    RUN = auto()
    UNCOVER = auto()
    PASS = auto()


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """A tiny endgame, whose pyramid is `height` rows tall."""

    skill: Skill
    height: int
    start: Position


def _exercise(skill: Skill, height: int, pyramid: str, pile: Card, stock: str = "") -> Exercise:
    """Build an exercise. `pyramid` lists the cards that are left, from the apex."""
    left = pyramid.split()
    coming = stock.split()
    gone = [card for card in DECK if card not in (*left, pile, *coming)]
    deal = Deal((*left, *gone, pile, *coming))
    shape = MASKS.index((1 << len(left)) - 1)
    assert len(deal.cards) == PLACES + 1 + STOCK
    return Exercise(
        skill=skill,
        height=height,
        start=Position(deal=deal, wrap=False, top=pile, shape=shape, drawn=STOCK - len(coming)),
    )


# Posted custom ids hold indexes into this, so new exercises go at the end.
EXERCISES = (
    _exercise(Skill.RUN, 2, "7S 5H 6C", "KD", "4S"),
    _exercise(Skill.UNCOVER, 3, "6D 7C 9H 8S 8D", "7H"),
    _exercise(Skill.PASS, 2, "9S TH JC", "9D", "QH"),
)


LEARN = Action("learn")
LESSON = Action("lesson", "exercise", "packed line", "which button")


def packed(line: Line) -> int:
    """A line as a number for a custom id. The leading 1 keeps the line's leading zeros."""
    return int(f"1{line}")


def unpacked(number: int) -> Line:
    return str(number)[1:]


_FIRST_EXTRA_BUTTON = DRAW + 1


def learn_button() -> Button:
    return Button(_("Learn"), LEARN())


def offer_lesson(viewer: Viewer, board: Board) -> Button:
    return learn_button()


def _about_runs(position: Position) -> str:
    if position.won:
        return _("**That was a run.** Each card in one scores more than the last.")
    if DRAW in position.moves():
        return _("A card plays if it is one higher or lower than the pile. None does, so **Draw**.")
    return _("Now tap the card that is one higher than the pile.")


def _about_uncovering(position: Position) -> str:
    if position.won:
        return _("**Well seen.** Look at what a card uncovers before you play it.")
    if position.over:
        return _("**Stuck.** The 8 on the right would have uncovered the 9.")
    if not position.run:
        return _(
            "A card is free once both below it are gone. "
            "Both 8s play: **which one uncovers a card?**"
        )
    return _("Keep the run going, up or down.")


def _about_passing(position: Position) -> str:
    if position.won:
        return _("**That is the whole game**: sometimes the best play is to wait.")
    if position.over:
        return _("**Stuck.** Draw first, and the Queen takes J, 10 and 9.")
    if position.score == 0 and DRAW in position.moves():
        return _("You may draw even when a card plays. **Is the Queen a better start?**")
    return _("Now clear what you can.")


_COACHING = {Skill.RUN: _about_runs, Skill.UNCOVER: _about_uncovering, Skill.PASS: _about_passing}


def exercise(index: int, line: Line, style: Style, emoji: EmojiSet) -> Message:
    """An exercise after the moves in `line`."""
    chosen = EXERCISES[index]
    position = chosen.start.replay(line)
    sight = see(position, Mode.FACE_UP)
    table = Table(sight=sight, height=chosen.height)
    stuck = position.over and not position.won
    lines = [
        STYLES[style].table(table, emoji),
        captions.figures(sight),
        SPACER,
        _COACHING[chosen.skill](position),
    ]
    if index == 0 and not line:
        lines[-1] = "\n".join([_("**The goal is to clear the pyramid.**"), lines[-1]])
    if STYLES[style].is_read_aloud:
        lines.reverse()
    rows = move_buttons(
        table, style, emoji, lambda move: LESSON(index, packed(f"{line}{move}"), move)
    )
    button_style = ButtonStyle.primary if position.won else ButtonStyle.secondary
    rows.append(
        [Button(_("Next"), LESSON(index + 1, packed(""), _FIRST_EXTRA_BUTTON), style=button_style)]
    )
    if stuck:
        again = LESSON(index, packed(""), _FIRST_EXTRA_BUTTON)
        rows[-1].insert(0, Button(_("Try again"), again, style=ButtonStyle.primary))
    title = _("Lesson {number} of {count}", number=index + 1, count=len(EXERCISES))
    page = embed(title, lines, GREEN if position.won else BLURPLE)
    return Message(embed=page, rows=rows, picture=STYLES[style].picture(table))


def last_page() -> Message:
    lines = [
        _("**Auto-draw** draws for you when nothing plays. You switch it in settings."),
        _("**The daily** is one deal for everyone, and you get one try."),
        _("**Puzzles** are endings like these, at your level."),
    ]
    practise = Button(_("Practise"), EASY_GAME(), style=ButtonStyle.primary)
    return Message(
        embed=embed(_("You are ready"), lines, GREEN), rows=[[practise, puzzle_button()]]
    )


def contact_line(contact: str | None) -> str:
    if contact:
        return _("Contact: {contact}", contact=contact)
    return _("Contact: whoever hosts this bot.")


def help_page(contact: str | None) -> Message:
    lines = [
        _(
            "**Clear the pyramid.** Play an uncovered card one higher or lower than the pile, or "
            "draw. The stock goes by once. Kings join Aces only if the board says so."
        ),
        _(
            "**Score** 10, 20, 30, 40, then 50 a card until you draw. A win adds 1000, "
            "and 50 for each card left in the stock."
        ),
        _("**Hint**, **Undo** or a deal that you have had before makes a game **assisted**."),
        _("**Second chance** takes you back to the move that lost, and **Review** says why."),
        _(
            "**Privacy.** We store your id, name, servers and games, and never read messages. "
            "Export or delete it all in settings."
        ),
        contact_line(contact),
    ]
    learn = replace(learn_button(), style=ButtonStyle.primary)
    return Message(embed=embed(_("How to play"), lines), rows=[[learn]])


def install(services: Services) -> None:
    services.get(BoardScreens).add_button(ButtonSlot.LESSON, services.kinds, offer_lesson)


FEATURE = Feature(install=install)
