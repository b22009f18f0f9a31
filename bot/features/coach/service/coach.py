"""Hints and reviews, and what a sealed deal withholds from them."""

from dataclasses import replace

from bot.engine.hints import Hint, face_down_hint, face_up_hint
from bot.engine.rules import Line, Mode
from bot.engine.sight import see
from bot.features.coach import model
from bot.features.coach.model import (
    Analysis,
    FullReview,
    RetryBoard,
    ReviewLine,
    ReviewStep,
    SealedReview,
)
from bot.features.coach.service.analysis import analyse, best_move
from bot.game.model import Board, Game, Player
from bot.game.progress import gone_by, is_forced
from bot.game.refusals import Sealed, Stale
from bot.game.service.boards import Boards
from bot.game.service.dealer import Dealer
from bot.game.service.games import Games
from bot.game.service.play import Play
from bot.platform.clock import Clock
from bot.platform.worker import WorkerProcess


def _step(game: Game, line: ReviewLine, moves: Line, made: int) -> ReviewStep:
    position = game.start().replay(moves[:made])
    coming = moves[made : made + 1]
    return ReviewStep(
        line=line,
        made=made,
        sight=see(position, game.mode),
        gone=gone_by(position, game.mode),
        move=int(coming) if coming else None,
        card=next(iter(position.spell(coming)), None),
    )


class Coach:
    """Hints, reviews and retries. Each counts as help on the player's open games of the deal."""

    def __init__(
        self,
        *,
        worker: WorkerProcess,
        clock: Clock,
        games: Games,
        dealer: Dealer,
        play: Play,
        boards: Boards,
    ) -> None:
        self._worker = worker
        self._clock = clock
        self._games = games
        self._dealer = dealer
        self._play = play
        self._boards = boards

    async def hint(self, player: Player, game_id: int, revision: int) -> tuple[Board, Hint]:
        game = await self._games.live(player, game_id, revision)
        board = await self._boards.of(game)
        if not board.can_hint:
            raise model.NoHints
        if game.mode is Mode.FACE_UP:
            hint = await self._worker.run(player.id, face_up_hint, game.deal, game.wrap, game.moves)
        else:
            hint = face_down_hint(board.sight)
        if not game.assisted:
            board = await self._play.mark_assisted(player, game)
            await self._play.mark_deal_assisted(player.id, game.deal)
            return board, hint
        await self._play.mark_deal_assisted(player.id, game.deal)
        # This raises Stale if a move was made while the solver worked.
        await self._games.live(player, game_id, revision)
        return board, hint

    async def _analyse(self, game: Game) -> Analysis:
        await self._play.mark_deal_assisted(game.player, game.deal)
        return await self._worker.run(game.player, analyse, game.played_line())

    async def _reviewed(self, player: Player, game_id: int, revision: int) -> Game:
        try:
            return await self._games.finished(player, game_id, revision)
        except Stale as stale:
            raise model.OutdatedReview(stale.board) from None

    async def review(
        self, player: Player, game_id: int, revision: int
    ) -> SealedReview | FullReview:
        return await self._open(await self._games.finished(player, game_id, revision))

    async def step(
        self, player: Player, game_id: int, revision: int, line: ReviewLine, made: int
    ) -> SealedReview | FullReview:
        """The review after `made` moves of one of its lines."""
        return await self._open(await self._reviewed(player, game_id, revision), line, made)

    async def _open(
        self, game: Game, line: ReviewLine = ReviewLine.OWN, made: int | None = None
    ) -> SealedReview | FullReview:
        board = await self._boards.of(game)
        if not board.can_review:
            raise Sealed
        analysis = await self._analyse(game)
        if board.sealed_until:
            fatal = analysis.review.fatal_move
            losing = _step(game, ReviewLine.OWN, game.moves, fatal - 1) if fatal else None
            return SealedReview(board=board, opens=board.sealed_until, losing=losing)
        moves = analysis.lines[line]
        made = analysis.key_step(won=bool(board.win)) if made is None else min(made, len(moves))
        positions = game.start().along(moves[:-1])
        stops = [index for index, position in enumerate(positions) if not is_forced(position)]
        return FullReview(
            board=board,
            analysis=analysis,
            step=_step(game, line, moves, made),
            stops=[*stops, len(moves)],
        )

    async def retry(
        self, player: Player, game_id: int, revision: int, line: ReviewLine, made: int
    ) -> RetryBoard:
        """Start an assisted game from a step of the review."""
        game = await self._reviewed(player, game_id, revision)
        if game.sealed_until(self._clock()):
            raise Sealed
        analysis = await self._analyse(game)
        moves = analysis.lines[line][:made]
        again = replace(
            game.again(player.id, f"retry:{game_id}:{moves}"), moves=moves, assisted=True
        )
        if again.position().over:
            raise model.NothingToRetry
        board = await self._dealer.start(player, again, resume=False)
        if board.outcome:
            return RetryBoard(board=board, best=None, card=None, mistake=None)
        again = await self._games.load(board.game)
        is_at_the_loss = again.moves == game.moves[: analysis.fork(ReviewLine.RESCUE)]
        mistake = analysis.mistake if is_at_the_loss and line is not ReviewLine.BEST else None
        if mistake:
            best = int(mistake.rescue[0])
        else:
            best = await self._worker.run(player.id, best_move, again.played_line())
        (card,) = again.position().spell(str(best))
        return RetryBoard(board=board, best=best, card=card, mistake=mistake)
