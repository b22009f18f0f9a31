"""The application's settings in the Developer Portal, and the links that install it."""

import discord

from bot.platform.discord.rights import POSTING

USER_INSTALLS_OFF = (
    "User installs are off, so the commands work only in servers with the bot and in its DMs. "
    "To allow them, tick Installation > User Install in the Developer Portal and restart."
)


def invite_link(application_id: int | None) -> str:
    return discord.utils.oauth_url(application_id or 0, permissions=POSTING)


def _lists_install_types(application: discord.AppInfo) -> bool:
    return bool(application.guild_integration_config or application.user_integration_config)


def allows_user_installs(application: discord.AppInfo | None) -> bool:
    """True also if Discord does not say."""
    if application is None or not _lists_install_types(application):
        return True
    return application.user_integration_config is not None


def install_links(application: discord.AppInfo | None) -> list[str]:
    """A line for each way to install the bot."""
    if application is None:
        return []
    lines = [f"Add the bot to a server: {invite_link(application.id)}"]
    if allows_user_installs(application):
        link = discord.utils.oauth_url(application.id, scopes=["applications.commands"])
        lines.append(f"Or to your account, to play anywhere: {link}&integration_type=1")
    return lines


def portal_problems(application: discord.AppInfo | None) -> list[str]:
    """The settings that stop the bot from being installed or from working, each with its fix."""
    if application is None:
        return []
    problems = []
    if application.interactions_endpoint_url:
        problems.append(
            "An Interactions Endpoint URL is set, so Discord sends presses there and not to the "
            "bot. Clear it under General Information in the Developer Portal."
        )
    if application.bot_require_code_grant:
        problems.append(
            "Requires OAuth2 Code Grant is on, so the invite link fails. Turn it off under Bot "
            "in the Developer Portal."
        )
    if _lists_install_types(application) and application.guild_integration_config is None:
        problems.append(
            "Guild Install is off, so no server can add the bot. Tick it under Installation in "
            "the Developer Portal."
        )
    return problems


def who_may_add(application: discord.AppInfo) -> str:
    if application.bot_public:
        return (
            "Public Bot is on, so anyone can add the bot to their own server. To keep it to "
            "yours, set Installation > Install Link to None in the Developer Portal, and then "
            "turn off Bot > Public Bot."
        )
    return "Public Bot is off, so only you can add the bot to a server."
