"""Telling Discord about the commands, only when they have changed.

Another program may use the same token, so its commands are left as they are.
"""

import json
import logging
from collections.abc import Mapping, Sequence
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


def is_our_command(name: str) -> bool:
    return name.startswith("escalator")


async def _registered(client: discord.Client) -> list[dict[str, Any]]:
    """The commands that Discord has for this application now, in a form that it takes back."""
    # discord.py's own call leaves out the translations.
    route = discord.http.Route("GET", "/applications/{id}/commands", id=client.application_id)
    try:
        return list(await client.http.request(route, params={"with_localizations": "true"}))
    except discord.NotFound:
        return []


def _our_ids(commands: Sequence[Mapping[str, Any]]) -> dict[str, int]:
    return {each["name"]: int(each["id"]) for each in commands if is_our_command(each["name"])}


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
    registered = await _registered(tree.client)
    ids = _our_ids(registered)
    # The digest knows when ours changed, and Discord's list knows when someone changed theirs.
    names = {command["name"] for command in ours}
    if await installation.fact(db, "commands") == digest and ids.keys() == names:
        command_ids.update(ids)
        return
    others = [command for command in registered if not is_our_command(command["name"])]
    assert tree.client.application_id
    wanted: list[Any] = [*ours, *others]
    synced = await tree.client.http.bulk_upsert_global_commands(tree.client.application_id, wanted)
    command_ids.update(_our_ids(synced))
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
    return {command["name"] for command in await _registered(client)}
