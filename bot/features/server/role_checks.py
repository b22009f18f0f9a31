"""Whether a role is safe to make the champion's, and the words for why not."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import discord

from bot.errors import Refused
from bot.platform.discord.rights import POSTING
from bot.text.language import _


class RoleProblem(StrEnum):
    """Why a role cannot be the champion's. The values are stored."""

    NO_BOT = "no_bot"
    GONE = "gone"
    AUTOMATIC = "automatic"
    MODERATES = "moderates"
    BOT_MAY_NOT = "bot_may_not"
    ABOVE_BOT = "above_bot"
    ADMIN_MAY_NOT = "admin_may_not"
    TWO_FACTOR = "two_factor"


@dataclass(eq=False)
class RoleRefused(Refused):
    """The admin picked a role that cannot be the champion's."""

    problem: RoleProblem
    application: int | None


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


def explain_role_problem(problem: RoleProblem, application: int | None) -> str:
    wanted = POSTING | discord.Permissions(manage_roles=True)
    link = discord.utils.oauth_url(application or 0, permissions=wanted)
    match problem:
        case RoleProblem.GONE:
            return _("The champion's role no longer exists. Pick another.")
        case RoleProblem.AUTOMATIC:
            return _("Discord decides who has that role, so it cannot be the champion's.")
        case RoleProblem.MODERATES:
            return _(
                "That role has moderation rights, on the server or in a channel. Pick another."
            )
        case RoleProblem.TWO_FACTOR:
            return _(
                "This server requires two-factor authentication, so the bot cannot give the "
                "champion's role until its owner turns that on for their Discord account."
            )
        case RoleProblem.ABOVE_BOT:
            return _("The champion's role must lie below the bot's own, in the server's role list.")
        case RoleProblem.ADMIN_MAY_NOT:
            return _(
                "Whoever picks the champion's role must be able to give it: they need Manage "
                "Roles, and a role above it."
            )
        case _:
            return _(
                "To give the champion's role, the bot must be in this server with Manage Roles. "
                "[Invite it with that]({link})",
                link=link,
            )


def refusal(error: Exception) -> str | None:
    if isinstance(error, RoleRefused):
        return "\n".join(
            [explain_role_problem(error.problem, error.application), _("Nothing was changed.")]
        )
    return None
