"""Telling an admin why a role cannot be the champion's."""

import discord

from bot.features.server.champion.model import RoleProblem, RoleRefused
from bot.platform.discord.rights import POSTING
from bot.text.language import _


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
