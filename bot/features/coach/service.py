"""Hints and reviews, and what a sealed deal withholds from them."""

from bot.engine.hints import Hint, face_down_hint, face_up_hint
from bot.engine.review import Review, review
from bot.engine.rules import Mode
from bot.engine.scoring import is_winning
from bot.engine.sight import see
from bot.features.coach.model import FullReview, NoHints, NothingToRetry, SealedReview
from bot.game.model import Board, Game, Outcome, Player
from bot.game.refusals import Sealed
from bot.game.service.boards import Boards
from bot.game.service.dealer import Dealer
from bot.game.service.games import Games
from bot.platform.clock import Clock
from bot.platform.helper import Helper


class Coach:
    def __init__(
        self, helper: Helper, clock: Clock, finder: Games, dealer: Dealer, boards: Boards
    ) -> None:
        self._helper, self._clock = helper, clock
        self._games, self._dealer, self._boards = finder, dealer, boards

    async def hint(self, player: Player, game_id: int, revision: int) -> tuple[Board, Hint]:
        game = await self._games.live(player, game_id, revision)
        board = await self._boards.of(game)
        if not board.can_hint:
            raise NoHints
        if game.mode is Mode.FACE_UP:
            job = (game.deal, game.wrap, game.moves)
            hint = await self._helper.queued(player.id, face_up_hint, *job)
        else:
            hint = face_down_hint(board.sight)
        if not game.assisted:
            return await self._games.amend(player, game._replace(assisted=True)), hint
        # A move made while the solver worked must not be painted over.
        await self._games.live(player, game_id, revision)
        return board, hint

    async def _review(self, game: Game) -> Review:
        return await self._helper.queued(game.player, review, game.deal, game.wrap, game.moves)

    async def review(
        self,
        player: Player,
        game_id: int,
        revision: int,
        on_best_line: bool = False,
        step: int | None = None,
    ) -> SealedReview | FullReview:
        """Without a step, opens just before the move that mattered most."""
        game = await self._games.finished(player, game_id, revision)
        board, found = await self._boards.of(game), await self._review(game)
        if board.sealed_until:
            return SealedReview(board, found.fatal_move, board.sealed_until)
        line = found.best_line if on_best_line else found.line
        if step is None:
            worst = found.fatal or max(found.slips, key=lambda slip: slip.cost, default=None)
            left_a_win = is_winning(found.reachable[-1]) and game.outcome is not Outcome.WON
            step = worst.number - 1 if worst and not left_a_win else len(line)
        step = min(step, len(line))
        position = game._replace(moves=line[:step]).position()
        coming = tuple(position.spell(line[step : step + 1]))
        sight = see(position, game.mode)
        return FullReview(
            board, found, on_best_line, step, len(line), sight, coming, not position.over
        )

    async def retry(
        self, player: Player, game_id: int, revision: int, on_best_line: bool, step: int
    ) -> Board:
        game = await self._games.finished(player, game_id, revision)
        if game.sealed_until(self._clock()):
            raise Sealed
        line = ((await self._review(game)).best_line if on_best_line else game.moves)[:step]
        retry = game.again(player.id, f"retry:{game_id}:{line}")._replace(moves=line, assisted=True)
        if retry.position().over:
            raise NothingToRetry
        return await self._dealer.start(retry, resume=False)
