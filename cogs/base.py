"""The base of every cog. A handler parses, calls its service, renders and replies."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial, wraps
from inspect import get_annotations
from typing import Any, TypeAlias, TypeVar, cast

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.engine.rules import Mode
from bot.errors import DatabaseUnavailable
from bot.features.coach.model import FullReview, ReviewLine
from bot.features.coach.service import Coach
from bot.features.coach.views import question, review
from bot.features.coach.views.question import Answer
from bot.game.delivery.board_extras import BoardExtras
from bot.game.delivery.server_languages import ServerLanguages
from bot.game.model import Board, Player, Style
from bot.game.refusals import CountAtStake, NotYours, Stale
from bot.game.service.boards import Boards
from bot.game.service.help import Help
from bot.game.service.members import Members
from bot.game.store import players
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import NO_EXTRAS, NO_NOTE, BoardNote
from bot.game.views.styles import STYLES, Viewer
from bot.game.views.terms import DIFFICULTIES
from bot.game.wiring import Services
from bot.platform.discord import replies
from bot.platform.discord.custom_ids import Action, Handler, UnknownButton, for_server
from bot.platform.discord.double_taps import avoid_double_tap
from bot.platform.discord.error_codes import is_refused_upload
from bot.platform.discord.messages import Message, without_embed
from bot.platform.discord.pictures import with_picture_drawn
from bot.platform.discord.replies import is_menu_choice
from bot.text import LONGEST_TYPED, names
from bot.text.language import N_, Language, set_language

H = TypeVar("H", bound=Handler)
V = TypeVar("V", bound=int | str)
# Every text option has this type, so that Discord refuses more before we see it.
Typed: TypeAlias = app_commands.Range[str, None, LONGEST_TYPED]
# A message, or for one that may have a picture, a function that draws it for a viewer.
Screen: TypeAlias = Message | Callable[[Viewer], Message]


def player_of(interaction: discord.Interaction) -> Player:
    """Who is asking, and on which server. That may be one that a DM is acting for."""
    if "player" not in interaction.extras:
        name = names.clean(interaction.user.display_name)
        player = Player(id=interaction.user.id, name=name, server=interaction.guild_id)
        interaction.extras["player"] = player
    return cast(Player, interaction.extras["player"])


def viewer_of(interaction: discord.Interaction) -> Viewer:
    return Viewer(
        player=player_of(interaction),
        alone=interaction.context.dm_channel,
    )


def chosen(interaction: discord.Interaction, among: Iterable[V]) -> V:
    """The value that was picked from a menu, which must be one of `among`."""
    picked = dict(interaction.data or {}).get("values")
    for value in among:
        if picked == [str(value)]:
            return value
    raise UnknownButton


def picked_id(interaction: discord.Interaction) -> int:
    """The id of the game, channel, role or user that was picked from a menu."""
    data: dict[str, Any] = dict(interaction.data or {})
    match data.get("values"):
        case [str(value)] if value.isdecimal() and len(value) < 20 and int(value) < 2**63:
            return int(value)
    raise UnknownButton


def picked_member(interaction: discord.Interaction) -> Player:
    picked = picked_id(interaction)
    data: dict[str, Any] = dict(interaction.data or {})
    resolved = data.get("resolved", {})
    user = resolved.get("users", {}).get(str(picked), {})
    nickname = resolved.get("members", {}).get(str(picked), {}).get("nick")
    name = nickname or user.get("global_name") or user.get("username", "")
    return Player(id=picked, name=names.clean(name))


def on_press(action: Action) -> Callable[[H], H]:
    """Mark a method as an action's handler. It gets the interaction, then the id's numbers."""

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


def _is_on_board(action: Action, numbers: Sequence[int], board: Board) -> bool:
    """Whether a button belongs to that board's own message, and so may redraw it."""
    named = dict(zip(action.numbers, numbers, strict=True))
    return named.get("game") == board.game and ("revision" in named or not action.private_reply)


def _acting_for(server: int, message: Message) -> Message:
    rows = [
        [replace(control, custom_id=for_server(control.custom_id, server)) for control in row]
        for row in message.rows
    ]
    return replace(message, rows=rows)


