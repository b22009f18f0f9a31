"""The buttons and the post that lead to a puzzle."""

from collections.abc import Awaitable, Callable

from discord import ButtonStyle

from bot.engine.pyramid import CARDS_LEFT
from bot.features.daily.views import daily_if_unplayed
from bot.features.puzzle import buttons
from bot.features.puzzle.model import Attempt
from bot.features.puzzle.views.wording import puzzle_title
from bot.game.model import Board, Player
from bot.game.views.viewer import Viewer
from bot.platform.discord.messages import GREEN, Button, Message, embed
from bot.text.language import _, ngettext
from bot.text.names import escape


def puzzle_button() -> Button:
    return Button(_("Puzzle"), buttons.PUZZLE())


async def after_the_daily(
    is_unplayed: Callable[[Player], Awaitable[bool]], viewer: Viewer, board: Board
) -> Button:
    """Where a ranked try leads: to a puzzle, unless a newer daily has begun meanwhile."""
    return await daily_if_unplayed(is_unplayed, viewer, board) or puzzle_button()


def shared(attempt: Attempt, name: str) -> Message:
    line = ngettext(
        "**{name}** solved this ending of {count} card. Can you?",
        "**{name}** solved this ending of {count} cards. Can you?",
        CARDS_LEFT[attempt.start().shape],
        name=escape(name),
    )
    button = Button(_("Try it"), buttons.NUMBERED(attempt.puzzle), style=ButtonStyle.primary)
    return Message(embed=embed(puzzle_title(attempt.puzzle), [line], GREEN), rows=[[button]])
