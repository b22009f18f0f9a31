"""/escalator-race."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.features.race import store
from bot.features.race import views as race_views
from bot.features.race.model import (
    MOST_MINUTES,
    USUAL_MINUTES,
    NotTheStarter,
    Race,
    RaceLocation,
    RematchIsOn,
)
from bot.features.race.service import RacePosts, RaceResults, Races
from bot.game.model import DealKind
from bot.game.views.captions import cancelled
from bot.platform.discord import replies
from bot.platform.discord.messages import Message
from bot.platform.discord.replies import post_or_release
from bot.platform.discord.rights import manages_server, may_edit_posts
from bot.text.language import N_
from cogs.base import Cog, on_press, player_of, with_rules


def _post_pressed(interaction: discord.Interaction) -> int | None:
    """The id of the public post whose button was pressed, or None for a private message."""
    message = interaction.message
    return message.id if message and not message.flags.ephemeral else None


class RaceCog(Cog):
    """Starting a race, and the buttons on its post."""

    _races: Races
    _results: RaceResults
    _posts: RacePosts

    async def _location(self, interaction: discord.Interaction) -> RaceLocation:
        return RaceLocation(
            channel=interaction.channel_id or 0,
            editable=may_edit_posts(interaction),
            token=interaction.token,
            language=(await self.public_language(interaction)).code,
        )

    async def _post(self, interaction: discord.Interaction, race: Race) -> None:
        withdraw = partial(store.remove_if_empty, self.db, race.id)
        sent = await post_or_release(interaction, race_views.post(race.standings([])), withdraw)
        await self._posts.note_post(race.id, sent.id, interaction.token, follow_up=sent.follow_up)

    @app_commands.command(
        name="escalator-race", description=N_("Race this channel on one fresh deal")
    )
    @app_commands.describe(minutes=N_("How long it stays open (10 by default)"))
    @with_rules
    async def race(
        self,
        interaction: discord.Interaction,
        minutes: Range[int, 1, MOST_MINUTES] = USUAL_MINUTES,
        mode: str = Mode.FACE_UP.value,
        difficulty: str = Difficulty.NORMAL.value,
    ) -> None:
        rules = DealKind(mode=Mode(mode), difficulty=Difficulty(difficulty))
        await self._start(interaction, rules, minutes)

    @on_press(race_views.START)
    async def start_usual(self, interaction: discord.Interaction) -> None:
        await self._start(interaction, DealKind(), USUAL_MINUTES)

    async def _start(self, interaction: discord.Interaction, rules: DealKind, minutes: int) -> None:
        location = await self._location(interaction)
        race = await self._races.start(player_of(interaction), location, rules, minutes)
        await self._post(interaction, race)

    @on_press(race_views.JOIN)
    async def join(self, interaction: discord.Interaction, race_id: int) -> None:
        race = await self._results.race(race_id)
        pressed = _post_pressed(interaction)
        if race.editable and not may_edit_posts(interaction):  # a right was taken away meanwhile
            await store.update(self.db, race_id, editable=False)
            race = replace(race, editable=False)
        # If the bot can no longer edit the post, the answer to this press is its only way to.
        must_refresh = pressed is not None and not self._posts.can_edit(race)
        if pressed and race.message is None:
            await store.update(self.db, race_id, message=pressed)
        if must_refresh and race.ended:
            await self.refresh(interaction, race_id)
        board = await self._races.join(player_of(interaction), race)
        if must_refresh and not race.ended:
            await self.refresh(interaction, race_id)
        await self.send_board(interaction, board)

    @on_press(race_views.REFRESH)
    async def refresh(self, interaction: discord.Interaction, race_id: int) -> None:
        """Redraw the post. This press's token then keeps it live for another while."""
        message = race_views.post(await self._results.standings(race_id))
        await replies.edit(interaction, self.avoid_double_tap(interaction, message))
        if interaction.message:
            await self._posts.note_post(
                race_id, interaction.message.id, interaction.token, follow_up=False
            )

    @on_press(race_views.STANDINGS)
    async def standings(self, interaction: discord.Interaction, game: int) -> None:
        standings = await self._results.standings_for_game(interaction.user.id, game)
        await self.send(interaction, race_views.table(standings, interaction.user.id))

    @on_press(race_views.TABLE)
    async def open_table(self, interaction: discord.Interaction, race_id: int) -> None:
        standings = await self._results.standings(race_id)
        await self.send(interaction, race_views.table(standings, interaction.user.id))

    @on_press(race_views.TABLE_PAGE)
    async def turn_page(
        self, interaction: discord.Interaction, race_id: int, page: int, _: int
    ) -> None:
        standings = await self._results.standings(race_id)
        await self.edit(interaction, race_views.table(standings, interaction.user.id, page))

    @on_press(race_views.END)
    async def end(self, interaction: discord.Interaction, race_id: int) -> None:
        is_admin = manages_server(interaction)
        if await self._races.end_early(player_of(interaction), race_id, is_admin=is_admin):
            await self.refresh(interaction, race_id)
        else:
            await self.send(interaction, race_views.asking_to_end(race_id))

    async def _end_as_admin(
        self, interaction: discord.Interaction, race_id: int, end: Callable[[int], Awaitable[None]]
    ) -> None:
        race = await self._results.race(race_id)
        if not manages_server(interaction) or race.server != interaction.guild_id:
            raise NotTheStarter
        await end(race_id)
        await self.edit(interaction, race_views.has_ended(await self._results.standings(race_id)))

    @on_press(race_views.END_WITH_RESULTS)
    async def end_with_results(self, interaction: discord.Interaction, race_id: int) -> None:
        await self._end_as_admin(interaction, race_id, self._results.end_now)

    @on_press(race_views.VOID)
    async def void(self, interaction: discord.Interaction, race_id: int) -> None:
        await self._end_as_admin(interaction, race_id, self._results.cancel)

    @on_press(race_views.KEEP_RACING)
    async def keep_racing(self, interaction: discord.Interaction) -> None:
        await self.edit(interaction, Message(cancelled()))

    @on_press(race_views.RESULT)
    async def result(self, interaction: discord.Interaction, race_id: int) -> None:
        board = await self._races.own_result(player_of(interaction), race_id)
        await self.send_board(interaction, board)

    @on_press(race_views.REVIEW)
    async def review(self, interaction: discord.Interaction, race_id: int) -> None:
        player = player_of(interaction)
        board = await self._races.own_result(player, race_id)
        found = await self.coach.review(player, board.game, board.revision)
        await self.show_review(interaction, found)

    @on_press(race_views.REMATCH)
    async def rematch(self, interaction: discord.Interaction, race_id: int) -> None:
        location = await self._location(interaction)
        try:
            race = await self._races.rematch(player_of(interaction), location, race_id)
        except RematchIsOn as rematch:
            await self.send(interaction, race_views.rematch_is_on(rematch.race))
        else:
            await self._post(interaction, race)
