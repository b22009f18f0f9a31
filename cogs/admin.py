"""/escalator-admin."""

import asyncio
from dataclasses import replace
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, Choice, Range, Transform

from bot.features.admin import buttons
from bot.features.admin.model import NotAnAdmin, ServerSettings, SettingChanges
from bot.features.admin.service.inspections import Inspections
from bot.features.admin.service.settings import Admin
from bot.features.admin.views import players, settings
from bot.features.champion.delivery.checks import role_problem
from bot.features.champion.model import RoleProblem, RoleRefused
from bot.features.standings.service.leaderboards import Leaderboards
from bot.game.model import Player
from bot.game.service.language_choices import LanguageChoices
from bot.game.wiring import Services
from bot.platform.discord import rights
from bot.text import names
from bot.text.language import N_
from bot.text.typed_languages import AUTOMATIC, language_names, read_language
from bot.text.typed_zones import matching_zones, zone_label
from cogs.base import Cog, Typed, on_press, player_of


class TextChannelOption(app_commands.Transformer):
    """A channel option that, unlike `discord.TextChannel`, works before the server is cached."""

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
    return Player(id=user.id, name=names.clean(user.display_name)) if user else None


def _managed_server(interaction: discord.Interaction) -> int:
    """The server's id, if the user may manage it."""
    # A server can open the command to anyone, so Discord's own check is not enough.
    allowed = interaction.permissions.manage_guild or interaction.permissions.administrator
    if interaction.guild_id is None or not allowed:
        raise NotAnAdmin
    return interaction.guild_id


class AdminCog(Cog):
    """A server's settings, for members with Manage Server."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._admin = services.get(Admin)
        self._inspections = services.get(Inspections)
        self._leaderboards = services.get(Leaderboards)
        self._language_choices = services.get(LanguageChoices)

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
        server = _managed_server(interaction)
        if champion_role:
            self._check_role(interaction, champion_role)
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
        locale = interaction.guild_locale.value if interaction.guild_locale else None
        overview = await self._admin.change(server, changes, interaction.user.id, locale)
        message = settings.settings(overview, changes, self._access(interaction, overview))
        if member := _player(inspect):
            tries = await self._inspections.latest_tries(server, member.id)
            if changes != SettingChanges():
                await self.send(interaction, message)
            message = players.inspection(member.name, tries)
        if export:
            rows = self._leaderboards.everyone(player_of(interaction), players.MOST_EXPORTED)
            message = replace(message, upload=await players.standings_file(rows))
        await self.send(interaction, message)

    @Cog.listener()
    async def on_guild_update(self, before: discord.Guild, after: discord.Guild) -> None:
        if before.preferred_locale != after.preferred_locale:
            note = partial(
                self._language_choices.note_locale, after.id, after.preferred_locale.value
            )
            await self.bot.scheduler.run_until_done("note a server's language", 60, note)

    def _check_role(self, interaction: discord.Interaction, role: discord.Role) -> None:
        """Raise unless the role may be the champion's."""
        admin = interaction.user
        guild = self.bot.get_guild(role.guild.id)
        if not (guild and guild.me and isinstance(admin, discord.Member)):
            raise RoleRefused(RoleProblem.NO_BOT, self.bot.application_id)
        bots_roles = [held.id for held in guild.me.roles]
        admins_roles = [held.id for held in admin.roles]
        if problem := role_problem(role, bots_roles, admin.id, admins_roles):
            raise RoleRefused(problem, self.bot.application_id)

    def _access(
        self, interaction: discord.Interaction, overview: ServerSettings
    ) -> settings.BotAccess:
        guild = self.bot.get_guild(overview.server.id)
        recap = overview.recap
        panel = overview.panel
        return settings.BotAccess(
            application=self.bot.application_id,
            is_member=guild is not None,
            may_post_recap=not recap.channel or rights.may_post(interaction, recap.channel),
            may_post_panel=not panel or rights.may_post(interaction, panel.channel),
            hidden_channels=rights.hidden_channels(guild) if guild and guild.me else 0,
        )

    @on_press(buttons.LIST_HIDDEN)
    async def list_hidden(self, interaction: discord.Interaction) -> None:
        hidden = await self._admin.hidden(_managed_server(interaction))
        await self.send(interaction, players.hidden_list(hidden, 0))

    @on_press(buttons.HIDDEN_PAGE)
    async def turn_page(self, interaction: discord.Interaction, page: int, _: int) -> None:
        hidden = await self._admin.hidden(_managed_server(interaction))
        await self.edit(interaction, players.hidden_list(hidden, page))

    @admin.autocomplete("timezone")
    async def suggest_zones(self, _: discord.Interaction, typed: str) -> list[Choice[str]]:
        zones = await asyncio.to_thread(matching_zones, typed)
        return [Choice(name=label, value=label) for label in map(zone_label, zones[:25])]
