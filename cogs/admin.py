"""/escalator-admin."""

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, Choice, Range, Transform

from bot.features.admin import views
from bot.features.admin.model import Changes, NotAnAdmin
from bot.features.admin.service import Admin
from bot.game.model import Player
from bot.platform.discord.registration import RECAP_PERMISSIONS, invite_link
from bot.text import names
from bot.text.language import N_
from bot.text.typed_zones import matching_zones
from cogs.base import Cog, Typed


class TextChannelOption(app_commands.Transformer):
    """Unlike `discord.TextChannel`, works before the server has reached the cache."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        # A forum's post is a public thread.
        kinds = ("text", "news", "public_thread", "private_thread", "news_thread")
        return [discord.ChannelType[kind] for kind in kinds]

    async def transform(
        self, _: discord.Interaction, value: AppCommandChannel
    ) -> AppCommandChannel:
        return value


def _player(user: discord.User | None) -> Player | None:
    return Player(user.id, names.clean(user.display_name)) if user else None


class AdminCog(Cog):
    @app_commands.command(
        name="escalator-admin", description=N_("This server's Escalator settings")
    )
    @app_commands.describe(
        timezone=N_("Where this server's day starts and ends, such as Europe/London"),
        recap_channel=N_("Post yesterday's results here, once a day"),
        recap_hour=N_("The hour to post the recap, 0 to 23 (9 by default)"),
        recap_off=N_("Stop posting the recap"),
        private_boards=N_("Make practice boards private unless a player asks otherwise"),
        hide=N_("Hide a player from this server's standings"),
        restore=N_("Show a hidden player again"),
    )
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    async def admin(
        self,
        interaction: discord.Interaction,
        timezone: Typed | None = None,
        recap_channel: Transform[AppCommandChannel, TextChannelOption] | None = None,
        recap_hour: Range[int, 0, 23] | None = None,
        recap_off: bool | None = None,
        private_boards: bool | None = None,
        hide: discord.User | None = None,
        restore: discord.User | None = None,
    ) -> None:
        # A server can open the command to anyone, so Discord's own check is not enough.
        allowed = interaction.permissions.manage_guild or interaction.permissions.administrator
        if interaction.guild_id is None or not allowed:
            raise NotAnAdmin
        channel = recap_channel.id if recap_channel else None
        changes = Changes(
            timezone, channel, recap_hour, recap_off, private_boards, *map(_player, (hide, restore))
        )
        overview = await self.parts[Admin].change(interaction.guild_id, changes)
        bot, may_post = self.parts.bot, self._may_post(overview.recap.channel)
        invite = None if bot.get_guild(interaction.guild_id) else invite_link(bot.application_id)
        await self.send(interaction, views.settings(overview, changes, may_post, invite))

    def _may_post(self, channel_id: int | None) -> bool:
        """True also where the cache cannot say."""
        channel = self.parts.bot.get_channel(channel_id or 0)
        if isinstance(channel, discord.Thread) and channel.parent:
            allowed = channel.parent.permissions_for(channel.guild.me)
            return allowed.view_channel and allowed.send_messages_in_threads
        if isinstance(channel, discord.TextChannel):
            return channel.permissions_for(channel.guild.me) >= RECAP_PERMISSIONS
        return True

    @admin.autocomplete("timezone")
    async def suggest_zones(self, _: discord.Interaction, typed: str) -> list[Choice[str]]:
        return [Choice(name=zone, value=zone) for zone in matching_zones(typed)[:25]]
