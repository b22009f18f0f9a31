"""/escalator-admin."""

import asyncio
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, Choice, Range, Transform

from bot.features.admin import buttons
from bot.features.admin.model import Changes, NotAnAdmin, Overview
from bot.features.admin.service import Admin
from bot.features.admin.views import players, settings
from bot.features.champion.model import Objection, RoleRefused
from bot.features.champion.views.roles import objection_to
from bot.features.standings.service.leaderboards import Leaderboards
from bot.features.standings.service.records import Records
from bot.game.model import Player
from bot.game.service.language_choices import LanguageChoices
from bot.platform.discord.chores import Chore
from bot.platform.discord.registration import RECAP_PERMISSIONS
from bot.text import names
from bot.text.language import N_
from bot.text.typed_languages import AUTOMATIC, on_offer, read_language
from bot.text.typed_zones import matching_zones, zone_label
from cogs.base import Cog, Typed, on_press, player_of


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


def _server_run_by(interaction: discord.Interaction) -> int:
    # A server can open the command to anyone, so Discord's own check is not enough.
    allowed = interaction.permissions.manage_guild or interaction.permissions.administrator
    if interaction.guild_id is None or not allowed:
        raise NotAnAdmin
    return interaction.guild_id


class AdminCog(Cog):
    @app_commands.command(
        name="escalator-admin", description=N_("This server's Escalator settings")
    )
    @app_commands.describe(
        timezone=N_("Where this server's day starts and ends, such as Delhi, CET or UTC+2"),
        recap_channel=N_("Post yesterday's results here, once a day"),
        recap_hour=N_("The hour to post the recap, 0 to 23 (9 by default)"),
        recap_off=N_("Stop posting the recap"),
        private_boards=N_("Make practice boards private unless a player asks otherwise"),
        hide=N_("Hide a player from this server's standings"),
        restore=N_("Show a hidden player again"),
        champion_role=N_("Give this role to each week's winners"),
        champion_off=N_("Stop giving the champion's role"),
        panel=N_("Post a lasting message here, with buttons for the daily and the standings"),
        inspect=N_("Show a member's latest tries"),
        export=N_("Get the standings as a CSV file"),
        language=N_("The language of posts for the whole server"),
    )
    @app_commands.choices(
        language=[
            Choice(name=N_("The server's own"), value=AUTOMATIC),
            *(Choice(name=name, value=code) for code, name in on_offer().items()),
        ]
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
        champion_role: discord.Role | None = None,
        champion_off: bool | None = None,
        panel: Transform[AppCommandChannel, TextChannelOption] | None = None,
        inspect: discord.User | None = None,
        export: bool | None = None,
        language: str | None = None,
    ) -> None:
        server = _server_run_by(interaction)
        if champion_role:
            self._vet(interaction, champion_role)
        changes = Changes(
            zone=timezone,
            recap_channel=recap_channel.id if recap_channel else None,
            recap_hour=recap_hour,
            recap_off=recap_off,
            private_boards=private_boards,
            hide=_player(hide),
            restore=_player(restore),
            champion_role=champion_role.id if champion_role else None,
            champion_off=champion_off,
            panel=panel.id if panel else None,
            language=None if language is None else read_language(language).removeprefix(AUTOMATIC),
        )
        locale = interaction.guild_locale.value if interaction.guild_locale else None
        overview = await self.parts[Admin].change(server, changes, interaction.user.id, locale)
        message = settings.settings(overview, changes, self._access(overview))
        if member := _player(inspect):
            tries = await self.parts[Records].inspect(server, member.id)
            if changes != Changes():
                await self.send(interaction, message)
            message = players.inspection(member.name, tries)
        if export:
            rows = self.parts[Leaderboards].everyone(player_of(interaction), players.MOST_EXPORTED)
            message = message._replace(upload=await players.standings_file(rows))
        await self.send(interaction, message)

    @Cog.listener()
    async def on_guild_update(self, before: discord.Guild, after: discord.Guild) -> None:
        if before.preferred_locale != after.preferred_locale:
            note = partial(
                self.parts[LanguageChoices].note_locale, after.id, after.preferred_locale.value
            )
            await self.parts.bot.chores.see_through(Chore("note a server's language", 60, note))

    def _vet(self, interaction: discord.Interaction, role: discord.Role) -> None:
        bot, admin = self.parts.bot, interaction.user
        guild, objection = bot.get_guild(role.guild.id), Objection.NO_BOT
        if guild and guild.me and isinstance(admin, discord.Member):
            bots, admins = ([held.id for held in member.roles] for member in (guild.me, admin))
            if not (found := objection_to(role, bots, admin.id, admins)):
                return
            objection = found
        raise RoleRefused(objection, bot.application_id)

    def _access(self, overview: Overview) -> settings.Access:
        return settings.Access(
            self.parts.bot.application_id,
            self.parts.bot.get_guild(overview.server.id) is not None,
            self._may_post(overview.recap.channel),
            self._may_post(overview.panel.channel if overview.panel else None),
        )

    @on_press(buttons.LIST_HIDDEN)
    async def list_hidden(self, interaction: discord.Interaction) -> None:
        hidden = await self.parts[Admin].hidden(_server_run_by(interaction))
        await self.send(interaction, players.hidden_list(hidden, 0))

    @on_press(buttons.HIDDEN_PAGE)
    async def turn(self, interaction: discord.Interaction, page: int, _: int) -> None:
        hidden = await self.parts[Admin].hidden(_server_run_by(interaction))
        await self.replace(interaction, players.hidden_list(hidden, page))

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
        zones = await asyncio.to_thread(matching_zones, typed)
        return [Choice(name=label, value=label) for label in map(zone_label, zones[:25])]
