"""Noticing that the bot was removed from a server, or is in use there again."""

import asyncio
from functools import partial

import discord

from bot.features.departure.service import Departures
from bot.game.wiring import Services
from bot.platform.discord.gateway import Login
from cogs.base import Cog


class DepartureCog(Cog):
    """Listens for a server's removal of the bot, and for any later activity there."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._departures = services.get(Departures)
        self._returning: set[int] = set()
        self.bot.server_activity_listeners.append(self._on_activity)

    async def _note_return(self, server: int) -> None:
        await self._departures.returned(server)
        self._returning.discard(server)

    def _on_activity(self, server: int) -> None:
        if self._departures.may_have_departed(server) and server not in self._returning:
            self._returning.add(server)
            noting = self.bot.scheduler.run_until_done(
                "note a server's return", 60, partial(self._note_return, server)
            )
            self.bot.keep_until_done(asyncio.create_task(noting))

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """This is a real removal: discord.py reports an outage as another event."""
        await self.bot.scheduler.run_until_done(
            "note a server's removal", 60, partial(self._departures.removed, guild.id)
        )

    @Cog.listener()
    async def on_login(self, login: Login) -> None:
        comparing = partial(self._departures.logged_in, login.servers, login.covers)
        await self.bot.scheduler.run_until_done("note which servers have the bot", 60, comparing)

    @Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._on_activity(guild.id)

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._on_activity(guild.id)
        await self.bot.scheduler.run_until_done(
            "note a new server", 60, partial(self._departures.joined, [guild.id])
        )
