"""Pointing discord.py at a proxy. It documents no way to, so all such reach is kept in here."""

import discord
import yarl
from discord.gateway import DiscordWebSocket


def redirect(api_url: str | None, gateway_url: str | None) -> None:
    """For the whole process."""
    if api_url:
        discord.http.Route.BASE = api_url
    if gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)


async def keep_to_gateway(client: discord.AutoShardedClient) -> None:
    """Left to count its own shards, discord.py would also take the gateway that Discord names."""
    if client.shard_count is None:
        client.shard_count, _, _ = await client.http.get_bot_gateway()
