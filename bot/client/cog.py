"""The base of every cog. A handler parses, makes one service call, renders and replies."""

import inspect
from collections.abc import Callable
from typing import TypeVar

import discord
from discord.ext import commands

from bot.client.bot import EscalatorBot, Handler
from bot.service.values import Board
from bot.ui import replies
from bot.ui.custom_ids import Action

H = TypeVar("H", bound=Handler)


def on_press(*actions: Action) -> Callable[[H], H]:
    """Mark a method as a handler. It gets the interaction, then the custom id's numbers."""

    def mark(handler: H) -> H:
        handler.__dict__["actions"] = actions
        return handler

    return mark


class Cog(commands.Cog):
    def __init__(self, bot: EscalatorBot) -> None:
        self.bot, self.services = bot, bot.services
        for name, member in vars(type(self)).items():
            for action in getattr(member, "actions", ()):
                handler = getattr(self, name)
                bot.presses[action] = handler, len(inspect.signature(handler).parameters) - 1

    async def send_board(self, interaction: discord.Interaction, board: Board) -> None:
        await replies.send(interaction, self.bot.render(interaction, board), private=board.private)

    async def update_board(self, interaction: discord.Interaction, board: Board) -> None:
        await replies.replace(interaction, self.bot.render(interaction, board))
