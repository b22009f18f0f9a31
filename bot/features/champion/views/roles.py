"""Judging a role, and moving it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import discord

from bot.features.champion.model import ChampionRole, Objection
from bot.features.champion.service import Crownings
from bot.platform.discord.courier import Errand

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
    granted = [channel.overwrites_for(role).pair()[0] for channel in role.guild.channels]
    # What everyone has anyway is no right of this role's.
    common = role.guild.default_role.permissions
    return any((rights & _MODERATION & ~common).value for rights in (role.permissions, *granted))


def _can_give(role: discord.Role, held: Sequence[int]) -> tuple[bool, bool]:
    """For one who holds these roles: whether they may manage roles, and outrank this one."""
    roles = [role.guild.default_role, *filter(None, map(role.guild.get_role, held))]
    may = any(r.permissions.manage_roles or r.permissions.administrator for r in roles)
    return may, max(roles) > role


def objection_to(
    role: discord.Role, bots_roles: Sequence[int], admin: int, admins_roles: Sequence[int] | None
) -> Objection | None:
    """`admins_roles` is None once they have left."""
    if role.is_default() or role.managed:
        return Objection.AUTOMATIC
    if _moderates(role):
        return Objection.MODERATES
    may, outranks = _can_give(role, bots_roles)
    if not (may and outranks):
        return Objection.ABOVE_BOT if may else Objection.BOT_MAY_NOT
    if admins_roles is None or admin == role.guild.owner_id or all(_can_give(role, admins_roles)):
        return None
    return Objection.ADMIN_MAY_NOT


async def _roles_of(errand: Errand, server: int, user: int) -> list[int] | None:
    member = await errand.member(server, user) if user else None
    return None if member is None else [int(role) for role in member["roles"]]


async def _objection_now(
    client: discord.Client, errand: Errand, chosen: ChampionRole
) -> Objection | None:
    guild = client.get_guild(chosen.server)
    if guild and guild.me:
        bots_roles: list[int] | None = [role.id for role in guild.me.roles]
    else:  # it is on another process's shard
        guild = await errand.call(partial(client.fetch_guild, chosen.server, with_counts=False))
        bots_roles = await _roles_of(errand, chosen.server, client.user.id if client.user else 0)
    if (role := guild.get_role(chosen.role)) is None:
        return Objection.GONE
    admins_roles = await _roles_of(errand, chosen.server, chosen.set_by)
    return objection_to(role, bots_roles or [], chosen.set_by, admins_roles)


async def take(client: discord.Client, errand: Errand, server: int, player: int, role: int) -> None:
    with suppress(discord.NotFound):  # the member or the role has gone
        await errand.call(partial(client.http.remove_role, server, player, role))


async def take_from_deleted(client: discord.Client, errand: Errand) -> None:
    await take(client, errand, errand.server or 0, errand.part, errand.subject)


async def move_role(client: discord.Client, crownings: Crownings, errand: Errand) -> None:
    server, wanted = errand.subject, set()
    if chosen := await crownings.role(server):
        if chosen.week is None:
            return  # it is about to be owed again, for the right week
        await crownings.object(server, objection := await _objection_now(client, errand, chosen))
        if not objection:
            winners = await crownings.winners(chosen, chosen.week, partial(errand.member, server))
            wanted = {(player, chosen.role) for player in winners}
    for player, role in await crownings.crowned(server) - wanted:
        # One that is now out of the bot's reach is tried again next time.
        with suppress(discord.Forbidden):
            await take(client, errand, server, player, role)
            await crownings.record(server, player, role, wearing=False)
    for player, role in wanted:
        # Someone who already has it from an admin keeps it when their week is over.
        if (held := await _roles_of(errand, server, player)) is not None and role not in held:
            await crownings.record(server, player, role, wearing=True)
            await errand.call(partial(client.http.add_role, server, player, role))
