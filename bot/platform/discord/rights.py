"""What the bot may do in a channel with its own token."""

from typing import Any

import discord

# Playing needs no permission. These are for the bot's own posts.
POSTING = discord.Permissions(view_channel=True, send_messages=True, embed_links=True)
_THREADS = (
    discord.ChannelType.public_thread,
    discord.ChannelType.private_thread,
    discord.ChannelType.news_thread,
)
# The channels that the bot can be asked to post in. A forum's post is a public thread.
POSTABLE = [discord.ChannelType.text, discord.ChannelType.news, *_THREADS]
_POSTING_IN_A_THREAD = discord.Permissions(
    view_channel=True, send_messages_in_threads=True, embed_links=True
)


def needed_to_post(kind: discord.ChannelType | None) -> discord.Permissions:
    return _POSTING_IN_A_THREAD if kind in _THREADS else POSTING


def manages_server(interaction: discord.Interaction) -> bool:
    """Whether the person who is asking has Manage Server."""
    granted = interaction.permissions
    return interaction.guild_id is not None and (granted.manage_guild or granted.administrator)


def may_edit_posts(interaction: discord.Interaction) -> bool:
    """Whether the bot can later edit an embed that it posts in answer to this interaction.

    It must be known beforehand: without Embed Links, Discord accepts an edit and ignores it.
    """
    if interaction.is_user_integration() and not interaction.is_guild_integration():
        return False
    granted = interaction.app_permissions
    return interaction.guild_id is None or (granted.view_channel and granted.embed_links)


def may_post(interaction: discord.Interaction, channel_id: int) -> bool:
    """Whether the bot may post in a channel of this server. True also if nothing says."""
    data: dict[str, Any] = dict(interaction.data or {})
    picked = data.get("resolved", {}).get("channels", {}).get(str(channel_id), {})
    if "app_permissions" in picked:
        granted = discord.Permissions(int(picked["app_permissions"]))
        return granted >= needed_to_post(discord.ChannelType(picked["type"]))
    if channel_id == interaction.channel_id and interaction.channel:
        return interaction.app_permissions >= needed_to_post(interaction.channel.type)
    channel = interaction.client.get_channel(channel_id)
    if isinstance(channel, discord.Thread) and channel.parent:
        granted = channel.parent.permissions_for(channel.guild.me)
        # discord.py clears Embed Links along with Send Messages, which a thread does not need.
        granted.embed_links |= not granted.send_messages
        return granted >= _POSTING_IN_A_THREAD
    if isinstance(channel, discord.TextChannel):
        return channel.permissions_for(channel.guild.me) >= POSTING
    return True


def hidden_channels(guild: discord.Guild) -> int:
    """How many channels the bot cannot view. Discord does not show it their overwrites."""
    return sum(not channel.permissions_for(guild.me).view_channel for channel in guild.channels)
