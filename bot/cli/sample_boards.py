"""Real boards for the self-test to post, from a game in a scratch database."""

from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import discord

from bot.cli.assembly import assembled
from bot.config.model import Config
from bot.engine.rules import DRAW
from bot.features.practice.model import DealOptions
from bot.features.practice.service.practice import Practice
from bot.game.model import Board, Player, Style
from bot.game.service.dealer import Dealer
from bot.game.service.play import Play
from bot.game.views.board import BoardScreens
from bot.game.views.emoji import EmojiSet
from bot.game.views.styles import STYLES
from bot.game.views.viewer import Viewer
from bot.platform.discord.messages import Button, Message, without_embed
from bot.platform.discord.pictures import with_picture_drawn

_PLAYER = Player(id=1, name="Self-test")


@dataclass(frozen=True, kw_only=True)
class Sample:
    """A board in one style, before and after a move."""

    style: Style
    dealt: Message
    moved: Message


async def _draw(screens: BoardScreens, board: Board, style: Style) -> Message:
    viewer = Viewer(player=_PLAYER, alone=False)
    message = screens.current(viewer, replace(board, style=style))
    # The running bot does not know this game, so nobody should press it.
    rows = [
        [replace(button, enabled=False) for button in row if isinstance(button, Button)]
        for row in message.rows
    ]
    message = await with_picture_drawn(replace(message, rows=rows))
    return message if STYLES[style].has_embed else without_embed(message)


async def samples(emoji: EmojiSet) -> list[Sample]:
    with TemporaryDirectory() as folder:
        config = Config(database=str(Path(folder) / "selftest.db"))
        async with assembled(config, discord.utils.utcnow) as services:
            services.get(EmojiSet).markup = emoji.markup
            screens = services.get(BoardScreens)
            game = await services.get(Practice).deal(_PLAYER, DealOptions())
            dealt = await services.get(Dealer).start(_PLAYER, game)
            moved = await services.get(Play).move(_PLAYER, dealt.game, dealt.revision, DRAW)
            return [
                Sample(
                    style=style,
                    dealt=await _draw(screens, dealt, style),
                    moved=await _draw(screens, moved, style),
                )
                for style in Style
            ]
