"""/escalator-daily and sharing its result."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.client.bot import player_of
from bot.client.boundary import post_claimed
from bot.client.cog import Cog, on_press
from bot.errors import DatabaseUnavailable
from bot.service.calendar import date_of
from bot.service.daily import Archived
from bot.ui import board as boards
from bot.ui import posts, replies
from bot.ui.custom_ids import Action


class DailyCog(Cog):
    @app_commands.command(name="escalator-daily", description="Today's deal: one ranked try")
    @app_commands.describe(date="A past daily to play unranked: a date, “yesterday” or its number")
    async def daily(self, interaction: discord.Interaction, date: str = "today") -> None:
        player = player_of(interaction)
        found = await self.services.daily.on(player, date)
        if isinstance(found, Archived):
            await replies.send(interaction, boards.archived(found, player.name, self.bot.emoji))
        else:
            await self.send_board(interaction, found)

    @daily.autocomplete("date")
    async def suggest_dates(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        try:
            days = await self.services.daily.suggest(player_of(interaction), typed)
        except DatabaseUnavailable:
            return []
        return [
            Choice(name=f"{date_of(day):%Y-%m-%d, %A} · #{day}", value=str(date_of(day)))
            for day in days[:25]
        ]

    @on_press(Action.DAILY)
    async def today(self, interaction: discord.Interaction) -> None:
        await self.send_board(interaction, await self.services.daily.today(player_of(interaction)))

    @on_press(Action.SHARE)
    async def share(self, interaction: discord.Interaction, game: int) -> None:
        player = player_of(interaction)
        place = interaction.guild_id or interaction.channel_id or 0
        result = await self.services.daily.share(player, game, place)
        unshare = partial(self.services.daily.unshare, player, result.day, place)
        await post_claimed(interaction, posts.shared(result, player.name), unshare)
