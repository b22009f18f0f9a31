"""A server that adds the bot, sets it up, or removes it."""

import asyncio
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.errors import DatabaseUnavailable
from bot.features.server import welcome
from bot.features.server.admin import views as admin_views
from bot.features.server.admin.delivery import managed_server
from bot.features.server.admin.model import SettingChanges
from bot.features.server.admin.service import Admin
from bot.features.server.daily_post.model import POSTS
from bot.features.server.departure import Departures
from bot.game.wiring import Services
from bot.platform import admission
from bot.platform.discord import replies, rights
from bot.platform.discord.custom_ids import UnknownButton
from bot.platform.discord.error_handler import DISCORD_ERRORS
from bot.platform.discord.gateway import Login
from bot.platform.discord.messages import Message
from bot.text.likely_zones import zone_numbered
from cogs.base import Cog, on_press

POSTING_SECONDS = 1.5  # for which Post here waits to say what came of it


class WelcomeCog(Cog):
    """Takes a server from adding the bot to its first daily post."""

    _welcomes: welcome.Welcomes
    _admin: Admin

    @Cog.listener()
    async def on_membership(self, server: int, joined_at: datetime) -> None:
        guild = self.bot.get_guild(server)
        if not (self._welcomes.is_newly_added(joined_at) and guild and guild.me):
            return
        channel = guild.system_channel
        if channel and channel.permissions_for(guild.me) >= rights.POSTING:
            welcoming = partial(self._welcomes.welcome, server, channel.id)
            await self.bot.dispatcher.run_until_done("welcome a new server", 20, welcoming)

    @Cog.listener()
    async def on_app_command_completion(
        self, interaction: discord.Interaction, command: app_commands.Command[Any, Any, Any]
    ) -> None:
        server = interaction.guild_id
        if not (server and rights.manages_server(interaction)) or command.name == "escalator-admin":
            return
        with suppress(DatabaseUnavailable, *DISCORD_ERRORS):  # their own answer has been sent
            if await self._welcomes.should_offer_set_up(server):
                has_bot = self.bot.get_guild(server) is not None
                await self.send(
                    interaction, welcome.offer(self.bot.application_id, has_bot=has_bot)
                )

    def _why_not_here(self, interaction: discord.Interaction) -> Message | None:
        """What stops the bot from posting in this channel, if anything does."""
        if self.bot.get_guild(managed_server(interaction)) is None:
            return Message(admin_views.bot_is_missing(self.bot.application_id))
        if not rights.may_post(interaction, interaction.channel_id or 0):
            return Message(admin_views.may_not_post())
        return None

    @on_press(admin_views.SET_UP)
    async def offer_post(self, interaction: discord.Interaction) -> None:
        await self.send(interaction, self._why_not_here(interaction) or admin_views.asking_where())

    async def _post(self, interaction: discord.Interaction, zone: str | None = None) -> None:
        if refusal := self._why_not_here(interaction):
            await self.send(interaction, refusal)
            return
        changes = SettingChanges(zone=zone, recap_channel=interaction.channel_id, post_now=True)
        locale = interaction.guild_locale.value if interaction.guild_locale else None
        server = managed_server(interaction)
        before = await self._admin.settings(server)
        await self._admin.change(server, changes, locale=locale)
        admission.release_slot()
        await self.bot.outbox_sender.wait_until_tried(POSTS, server, POSTING_SECONDS)
        after = await self._admin.settings(server)
        await self.edit(interaction, admin_views.done(after, before.todays_post))

    @on_press(admin_views.POST_HERE)
    async def post_here(self, interaction: discord.Interaction) -> None:
        """The zone decides which date is posted, so it is asked for first."""
        overview = await self._admin.settings(managed_server(interaction))
        if overview.has_chosen_zone or self._why_not_here(interaction):
            await self._post(interaction)
        else:
            question = admin_views.asking_zone(overview.local_time, interaction.locale.value)
            await self.edit(interaction, question)

    @on_press(admin_views.POST_IN_ZONE)
    async def post_in_zone(self, interaction: discord.Interaction, number: int) -> None:
        managed_server(interaction)
        if (zone := zone_numbered(number)) is None:
            raise UnknownButton
        await self._post(interaction, zone)

    @on_press(admin_views.ASK_FIRST_ZONE)
    async def ask_zone(self, interaction: discord.Interaction) -> None:
        managed_server(interaction)
        await replies.ask(interaction, admin_views.zone_form(admin_views.POST_IN_TYPED_ZONE))

    @on_press(admin_views.POST_IN_TYPED_ZONE)
    async def post_in_typed_zone(self, interaction: discord.Interaction) -> None:
        managed_server(interaction)
        await self._post(interaction, replies.submitted_text(interaction))

    @on_press(admin_views.SKIP_ZONE)
    async def skip_zone(self, interaction: discord.Interaction) -> None:
        await self._post(interaction)


class DepartureCog(Cog):
    """Listens for a server's removal of the bot, and for any later activity there."""

    _departures: Departures

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._returning: set[int] = set()
        self.bot.server_activity_listeners.append(
            lambda interaction: self._on_activity(interaction.guild_id or 0)
        )

    async def _note_return(self, server: int) -> None:
        await self._departures.returned(server)
        self._returning.discard(server)

    def _on_activity(self, server: int) -> None:
        if self._departures.may_have_departed(server) and server not in self._returning:
            self._returning.add(server)
            noting = self.bot.dispatcher.run_until_done(
                "note a server's return", 60, partial(self._note_return, server)
            )
            self.bot.keep_until_done(asyncio.create_task(noting))

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """This is a real removal: discord.py reports an outage as another event."""
        await self.bot.dispatcher.run_until_done(
            "note a server's removal", 60, partial(self._departures.removed, guild.id)
        )

    @Cog.listener()
    async def on_login(self, login: Login) -> None:
        comparing = partial(self._departures.logged_in, login.servers, login.covers)
        await self.bot.dispatcher.run_until_done("note which servers have the bot", 60, comparing)

    @Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._on_activity(guild.id)

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._on_activity(guild.id)
        await self.bot.dispatcher.run_until_done(
            "note a new server", 60, partial(self._departures.joined, [guild.id])
        )
