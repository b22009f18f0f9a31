"""The buttons and the post that lead to a puzzle."""

from discord import ButtonStyle

from bot.engine.pyramid import CARDS_LEFT
from bot.features.puzzle.model import Attempt, Idea
from bot.features.puzzle.views import buttons
from bot.features.puzzle.views.wording import puzzle_title
from bot.game.model import Board
from bot.game.views.viewer import Viewer
from bot.platform.discord.messages import GREEN, Button, Message, embed
from bot.text.language import _, ngettext
from bot.text.names import escape


def puzzle_button() -> Button:
    return Button(_("Puzzle"), buttons.PUZZLE())


def practise_button(idea: Idea) -> Button:
    return Button(_("Practise"), buttons.PRACTISE(idea), style=ButtonStyle.primary)


def after_the_daily(viewer: Viewer, board: Board) -> Button:
    return puzzle_button()


def shared(attempt: Attempt, name: str) -> Message:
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
    button = Button(_("Try it"), buttons.NUMBERED(attempt.puzzle), style=ButtonStyle.primary)
    return Message(embed=embed(puzzle_title(attempt.puzzle), [line], GREEN), rows=[[button]])
