"""Hints, reviews and second chances."""

import discord

from bot.engine.rules import Mode
from bot.features.coach.model import OutdatedReview, ReviewLine
from bot.features.coach.service import SecondChances
from bot.features.coach.views import buttons, hints, review, second_chance
from bot.game.service.dealer import Dealer
from bot.game.service.play import Play
from cogs.base import Cog, on_press, player_of


class CoachCog(Cog):
    """The Hint and Second chance buttons, and the review with its buttons."""

    _dealer: Dealer
    _play: Play
    _second_chances: SecondChances

    @on_press(buttons.HINT)
    async def hint(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        board, hint = await self.coach.hint(player_of(interaction), game, revision)
        await self.use_language_of(interaction, board)
        await self.update_board(interaction, board, hints.hint_note(board, hint))

    @on_press(buttons.BACK)
    async def go_back(
        self, interaction: discord.Interaction, game: int, revision: int, keep: int
    ) -> None:
        board = await self._play.undo(player_of(interaction), game, revision, keep)
        await self.update_board(interaction, board)

    @on_press(buttons.REVIEW)
    async def review(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        found = await self.coach.review(player_of(interaction), game, revision)
        await self.show_review(interaction, found)

    @on_press(buttons.ANSWER)
    async def answer(self, interaction: discord.Interaction, game: int) -> None:
        player = player_of(interaction)
        lost = await self.help_with_deal.accept(player, game)
        found = await self.coach.review(player, lost.id, lost.revision)
        await self.show_review(interaction, found, in_place=True)

    @on_press(buttons.ANSWER_WITH_BOARD)
    async def answer_with_another_board(
        self, interaction: discord.Interaction, game: int, face_down: int, wrap: int
    ) -> None:
        player = player_of(interaction)
        await self.help_with_deal.accept(player, game)
        mode = Mode.FACE_DOWN if face_down else Mode.FACE_UP
        board = await self._dealer.replay(player, game, mode, wrap=bool(wrap))
        await self.update_board(interaction, board)

    @on_press(buttons.SHOW)
    async def show(
        self,
        interaction: discord.Interaction,
        game: int,
        revision: int,
        line: int,
        own: int,
        best: int,
        _: int,
    ) -> None:
        steps = {ReviewLine.OWN: own, ReviewLine.BEST: best}
        shown = ReviewLine(line)
        player = player_of(interaction)
        try:
            found = await self.coach.step(player, game, revision, shown, steps[shown])
        except OutdatedReview as outdated:
            await self.edit(interaction, review.outdated(outdated.board))
        else:
            await self.show_review(interaction, found, steps, in_place=True)

    @on_press(buttons.PLAY_FROM)
    async def play_from(
        self, interaction: discord.Interaction, game: int, revision: int, line: int, made: int
    ) -> None:
        player = player_of(interaction)
        try:
            board = await self.coach.play_from(player, game, revision, ReviewLine(line), made)
        except OutdatedReview as outdated:
            await self.edit(interaction, review.outdated(outdated.board))
        else:
            await self.send_board(interaction, board, second_chance.opening_note(board))

    @on_press(buttons.SECOND_CHANCE)
    async def second_chance(self, interaction: discord.Interaction, game: int) -> None:
        board = await self._second_chances.take(player_of(interaction), game)
        await self.send_board(interaction, board, second_chance.opening_note(board))
