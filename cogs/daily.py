"""/escalator-daily and sharing its result."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.errors import DatabaseUnavailable
from bot.features.daily import buttons, views
from bot.features.daily.model import Archived, Ranked
from bot.features.daily.service.archive import Archive
from bot.features.daily.service.sharing import Sharing
from bot.features.daily.service.tries import Tries
from bot.game.days import date_of
from bot.game.service.boards import Boards
from bot.platform.discord.boundary import post_claimed
from bot.text.language import N_, speaking
from bot.text.typed_dates import TodayOrLastWeek
from cogs.base import Cog, Typed, on_press, player_of, viewer_of


class DailyCog(Cog):
    @app_commands.command(name="escalator-daily", description=N_("Today's deal: one ranked try"))
    @app_commands.describe(
        date=N_("A past daily to play unranked: a date, “yesterday” or its number")
    )
    async def daily(self, interaction: discord.Interaction, date: Typed = "today") -> None:
        try:
            await self._show(
                interaction,
                await self.parts[Archive].open(player_of(interaction), date, views.date_words()),
            )
        except TodayOrLastWeek as either:
            await self.send(interaction, views.today_or_last_week(either.last_week))

    async def _show(self, interaction: discord.Interaction, found: Ranked | Archived) -> None:
        if isinstance(found, Archived):
            aside = await views.archive_aside(self.screens, viewer_of(interaction), found)
        else:
            aside = views.other_try(found)
        await self.send_board(interaction, found.board, aside)

    @on_press(buttons.ARCHIVE)
    async def archive(self, interaction: discord.Interaction, day: int) -> None:
        await self._show(
            interaction, await self.parts[Archive].other_day(player_of(interaction), day)
        )

    @on_press(buttons.BEST_LINE)
    async def best_line(self, interaction: discord.Interaction, day: int) -> None:
        found = await self.parts[Archive].best_line(player_of(interaction), day)
        style = (await self.parts[Boards].preferences(interaction.user.id)).style
        await self.send(interaction, views.best_line(found, style), style)

    @daily.autocomplete("date")
    async def suggest_dates(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        try:
            days = await self.parts[Archive].suggest(
                player_of(interaction), typed, views.date_words()
            )
        except DatabaseUnavailable:
            return []
        return [
            Choice(name=views.suggestion(day, unfinished), value=str(date_of(day)))
            for day, unfinished in days[:25]
        ]

    @on_press(buttons.DAILY)
    async def today(self, interaction: discord.Interaction) -> None:
        await self._show(interaction, await self.parts[Tries].play(player_of(interaction)))

    @on_press(buttons.SHARE)
    async def share(self, interaction: discord.Interaction, game: int) -> None:
        player, sharing = player_of(interaction), self.parts[Sharing]
        place = interaction.guild_id or interaction.channel_id or 0
        language = await self.public_language(interaction)
        result = await sharing.claim(player, game, place)
        release = partial(sharing.release, player, result.day, place)
        with speaking(language):
            post = self.clear_of_finger(interaction, views.shared(result, player.name))
        await post_claimed(interaction, post, release)
