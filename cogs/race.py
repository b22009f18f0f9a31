"""/escalator-race."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.features.coach.service.coach import Coach
from bot.features.coach.views import review
from bot.features.race import buttons
from bot.features.race.model import MOST_MINUTES, USUAL_MINUTES, Field, RematchIsOn, Shelf, Venue
from bot.features.race.service.fields import Fields
from bot.features.race.service.races import Races
from bot.features.race.service.reach import Reach
from bot.features.race.views.post import post, private_copy, rematch_is_on
from bot.platform.discord import replies
from bot.platform.discord.boundary import post_claimed
from bot.text.language import N_
from cogs.base import Cog, on_press, player_of, with_rules


def _post_pressed(interaction: discord.Interaction) -> int | None:
    """None if the button was on a private note."""
    message = interaction.message
    return message.id if message and not message.flags.ephemeral else None


class RaceCog(Cog):
    async def _venue(self, interaction: discord.Interaction) -> Venue:
        visiting = interaction.is_user_integration() and not interaction.is_guild_integration()
        language = await self.public_language(interaction)
        return Venue(interaction.channel_id or 0, not visiting, interaction.token, language.code)

    async def _post(self, interaction: discord.Interaction, field: Field) -> None:
        withdraw = partial(self.parts[Races].withdraw, field.race.id)
        sent = await post_claimed(interaction, post(field), withdraw)
        await self.parts[Reach].found(field.race.id, sent.id, interaction.token, sent.follow_up)

    async def _update(self, interaction: discord.Interaction, field: Field) -> None:
        """The press's token then keeps the post live for another while."""
        await replies.replace(interaction, self.clear_of_finger(interaction, post(field)))
        if interaction.message:
            at = (interaction.message.id, interaction.token)
            await self.parts[Reach].found(field.race.id, *at, follow_up=False)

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
        rules = (Shelf(Mode(mode), Difficulty(difficulty)), minutes)
        field = await self.parts[Races].start(
            player_of(interaction), await self._venue(interaction), *rules
        )
        await self._post(interaction, field)

    @on_press(buttons.JOIN)
    async def join(self, interaction: discord.Interaction, race_id: int) -> None:
        race = await self.parts[Fields].race(race_id)
        reach, pressed = self.parts[Reach], _post_pressed(interaction)
        behind = pressed and reach.is_lost(race)
        if pressed and race.message is None:
            await reach.locate(race_id, pressed)
        if behind and race.ended:
            await self.refresh(interaction, race_id)
        board = await self.parts[Races].join(player_of(interaction), race)
        if behind and not race.ended:
            await self.refresh(interaction, race_id)
        await self.send_board(interaction, board)

    @on_press(buttons.REFRESH)
    async def refresh(self, interaction: discord.Interaction, race: int) -> None:
        await self._update(interaction, await self.parts[Fields].of(race))

    @on_press(buttons.FIELD)
    async def field(self, interaction: discord.Interaction, game: int) -> None:
        field = await self.parts[Fields].around(interaction.user.id, game)
        await self.send(interaction, private_copy(field))

    @on_press(buttons.END)
    async def end(self, interaction: discord.Interaction, race: int) -> None:
        await self._update(
            interaction, await self.parts[Races].end_early(player_of(interaction), race)
        )

    @on_press(buttons.REVIEW)
    async def review(self, interaction: discord.Interaction, race: int) -> None:
        player = player_of(interaction)
        board = await self.parts[Races].own_result(player, race)
        found = await self.parts[Coach].review(player, board.game, board.revision)
        message = await review.render(self.screens, self.parts.helper, player.id, found)
        await self.send(interaction, message, board.style)

    @on_press(buttons.REMATCH)
    async def rematch(self, interaction: discord.Interaction, race: int) -> None:
        try:
            field = await self.parts[Races].rematch(
                player_of(interaction), await self._venue(interaction), race
            )
        except RematchIsOn as rematch:
            await self.send(interaction, rematch_is_on(rematch.race))
        else:
            await self._post(interaction, field)
