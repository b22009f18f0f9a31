"""Hints and reviews, and what an open daily withholds from them."""

from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.hints import Hint, face_down_hint, face_up_hint
from bot.engine.review import Review, review
from bot.engine.rules import Mode
from bot.engine.scoring import is_winning
from bot.engine.sight import Sight, see
from bot.errors import Refused
from bot.service.dealer import Dealer, same_deal
from bot.service.table import Table, position_of
from bot.service.values import Board, Player
from bot.store.games import Game, Outcome


class SealedReview(NamedTuple):
    """All that may be said of an open daily."""

    board: Board
    fatal_move: int | None


class FullReview(NamedTuple):
    """A review, opened at one step of the player's line or the best line."""

    board: Board
    review: Review
    on_best_line: bool
    step: int  # moves made
    steps: int
    sight: Sight
    coming: tuple[Card | None, ...]  # the line's next move, if there is one
    can_retry: bool


class Coach:
    def __init__(self, table: Table, dealer: Dealer) -> None:
        self._table, self._dealer = table, dealer

    async def hint(self, player: Player, game_id: int, revision: int) -> tuple[Board, Hint]:
        table = self._table
        game = await table.live(player, game_id, revision)
        board = await table.board(player, game)
        if not board.can_hint:
            raise Refused("This game has no hints.")
        if game.mode is Mode.FACE_UP:
            job = (game.deal, game.wrap, game.moves)
            hint = await table.worker.queued(player.id, face_up_hint, *job)
        else:
            hint = face_down_hint(board.sight)
        if not game.assisted:
            return await table.amend(player, game._replace(assisted=True)), hint
        # A move made while the solver worked must not be painted over.
        await table.live(player, game_id, revision)
        return board, hint

    async def _review(self, game: Game) -> Review:
        job = (game.deal, game.wrap, game.moves)
        return await self._table.worker.queued(game.player, review, *job)

    async def review(
        self,
        player: Player,
        game_id: int,
        revision: int,
        on_best_line: bool = False,
        step: int | None = None,
    ) -> SealedReview | FullReview:
        """Without a step, opens just before the move that mattered most."""
        game = await self._table.finished(player, game_id, revision)
        board, found = await self._table.board(player, game), await self._review(game)
        if board.deal is None:
            return SealedReview(board, found.fatal_move)
        line = found.best_line if on_best_line else found.line
        if step is None:
            worst = found.fatal or max(found.slips, key=lambda slip: slip.cost, default=None)
            left_a_win = is_winning(found.reachable[-1]) and game.outcome is not Outcome.WON
            step = worst.number - 1 if worst and not left_a_win else len(line)
        step = min(step, len(line))
        position = position_of(game._replace(moves=line[:step]))
        coming = tuple(position.spell(line[step : step + 1]))
        sight = see(position, game.mode)
        return FullReview(
            board, found, on_best_line, step, len(line), sight, coming, not position.over
        )

    async def retry(
        self, player: Player, game_id: int, revision: int, on_best_line: bool, step: int
    ) -> Board:
        game = await self._table.finished(player, game_id, revision)
        if self._table.is_secret(game):
            raise Refused("An open daily can only be replayed from its start.")
        line = ((await self._review(game)).best_line if on_best_line else game.moves)[:step]
        retry = same_deal(game, player, f"retry:{game_id}:{line}")
        retry = retry._replace(moves=line, assisted=True)
        if position_of(retry).over:
            raise Refused("The game is over at that point. Step back, then retry.")
        return await self._dealer.start(player, retry, resume=False)
