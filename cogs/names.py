"""Keeping each listed player's name as it is on their server."""

import asyncio
from contextlib import suppress

import discord
from cachetools import LRUCache

from bot.errors import DatabaseUnavailable
from bot.game.model import Player
from bot.game.wiring import Services
from cogs.base import Cog, player_of

_REMEMBERED = 20_000


class NamesCog(Cog):
    """Notices a new name at a player's next command or press, whatever that is."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        # This spares all but a player's first press a query.
        self._seen = LRUCache[tuple[int | None, int], str](_REMEMBERED)
        self.bot.server_activity_listeners.append(self._on_activity)

    def _on_activity(self, interaction: discord.Interaction) -> None:
        user = interaction.user
        if self._seen.get((interaction.guild_id, user.id)) != user.display_name:
            self._seen[interaction.guild_id, user.id] = user.display_name
            self.bot.keep_until_done(asyncio.create_task(self._note(player_of(interaction))))

    async def _note(self, player: Player) -> None:
        with suppress(DatabaseUnavailable):  # their next daily does it too
            await self._members.note_name(player)
