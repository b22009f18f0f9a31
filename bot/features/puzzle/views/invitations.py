"""The ways in to a puzzle."""

from discord import ButtonStyle

from bot.engine.pyramid import CARDS_LEFT
from bot.features.daily.model import TRIES
from bot.features.puzzle import buttons
from bot.features.puzzle.model import Attempt
from bot.features.puzzle.views.wording import puzzle_title
from bot.game.model import Board
from bot.game.views.board import Viewer
from bot.platform.discord.messages import GREEN, Button, Message, embed
from bot.text.language import _, ngettext
from bot.text.names import escape


def puzzle_button() -> Button:
    return Button(_("Puzzle"), buttons.PUZZLE())


async def after_the_daily(viewer: Viewer, board: Board) -> Button | None:
    return puzzle_button() if TRIES in board.kind.counts_for else None


def shared(attempt: Attempt, name: str) -> Message:
    line = ngettext(
        "**{name}** solved this ending of {count} card. Can you?",
        "**{name}** solved this ending of {count} cards. Can you?",
        CARDS_LEFT[attempt.start().shape],
        name=escape(name),
    )
    button = Button(_("Try it"), buttons.NUMBERED(attempt.puzzle), ButtonStyle.primary)
    return Message(embed=embed(puzzle_title(attempt.puzzle), [line], GREEN), rows=[[button]])
