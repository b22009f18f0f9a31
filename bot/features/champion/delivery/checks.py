"""Whether a role is safe to give, and whether the bot and the admin may give it."""

from collections.abc import Sequence

import discord

from bot.features.champion.model import RoleProblem

_MODERATION = discord.Permissions.elevated() | discord.Permissions(
    mention_everyone=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    manage_nicknames=True,
    manage_events=True,
    view_audit_log=True,
    pin_messages=True,
)


def _moderates(role: discord.Role) -> bool:
    rights = role.permissions
    for channel in role.guild.channels:
        allowed, _denied = channel.overwrites_for(role).pair()
        rights = rights | allowed
    # A right that everyone has anyway does not count against the role.
    return bool((rights & _MODERATION & ~role.guild.default_role.permissions).value)


def _roles_held(guild: discord.Guild, ids: Sequence[int]) -> list[discord.Role]:
    return [guild.default_role, *filter(None, map(guild.get_role, ids))]


def _may_manage_roles(held: Sequence[discord.Role]) -> bool:
    return any(role.permissions.manage_roles or role.permissions.administrator for role in held)


def role_problem(
    role: discord.Role, bots_roles: Sequence[int], admin: int, admins_roles: Sequence[int] | None
) -> RoleProblem | None:
    """Why the role cannot be the champion's, if so. `admins_roles` is None if they have left."""
    if role.is_default() or role.managed:
        return RoleProblem.AUTOMATIC
    if _moderates(role):
        return RoleProblem.MODERATES
    held_by_bot = _roles_held(role.guild, bots_roles)
    if not _may_manage_roles(held_by_bot):
        return RoleProblem.BOT_MAY_NOT
    if max(held_by_bot) <= role:
        return RoleProblem.ABOVE_BOT
    if admins_roles is None or admin == role.guild.owner_id:
        return None
    held_by_admin = _roles_held(role.guild, admins_roles)
    if _may_manage_roles(held_by_admin) and max(held_by_admin) > role:
        return None
    return RoleProblem.ADMIN_MAY_NOT
