"""/escalator-admin and its menu."""

import asyncio
from dataclasses import replace
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, Choice, Range, Transform

from bot.features.server.admin import player_views
from bot.features.server.admin import views as admin_views
from bot.features.server.admin.delivery import bot_access, check_role, managed_server
from bot.features.server.admin.model import ServerSettings, Setting, SettingChanges
from bot.features.server.admin.service import Admin, Inspections
from bot.features.standings.service import Leaderboards
from bot.game.model import Player
from bot.game.store import servers
from bot.platform.discord import replies, rights
from bot.platform.discord.custom_ids import UnknownButton
from bot.platform.discord.messages import Message, Upload
from bot.text import names
from bot.text.language import N_
from bot.text.typed_languages import AUTOMATIC, language_names, read_language
from bot.text.typed_zones import matching_zones, zone_label
from cogs.base import Cog, Typed, chosen, on_press, picked_id, picked_member, player_of


class TextChannelOption(app_commands.Transformer):
    """A channel option that, unlike `discord.TextChannel`, works before the server is cached."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return rights.POSTABLE

    async def transform(
        self, _: discord.Interaction, value: AppCommandChannel
    ) -> AppCommandChannel:
        return value


def _player(user: discord.User | None) -> Player | None:
    return Player(id=user.id, name=names.clean(user.display_name)) if user else None


def _picked_changes(interaction: discord.Interaction, setting: Setting) -> SettingChanges:
    match setting:
        case Setting.POST_CHANNEL:
            return SettingChanges(recap_channel=picked_id(interaction))
        case Setting.POST_HOUR:
            return SettingChanges(recap_hour=chosen(interaction, admin_views.HOURS))
        case Setting.PANEL:
            return SettingChanges(panel=picked_id(interaction))
        case Setting.CHAMPION:
            return SettingChanges(champion_role=picked_id(interaction))
        case Setting.BOARDS:
            return SettingChanges(
                private_boards=chosen(interaction, admin_views.BOARDS) == "private"
            )
        case Setting.LANGUAGE:
            code = chosen(interaction, [AUTOMATIC, *language_names()])
            return SettingChanges(language=code.removeprefix(AUTOMATIC))
        case Setting.HIDE:
            return SettingChanges(hide=picked_member(interaction))
        case Setting.RESTORE:
            return SettingChanges(restore=picked_member(interaction))
    raise UnknownButton


class AdminCog(Cog):
    """A server's settings, for members with Manage Server."""

    _admin: Admin
    _inspections: Inspections
    _leaderboards: Leaderboards

    @app_commands.command(
        name="escalator-admin", description=N_("This server's Escalator settings")
    )
    @app_commands.describe(
        timezone=N_("Where this server's day starts and ends, such as Delhi, CET or UTC+2"),
        recap_channel=N_("Post the daily here, with yesterday's and today's results"),
        recap_hour=N_("The hour of the daily post, 0 to 23 (by default, just after midnight)"),
        recap_off=N_("Stop the daily post"),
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
            *(Choice(name=name, value=code) for code, name in language_names().items()),
        ]
    )
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    async def admin(
        self,
        interaction: discord.Interaction,
        *,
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
        server = managed_server(interaction)
        changes = SettingChanges(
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
        message = await self._settings(interaction, changes)
        if member := _player(inspect):
            if changes != SettingChanges():
                await self.send(interaction, message)
            message = await self._inspection(server, member)
        if export:
            message = replace(message, upload=await self._standings_file(interaction))
        await self.send(interaction, message)

    async def _change(
        self, interaction: discord.Interaction, changes: SettingChanges
    ) -> ServerSettings:
        """Every change comes through here, so each is checked in the same way."""
        server = managed_server(interaction)
        if changes.champion_role:
            check_role(interaction, changes.champion_role)
        locale = interaction.guild_locale.value if interaction.guild_locale else None
        return await self._admin.change(server, changes, interaction.user.id, locale)

    async def _settings(self, interaction: discord.Interaction, changes: SettingChanges) -> Message:
        overview = await self._change(interaction, changes)
        return admin_views.settings(overview, changes, await bot_access(interaction, overview))

    async def _inspection(self, server: int, member: Player) -> Message:
        tries = await self._inspections.latest_tries(server, member.id)
        return player_views.inspection(member.name, tries)

    async def _standings_file(self, interaction: discord.Interaction) -> Upload:
        everyone = self._leaderboards.everyone(player_of(interaction), player_views.MOST_EXPORTED)
        rows = [row async for row in everyone]
        return await asyncio.to_thread(player_views.standings_file, rows, interaction.locale.value)

    @on_press(admin_views.SETTINGS)
    async def show_settings(self, interaction: discord.Interaction) -> None:
        await self.edit(interaction, await self._settings(interaction, SettingChanges()))

    @on_press(admin_views.CHOOSE_SETTING)
    async def open_picker(self, interaction: discord.Interaction) -> None:
        managed_server(interaction)
        setting = chosen(interaction, Setting)
        if setting is Setting.EXPORT:
            message = await self._settings(interaction, SettingChanges())
            upload = await self._standings_file(interaction)
            await self.edit(interaction, replace(message, upload=upload))
        else:
            overview = await self._change(interaction, SettingChanges())
            await self.edit(interaction, admin_views.picker(setting, overview))

    @on_press(admin_views.PICK)
    async def pick(self, interaction: discord.Interaction, setting: int) -> None:
        server = managed_server(interaction)
        if setting == Setting.INSPECT:
            message = await self._inspection(server, picked_member(interaction))
            await self.edit(interaction, replace(message, rows=[[admin_views.settings_button()]]))
        else:
            changes = _picked_changes(interaction, Setting(setting))
            await self.edit(interaction, await self._settings(interaction, changes))

    @on_press(admin_views.TURN_OFF)
    async def turn_off(self, interaction: discord.Interaction, setting: int) -> None:
        changes = SettingChanges(
            recap_off=setting == Setting.POST_CHANNEL or None,
            panel_off=setting == Setting.PANEL,
            champion_off=setting == Setting.CHAMPION or None,
        )
        await self.edit(interaction, await self._settings(interaction, changes))

    @on_press(admin_views.ASK_ZONE)
    async def ask_zone(self, interaction: discord.Interaction) -> None:
        managed_server(interaction)
        await replies.ask(interaction, admin_views.zone_form(admin_views.SET_ZONE))

    @on_press(admin_views.SET_ZONE)
    async def set_zone(self, interaction: discord.Interaction) -> None:
        managed_server(interaction)
        changes = SettingChanges(zone=replies.submitted_text(interaction))
        await self.edit(interaction, await self._settings(interaction, changes))

    @Cog.listener()
    async def on_guild_update(self, before: discord.Guild, after: discord.Guild) -> None:
        if before.preferred_locale != after.preferred_locale:
            note = partial(servers.note_locale, self.db, after.id, after.preferred_locale.value)
            await self.bot.dispatcher.run_until_done("note a server's language", 60, note)

    @on_press(admin_views.LIST_HIDDEN)
    async def list_hidden(self, interaction: discord.Interaction) -> None:
        hidden = await servers.hidden(self.db, managed_server(interaction))
        await self.send(interaction, player_views.hidden_list(hidden, 0))

    @on_press(admin_views.HIDDEN_PAGE)
    async def turn_page(self, interaction: discord.Interaction, page: int, _: int) -> None:
        hidden = await servers.hidden(self.db, managed_server(interaction))
        await self.edit(interaction, player_views.hidden_list(hidden, page))

    @admin.autocomplete("timezone")
    async def suggest_zones(self, _: discord.Interaction, typed: str) -> list[Choice[str]]:
        zones = await asyncio.to_thread(matching_zones, typed)
        return [Choice(name=label, value=label) for label in map(zone_label, zones[:25])]
