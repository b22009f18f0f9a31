"""Reading gateway events before discord.py does. It has no public way to, so that is all here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import discord

Payload: TypeAlias = dict[str, Any]

# Discord promises none of these for a channel that the bot cannot view, yet discord.py needs them.
_CHANNEL_DEFAULTS = {"name": "", "bitrate": 0, "user_limit": 0}


@dataclass(frozen=True, kw_only=True)
class Login:
    """The servers that Discord listed when a shard logged in, counting any in an outage."""

    shard: int
    shard_count: int
    servers: frozenset[int]

    def covers(self, server: int) -> bool:
        """Whether this shard would be told of that server."""
        return (server >> 22) % self.shard_count == self.shard


def _complete_channel(channel: Payload) -> None:
    for field, default in _CHANNEL_DEFAULTS.items():
        channel.setdefault(field, default)


def _complete_server(server: Payload) -> None:
    for channel in server.get("channels", ()):
        _complete_channel(channel)


def _run_before(client: discord.Client, event: str, hook: Callable[[Payload], None]) -> None:
    parsers = client._connection.parsers
    parse = parsers[event]

    def hook_then_parse(payload: Payload) -> None:
        hook(payload)
        parse(payload)

    parsers[event] = hook_then_parse


def accept_hidden_channels(client: discord.Client) -> None:
    for event in ("GUILD_CREATE", "GUILD_UPDATE"):
        _run_before(client, event, _complete_server)
    for event in ("CHANNEL_CREATE", "CHANNEL_UPDATE"):
        _run_before(client, event, _complete_channel)


def announce_logins(client: discord.Client) -> None:
    """Dispatch `on_login`. The cache would not do, as it keeps servers from earlier sessions."""

    def announce(ready: Payload) -> None:
        shard, shard_count = ready.get("shard") or (0, 1)
        servers = frozenset(int(server["id"]) for server in ready["guilds"])
        client.dispatch("login", Login(shard=shard, shard_count=shard_count, servers=servers))

    _run_before(client, "READY", announce)


def announce_memberships(client: discord.Client) -> None:
    """Dispatch `on_membership` with a server's id and when the bot joined it.

    That happens at every login too. discord.py does not keep the time.
    """

    def announce(server: Payload) -> None:
        if joined_at := discord.utils.parse_time(server.get("joined_at")):
            client.dispatch("membership", int(server["id"]), joined_at)

    _run_before(client, "GUILD_CREATE", announce)
