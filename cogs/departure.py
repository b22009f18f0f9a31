"""Discord's word that the bot was removed from a server, and any sign that it is wanted again."""

import asyncio
from functools import partial

import discord

from bot.features.departure.service import Departures
from bot.game.wiring import Parts
from bot.platform.discord.chores import Chore
from cogs.base import Cog


class DepartureCog(Cog):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._departures = parts[Departures]
        self._returning: set[int] = set()
        parts.bot.on_sign_of_life.append(self._alive)

    async def _note_return(self, server: int) -> None:
        await self._departures.returned(server)
        self._returning.discard(server)

    def _alive(self, server: int) -> None:
        if self._departures.may_be_away(server) and server not in self._returning:
            self._returning.add(server)
            bot = self.parts.bot
            noting = Chore("note a server's return", 60, partial(self._note_return, server))
            bot.keep_until_done(asyncio.create_task(bot.chores.see_through(noting)))

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """discord.py tells of an outage by another event."""
        noting = Chore("note a server's removal", 60, partial(self._departures.removed, guild.id))
        await self.parts.bot.chores.see_through(noting)

    @Cog.listener("on_guild_available")
    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._alive(guild.id)
