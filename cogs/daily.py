"""/escalator-daily and sharing its result."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.errors import DatabaseUnavailable
from bot.features.daily import store, views
from bot.features.daily.model import ArchiveBoard, RankedBoard
from bot.features.daily.service.archive import Archive
from bot.features.daily.service.sharing import Sharing
from bot.features.daily.service.tries import Tries
from bot.game.days import date_of
from bot.game.refusals import CountAtStake
from bot.game.store import players
from bot.game.views.board_parts import BoardNote
from bot.platform.discord.replies import post_or_release
from bot.text.language import N_, using_language
from bot.text.typed_dates import NotADate, TodayOrLastWeek
from cogs.base import Cog, Typed, chosen, on_press, player_of, viewer_of


class DailyCog(Cog):
    """Today's daily, the archive, and sharing a result."""

    _archive: Archive
    _tries: Tries
    _sharing: Sharing

    @app_commands.command(name="escalator-daily", description=N_("Today's deal: one ranked try"))
    @app_commands.describe(
        date=N_("A past daily to play unranked: a date, “yesterday” or its number")
    )
    async def daily(self, interaction: discord.Interaction, date: Typed = "today") -> None:
        try:
            found = await self._archive.open(player_of(interaction), date, views.date_words())
            await self._show(interaction, found)
        except CountAtStake as at_stake:
            await self.ask_before_help(interaction, at_stake)
        except TodayOrLastWeek as either:
            await self.send(interaction, views.today_or_last_week(either.last_week))
        except NotADate:
            latest = await self._archive.suggest(player_of(interaction), "")
            await self.send(interaction, views.not_a_date(latest))

    def _note(
        self, interaction: discord.Interaction, found: RankedBoard | ArchiveBoard
    ) -> BoardNote:
        if isinstance(found, ArchiveBoard):
            return views.archive_note(self.screens, viewer_of(interaction), found)
        return views.ranked_note(found, on_server=player_of(interaction).server is not None)

    async def _show(
        self, interaction: discord.Interaction, found: RankedBoard | ArchiveBoard
    ) -> None:
        note = self._note(interaction, found)
        which_day = [views.DAILY, views.ARCHIVE]
        await self.answer_with_board(interaction, found.board, note, question=which_day)

    @on_press(views.CHOOSE_DAY)
    async def choose_day(self, interaction: discord.Interaction) -> None:
        player = player_of(interaction)
        day = chosen(interaction, [each.day for each in await self._archive.suggest(player, "")])
        found = await self._archive.other_day(player, day)
        await self.update_board(interaction, found.board, self._note(interaction, found))

    @on_press(views.ARCHIVE)
    async def archive(self, interaction: discord.Interaction, day: int) -> None:
        await self._show(interaction, await self._archive.other_day(player_of(interaction), day))

    @on_press(views.BEST_LINE)
    async def best_line(self, interaction: discord.Interaction, day: int) -> None:
        found = await self._archive.best_line(player_of(interaction), day)
        style = (await players.preferences(self.db, interaction.user.id)).style
        emoji = self.screens.emoji
        await self.send(
            interaction,
            lambda viewer: views.best_line(found, viewer.style_for_advice(style), emoji),
            style,
        )

    @daily.autocomplete("date")
    async def suggest_dates(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        try:
            suggestions = await self._archive.suggest(
                player_of(interaction), typed, views.date_words()
            )
        except DatabaseUnavailable:
            return []
        return [
            Choice(name=views.suggestion(each), value=str(date_of(each.day)))
            for each in suggestions[:25]
        ]

    @on_press(views.DAILY)
    async def today(self, interaction: discord.Interaction) -> None:
        await self._show(interaction, await self._tries.play(player_of(interaction)))

    @on_press(views.SHARE)
    async def share(self, interaction: discord.Interaction, game: int) -> None:
        player = player_of(interaction)
        place = interaction.guild_id or interaction.channel_id or 0
        language = await self.public_language(interaction)
        result = await self._sharing.claim(player, game, place)
        release = partial(store.release_share, self.db, player.id, result.day, place)
        with using_language(language):
            post = self.avoid_double_tap(interaction, views.shared(result, player.name))
        await post_or_release(interaction, post, release)
