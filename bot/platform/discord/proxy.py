"""Pointing discord.py at a proxy. It has no public way to, so the private calls are all here."""

import discord
import yarl
from discord.gateway import DiscordWebSocket


def redirect(api_url: str | None, gateway_url: str | None) -> None:
    """Send the whole process's requests to these URLs in place of Discord's."""
    if api_url:
        discord.http.Route.BASE = api_url
    if gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)


async def fix_shard_count(client: discord.AutoShardedClient) -> None:
    """Set the shard count now. If discord.py fetched it, it would take Discord's gateway too."""
    if client.shard_count is None:
        client.shard_count, _, _ = await client.http.get_bot_gateway()
