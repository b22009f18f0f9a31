"""The base of every cog. A handler parses, calls its service, renders and replies."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import discord
from discord.ext import commands

from bot.game.model import Board, Player
from bot.game.refusals import NotYours, Stale
from bot.game.views.board import BoardScreens, Viewer
from bot.game.wiring import Parts
from bot.platform.discord import replies
from bot.platform.discord.client import Handler
from bot.platform.discord.custom_ids import Action
from bot.text import names

H = TypeVar("H", bound=Handler)


def player_of(interaction: discord.Interaction) -> Player:
    user = interaction.user
    return Player(user.id, names.clean(user.display_name), interaction.guild_id)


def viewer_of(interaction: discord.Interaction) -> Viewer:
    return Viewer(player_of(interaction), interaction.context.dm_channel)


def on_press(action: Action) -> Callable[[H], H]:
    """Mark a method as a handler. It gets the interaction, then the custom id's numbers."""

    def mark(handler: H) -> H:
        handler.__dict__["action"] = action
        return handler

    return mark


class Cog(commands.Cog):
    def __init__(self, parts: Parts) -> None:
        self.parts, self.screens = parts, parts[BoardScreens]
        for name, member in vars(type(self)).items():
            if isinstance(action := getattr(member, "action", None), Action):
                parts.bot.route(action, partial(self._press, getattr(self, name)))

    async def _press(
        self, handler: Handler, interaction: discord.Interaction, *numbers: int
    ) -> None:
        try:
            await handler(interaction, *numbers)
        except Stale as stale:
            await self.update_board(interaction, stale.board)
        except NotYours as refusal:
            await replies.send(interaction, self.screens.not_yours(refusal))

    async def send_board(self, interaction: discord.Interaction, board: Board) -> None:
        message = await self.screens.current(viewer_of(interaction), board)
        await replies.send(interaction, message, private=board.private)

    async def update_board(self, interaction: discord.Interaction, board: Board) -> None:
        await replies.replace(
            interaction, await self.screens.current(viewer_of(interaction), board)
        )
