"""Checking that a role is safe to give, and moving it to the week's winners."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import discord

from bot.features.server.champion.model import ChampionRole, Grant, RoleProblem
from bot.features.server.champion.service import ChampionRoles
from bot.game.days import Day
from bot.platform.discord.delivery import Delivery
from bot.platform.discord.error_codes import TWO_FACTOR_REQUIRED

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


async def _roles_of(delivery: Delivery, server: int, user: int) -> list[int] | None:
    """A member's role ids, or None if they have left."""
    member = await delivery.member(server, user) if user else None
    return None if member is None else [int(role) for role in member["roles"]]


async def _current_problem(delivery: Delivery, chosen: ChampionRole) -> RoleProblem | None:
    """Check the role again, since it may have changed after the admin chose it."""
    client = delivery.client
    guild = client.get_guild(chosen.server)
    if guild and guild.me:
        bots_roles: list[int] | None = [role.id for role in guild.me.roles]
    else:  # the server is on another process's shard
        guild = await delivery.call(partial(client.fetch_guild, chosen.server, with_counts=False))
        bots_roles = await _roles_of(delivery, chosen.server, client.user.id if client.user else 0)
    role = guild.get_role(chosen.role)
    if role is None:
        return RoleProblem.GONE
    admins_roles = await _roles_of(delivery, chosen.server, chosen.set_by)
    return role_problem(role, bots_roles or [], chosen.set_by, admins_roles)


async def _take_back(delivery: Delivery, grant: Grant) -> None:
    remove_role = delivery.client.http.remove_role
    with suppress(discord.NotFound):  # the member or the role has gone
        await delivery.call(partial(remove_role, grant.server, grant.player, grant.role))


async def _give(roles: ChampionRoles, delivery: Delivery, grant: Grant, week: Day) -> None:
    """Give the role once for that week. If an admin then removes it, it stays off."""
    if await roles.was_given(grant, week):
        return
    held = await _roles_of(delivery, grant.server, grant.player)
    if held is None:
        return
    # A player who has the role from an admin gets no grant, and so keeps it afterwards.
    if grant.role not in held:
        await roles.add_grant(grant)
        add_role = delivery.client.http.add_role
        await delivery.call(partial(add_role, grant.server, grant.player, grant.role))
        if grant not in await roles.deserved_grants(grant.server, grant.role, week):
            await _take_back(delivery, grant)  # they deleted their data while it was on its way
            await roles.remove_grant(grant)
    await roles.mark_given(grant, week)


async def remove_from_deleted_player(roles: ChampionRoles, delivery: Delivery) -> None:
    grant = Grant.removed_by(delivery.item)
    await _take_back(delivery, grant)
    await roles.remove_grant(grant)


async def move_role(roles: ChampionRoles, delivery: Delivery) -> None:
    """Make the role's holders on a server the ones who should hold it now."""
    server = delivery.item.subject
    deserved: set[Grant] = set()
    if chosen := await roles.role(server):
        if chosen.week is None:
            return  # it is about to be enqueued again, for the right week
        problem = await _current_problem(delivery, chosen)
        await roles.set_problem(server, problem)
        if not problem:
            deserved = await roles.deserved_grants(server, chosen.role, chosen.week)
    for grant in await roles.grants(server) - deserved:
        try:
            await _take_back(delivery, grant)
        except discord.Forbidden as error:
            # The grant stays, and is tried again next time.
            if error.code == TWO_FACTOR_REQUIRED:
                raise
        else:
            await roles.remove_grant(grant)
    if chosen and chosen.week is not None:
        for grant in deserved:
            await _give(roles, delivery, grant, chosen.week)