class Cog(commands.Cog):
    """Routes presses to the methods marked `on_press`, and sends their answers.

    A subclass names the services that it needs in annotations, and is given them by type.
    """

    boards: Boards
    screens: BoardScreens
    coach: Coach
    help_with_deal: Help
    _extras: BoardExtras
    _members: Members
    _server_languages: ServerLanguages

    def __init__(self, services: Services) -> None:
        self.bot = services.bot
        self.db = services.db
        for name, wanted in (get_annotations(Cog) | get_annotations(type(self))).items():
            setattr(self, name, services.get(wanted))
        for name, member in vars(type(self)).items():
            if isinstance(action := getattr(member, "action", None), Action):
                self.bot.router.add(action, self._wrapped(action, getattr(self, name)))

    async def act_for(self, interaction: discord.Interaction, server: int | None) -> None:
        """In a DM, answer as on a server that lists the player. The answer's buttons do so too."""
        if server and interaction.guild_id is None:
            member = await self._members.as_member_of(server, player_of(interaction))
            interaction.extras["player"] = member

    def _wrapped(self, action: Action, handler: Handler) -> Handler:
        """Wrap a handler, so that the refusals that need more than words are answered."""

        @wraps(handler)
        async def press(interaction: discord.Interaction, *numbers: int) -> None:
            if server := interaction.extras.get("for server"):
                await self.act_for(interaction, server)
            try:
                await handler(interaction, *numbers)
            except CountAtStake as at_stake:
                await self.ask_before_help(interaction, at_stake)
            except Stale as stale:
                if _is_on_board(action, numbers, stale.board):
                    await self.update_board(interaction, stale.board)
                else:
                    await self.send_board(interaction, replace(stale.board, private=True))
            except NotYours as refusal:
                await self.bot.languages.look_up(interaction)
                await self.send(interaction, self.screens.not_yours(refusal))

        return press

    async def ask_before_help(
        self, interaction: discord.Interaction, at_stake: CountAtStake, answer: Answer | None = None
    ) -> None:
        """Reply with the coach's question, in place of help that would cost a count of rescues."""
        await self.bot.languages.look_up(interaction)
        asked = await self.coach.question(at_stake.lost)
        screen = partial(
            question.render,
            self.screens,
            question=asked,
            answer=answer or question.usual_answer(at_stake),
            on_loss=(await self._extras.review(player_of(interaction), asked.board)).lines,
        )
        await self.send(interaction, screen, asked.board.style)

    async def public_language(self, interaction: discord.Interaction) -> Language:
        """The language for a post that the whole channel will read."""
        return await self._server_languages.where(interaction)

    async def use_language_of(self, interaction: discord.Interaction, board: Board) -> None:
        """Set the language to the board's player's, or on a shared board to the server's."""
        if board.kind.shared:
            set_language(await self.public_language(interaction))
        else:
            self.bot.languages.set_chosen(interaction, board.language)

    async def adapt_to_player(
        self, interaction: discord.Interaction, message: Message, style: Style | None
    ) -> Message:
        """Draw any picture, drop a Plain player's embed, and keep a double tap harmless."""
        if style is None and message.embed is not None:
            with suppress(DatabaseUnavailable):  # help must work without the database
                style = (await players.preferences(self.db, interaction.user.id)).style
        if interaction.guild_id is None and (server := player_of(interaction).server):
            message = _acting_for(server, message)
        message = self.avoid_double_tap(interaction, message)
        if message.picture:
            message = await with_picture_drawn(message)
        return without_embed(message) if style and not STYLES[style].has_embed else message

    def avoid_double_tap(self, interaction: discord.Interaction, message: Message) -> Message:
        # A choice in a menu is made in a list of its own, so no row is under the finger.
        if not (interaction.message and interaction.custom_id) or is_menu_choice(interaction):
            return message
        # A card's row matters only where a short screen takes the place of a board.
        before = replies.last_rows(interaction.message, 3 if len(message.rows) == 3 else 2)
        return avoid_double_tap(message, before, interaction.custom_id, self.bot.router.is_guarded)

    async def answer_with(
        self,
        interaction: discord.Interaction,
        screen: Screen,
        style: Style | None,
        reply: Callable[[Message], Awaitable[object]],
    ) -> None:
        """Pass a screen to `reply`. If Discord refuses its picture, draw it again without."""

        async def show_to(viewer: Viewer) -> None:
            message = screen if isinstance(screen, Message) else screen(viewer)
            await reply(await self.adapt_to_player(interaction, message, style))

        viewer = viewer_of(interaction)
        try:
            await show_to(viewer)
        except discord.HTTPException as error:
            if isinstance(screen, Message) or not is_refused_upload(error):
                raise
            await show_to(replace(viewer, may_attach=False))

    async def send(
        self,
        interaction: discord.Interaction,
        screen: Screen,
        style: Style | None = None,
        *,
        private: bool = True,
    ) -> None:
        """Answer with a new message for this player."""
        await self.answer_with(
            interaction, screen, style, partial(replies.send, interaction, private=private)
        )

    async def edit(
        self, interaction: discord.Interaction, screen: Screen, style: Style | None = None
    ) -> None:
        """Answer by changing the message whose button was pressed."""
        await self.answer_with(interaction, screen, style, partial(replies.edit, interaction))

    async def board_screen(
        self, interaction: discord.Interaction, board: Board, note: BoardNote = NO_NOTE
    ) -> Screen:
        """A board, with what features add to it."""
        extras = await self._extras.of(player_of(interaction), board)
        if extras is not NO_EXTRAS:
            note = replace(note, extras=extras)
        return partial(self.screens.current, board=board, note=note)

    async def show_review(
        self,
        interaction: discord.Interaction,
        found: FullReview,
        steps: Mapping[ReviewLine, int] | None = None,
        *,
        in_place: bool = False,
    ) -> None:
        """Answer with a review and what features add to it, in a new message or `in_place`."""
        extras = await self._extras.review(player_of(interaction), found.board)
        screen = partial(review.render, self.screens, found=found, steps=steps, extras=extras)
        await (self.edit if in_place else self.send)(interaction, screen, found.board.style)

    async def send_board(
        self, interaction: discord.Interaction, board: Board, note: BoardNote = NO_NOTE
    ) -> None:
        """Answer with a board in a new message."""
        screen = await self.board_screen(interaction, board, note)
        await self.send(interaction, screen, board.style, private=board.private)

    async def update_board(
        self, interaction: discord.Interaction, board: Board, note: BoardNote = NO_NOTE
    ) -> None:
        """Answer with a board in place of the message that was pressed."""
        await self.use_language_of(interaction, board)
        await self.edit(interaction, await self.board_screen(interaction, board, note), board.style)

    async def answer_with_board(
        self,
        interaction: discord.Interaction,
        board: Board,
        note: BoardNote = NO_NOTE,
        *,
        question: Iterable[Action],
    ) -> None:
        """Put a private board in place of the question with those buttons, or else send it."""
        asked = replies.actions_on(interaction.message) == {action.name for action in question}
        if asked and board.private:
            await self.update_board(interaction, board, note)
        else:
            await self.send_board(interaction, board, note)
