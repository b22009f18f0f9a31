"""What Discord says of a server's chosen channels and role, and of the admin who is asking."""

import asyncio

import discord

from bot.features.server.admin.model import NotAnAdmin, ServerSettings
from bot.features.server.admin.views import BotAccess
from bot.features.server.role_checks import RoleProblem, RoleRefused, role_problem
from bot.platform.discord import rights
from bot.platform.discord.error_codes import UNKNOWN_CHANNEL, code_of
from bot.platform.discord.error_handler import DISCORD_ERRORS

LOOK_UP_SECONDS = 1


def managed_server(interaction: discord.Interaction) -> int:
    """The server's id, if the user may manage it."""
    # A server can open the command to anyone, so Discord's own check is not enough.
    if interaction.guild_id is None or not rights.manages_server(interaction):
        raise NotAnAdmin
    return interaction.guild_id


def check_role(interaction: discord.Interaction, role_id: int) -> None:
    """Raise unless the role may be the champion's."""
    application = interaction.client.application_id
    admin = interaction.user
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    if not (guild and guild.me and isinstance(admin, discord.Member)):
        raise RoleRefused(RoleProblem.NO_BOT, application)
    role = guild.get_role(role_id)
    if role is None:
        raise RoleRefused(RoleProblem.GONE, application)
    bots_roles = [held.id for held in guild.me.roles]
    if problem := role_problem(role, bots_roles, admin.id, [held.id for held in admin.roles]):
        raise RoleRefused(problem, application)


async def _ask_if_deleted(guild: discord.Guild, channel: int) -> bool:
    try:
        await guild.fetch_channel(channel)
    except (discord.InvalidData, *DISCORD_ERRORS) as error:
        return code_of(error) == UNKNOWN_CHANNEL
    return False


async def _is_deleted(guild: discord.Guild, channel: int) -> bool:
    """An archived thread is not in the cache either, so Discord is asked about a missing one."""
    if guild.get_channel_or_thread(channel):
        return False
    # The request is never cancelled, which could leave discord.py's global rate limit shut.
    asking = asyncio.create_task(_ask_if_deleted(guild, channel))
    await asyncio.wait([asking], timeout=LOOK_UP_SECONDS)
    return asking.done() and asking.result()


async def bot_access(interaction: discord.Interaction, overview: ServerSettings) -> BotAccess:
    application = interaction.client.application_id
    guild = interaction.client.get_guild(overview.server.id)
    if guild is None:
        return BotAccess(application=application, is_member=False)
    daily_post = overview.daily_post.channel
    panel = overview.panel.channel if overview.panel else None
    deleted = {each for each in {daily_post, panel} if each and await _is_deleted(guild, each)}
    champion = overview.champion
    if champion and not guild.unavailable and guild.get_role(champion.role) is None:
        deleted.add(champion.role)
    return BotAccess(
        application=application,
        may_post_daily=not daily_post or rights.may_post(interaction, daily_post),
        may_post_panel=not panel or rights.may_post(interaction, panel),
        hidden_channels=rights.hidden_channels(guild) if guild.me else 0,
        deleted=frozenset(deleted),
    )
