"""/escalator-settings."""

import asyncio

import discord
from discord import app_commands

from bot.client.challenge_posts import update_post
from bot.client.cog import Cog, on_press
from bot.ui import panels, replies
from bot.ui.custom_ids import Action
from bot.ui.replies import Message


class SettingsCog(Cog):
    @app_commands.command(name="escalator-settings", description="Board style, and your data")
    async def settings(self, interaction: discord.Interaction) -> None:
        style = await self.services.personal.style(interaction.user.id)
        await replies.send(interaction, panels.settings(style))

    @on_press(Action.SETTINGS)
    async def back(self, interaction: discord.Interaction) -> None:
        style = await self.services.personal.style(interaction.user.id)
        await replies.replace(interaction, panels.settings(style))

    @on_press(Action.STYLE)
    async def choose_style(self, interaction: discord.Interaction, index: int) -> None:
        await self.services.personal.set_style(interaction.user.id, panels.STYLES[index])
        await replies.replace(interaction, panels.settings(panels.STYLES[index]))

    @on_press(Action.EXPORT)
    async def export(self, interaction: discord.Interaction) -> None:
        # Years of games can take longer to pack and upload than Discord's 3 s.
        await interaction.response.defer(ephemeral=True, thinking=True)
        stored = await self.services.personal.export(interaction.user.id)
        await replies.send(interaction, await asyncio.to_thread(panels.export, stored))

    @on_press(Action.ASK_DELETE)
    async def ask_delete(self, interaction: discord.Interaction) -> None:
        await replies.replace(interaction, panels.asking_to_delete())

    @on_press(Action.DELETE)
    async def delete(self, interaction: discord.Interaction) -> None:
        challenges = await self.services.personal.delete(interaction.user.id)
        try:
            await replies.replace(interaction, Message("Your data has been deleted."))
        finally:
            for challenge in challenges:
                await update_post(self.bot, self.services.challenges, challenge)
