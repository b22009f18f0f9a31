"""The base of every cog. A handler parses, calls its service, renders and replies."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import TypeAlias, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.engine.rules import Mode
from bot.errors import DatabaseUnavailable
from bot.game.model import Board, Player, Style
from bot.game.refusals import NotYours, Stale
from bot.game.service.boards import Boards
from bot.game.views.board import NO_ASIDE, Aside, BoardScreens, Viewer
from bot.game.views.server_languages import ServerLanguages
from bot.game.views.terms import DIFFICULTIES
from bot.game.wiring import Parts
from bot.platform.discord import replies
from bot.platform.discord.client import Handler
from bot.platform.discord.custom_ids import Action, UnknownButton
from bot.platform.discord.messages import Message, without_embed
from bot.platform.discord.second_taps import out_of_the_way
from bot.text import LONGEST_TYPED, names
from bot.text.language import N_, Language, speak

H = TypeVar("H", bound=Handler)
V = TypeVar("V", bound=int | str)
# Every text option has this type, so that Discord refuses more before we see it.
Typed: TypeAlias = app_commands.Range[str, None, LONGEST_TYPED]


def player_of(interaction: discord.Interaction) -> Player:
    user = interaction.user
    return Player(user.id, names.clean(user.display_name), interaction.guild_id)


def viewer_of(interaction: discord.Interaction) -> Viewer:
    return Viewer(player_of(interaction), interaction.context.dm_channel)


def chosen(interaction: discord.Interaction, among: Iterable[V]) -> V:
    """What was picked from a menu."""
    picked = dict(interaction.data or {}).get("values")
    for value in among:
        if picked == [str(value)]:
            return value
    raise UnknownButton


def on_press(action: Action) -> Callable[[H], H]:
    """Mark a method as a handler. It gets the interaction, then the custom id's numbers."""

    def mark(handler: H) -> H:
        handler.__dict__["action"] = action
        return handler

    return mark


def with_rules(command: H) -> H:
    """Describes a command's `mode` and `difficulty`, and gives them their choices."""
    described = app_commands.describe(
        mode=N_("Every card showing (the default), or face down"),
        difficulty=N_("Easy, normal (the default) and hard can always be won"),
    )
    chosen_from = app_commands.choices(
        mode=[
            Choice(name=N_("escalator (face up)"), value=Mode.FACE_UP.value),
            Choice(name=N_("pyramid-golf (face down)"), value=Mode.FACE_DOWN.value),
        ],
        difficulty=[Choice(name=name, value=level.value) for level, name in DIFFICULTIES.items()],
    )
    return described(chosen_from(command))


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
            await self.parts.bot.languages.look_up(interaction)
            await self.send(interaction, self.screens.not_yours(refusal))

    async def public_language(self, interaction: discord.Interaction) -> Language:
        return await self.parts[ServerLanguages].where(interaction)

    async def speak_for(self, interaction: discord.Interaction, board: Board) -> None:
        """Its player's language, or on a shared board the server's."""
        if board.kind.shared:
            speak(await self.public_language(interaction))
        else:
            self.parts.bot.languages.adopt(interaction, board.language)

    async def fitted(
        self, interaction: discord.Interaction, message: Message, style: Style | None
    ) -> Message:
        """To this player's style, and to where their finger is."""
        if style is None and message.embed:
            with suppress(DatabaseUnavailable):  # help, for one, needs no database
                style = (await self.parts[Boards].preferences(interaction.user.id)).style
        message = self.clear_of_finger(interaction, message)
        return without_embed(message) if style is Style.PLAIN else message

    def clear_of_finger(self, interaction: discord.Interaction, message: Message) -> Message:
        if not (interaction.message and interaction.custom_id):
            return message
        before = replies.last_rows(interaction.message)
        return out_of_the_way(message, before, interaction.custom_id, self.parts.bot.is_weighty)

    async def send(
        self,
        interaction: discord.Interaction,
        message: Message,
        style: Style | None = None,
        *,
        private: bool = True,
    ) -> None:
        """Answer with a new message for this player."""
        message = await self.fitted(interaction, message, style)
        await replies.send(interaction, message, private=private)

    async def replace(
        self, interaction: discord.Interaction, message: Message, style: Style | None = None
    ) -> None:
        await replies.replace(interaction, await self.fitted(interaction, message, style))

    async def send_board(
        self, interaction: discord.Interaction, board: Board, aside: Aside = NO_ASIDE
    ) -> None:
        message = await self.screens.current(viewer_of(interaction), board, aside)
        await self.send(interaction, message, board.style, private=board.private)

    async def update_board(
        self, interaction: discord.Interaction, board: Board, aside: Aside = NO_ASIDE
    ) -> None:
        await self.speak_for(interaction, board)
        message = await self.screens.current(viewer_of(interaction), board, aside)
        await self.replace(interaction, message, board.style)
