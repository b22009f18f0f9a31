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
from bot.platform.discord.mentions import command_ids
from bot.platform.discord.portal import USER_INSTALLS_OFF, allows_user_installs

log = logging.getLogger(__name__)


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
            theirs = {command.name: command.id for command in await tree.fetch_commands()}
            if theirs.keys() == {command["name"] for command in ours}:
                command_ids.update(theirs)
                return
    command_ids.update({command.name: command.id for command in await tree.sync()})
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


async def registered_names(client: discord.Client) -> set[str]:
    """The commands that Discord has for this application now."""
    assert client.application_id
    return {
        command["name"] for command in await client.http.get_global_commands(client.application_id)
    }
