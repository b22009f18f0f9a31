"""Telling Discord about the commands, only when they have changed."""

import json
import logging
from contextlib import suppress
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands

from bot.errors import DatabaseUnavailable
from bot.platform import installation
from bot.platform.database.sql import Database
from bot.platform.discord.languages import CommandTranslator

log = logging.getLogger(__name__)

# Playing needs no permission; these are for the recap.
RECAP_PERMISSIONS = discord.Permissions(view_channel=True, send_messages=True, embed_links=True)
USER_INSTALLS_OFF = (
    "User installs are off, so the commands work only in servers with the bot and in its DMs. "
    "To allow them, tick Installation > User Install in the Developer Portal and restart."
)


def invite_link(application_id: int | None) -> str:
    return discord.utils.oauth_url(application_id or 0, permissions=RECAP_PERMISSIONS)


def allows_user_installs(application: discord.AppInfo | None) -> bool:
    """Whether the Developer Portal allows user installs. True if Discord does not say."""
    if application is None or application.guild_integration_config is None:
        return True
    return application.user_integration_config is not None


def _set_install_types(tree: app_commands.CommandTree[Any], *, user: bool) -> None:
    tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=user)
    tree.allowed_contexts = app_commands.AppCommandContext(
        guild=True, dm_channel=True, private_channel=user
    )


async def _sync_if_changed(
    tree: app_commands.CommandTree[Any], db: Database, *, user: bool
) -> None:
    _set_install_types(tree, user=user)
    translator = CommandTranslator()
    await tree.set_translator(translator)
    ours = [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
    digest = sha256(json.dumps([tree.client.application_id, ours]).encode()).hexdigest()
    # The digest knows when ours changed, and Discord's list knows when someone changed theirs.
    if await installation.fact(db, "commands") == digest:
        with suppress(discord.NotFound):
            if {c.name for c in await tree.fetch_commands()} == {c["name"] for c in ours}:
                return
    await tree.sync()
    log.info("Registered %d commands", len(ours))
    with suppress(DatabaseUnavailable):  # the worst that follows is one more sync
        await installation.set_fact(db, "commands", digest)


async def register(tree: app_commands.CommandTree[Any], db: Database) -> None:
    """Register the commands, for user installs too unless Discord refuses that."""
    async with db.exclusive("commands"):
        if allows_user_installs(tree.client.application):
            try:
                await _sync_if_changed(tree, db, user=True)
                return
            except discord.HTTPException as error:
                if error.status != 400:
                    raise
        await _sync_if_changed(tree, db, user=False)
        log.warning(USER_INSTALLS_OFF)
