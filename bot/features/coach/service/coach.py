"""Hints and reviews, and what a sealed deal withholds from them."""

from collections.abc import Set
from dataclasses import replace

from bot.engine.hints import Hint, face_up_hint
from bot.engine.rules import Line, Mode
from bot.engine.sight import see
from bot.engine.solver import winnable_from
from bot.features.coach import model
from bot.features.coach.model import (
    Analysis,
    FullReview,
    Guess,
    ReviewLine,
    ReviewStep,
    SealedReview,
)
from bot.features.coach.service.analysis import analyse, first_steps
from bot.features.coach.service.guesses import guess
from bot.features.coach.service.unseen_reviews import UnseenReviews
from bot.game.model import Board, Game, Player
from bot.game.progress import gone_by, is_forced
from bot.game.refusals import Sealed, Stale
from bot.game.service.boards import Boards
from bot.game.service.dealer import Dealer
from bot.game.service.games import Games
from bot.game.service.play import Play
from bot.game.store import games as game_store
from bot.game.store import losing_lines
from bot.platform.clock import Clock
from bot.platform.database.sql import Database
from bot.platform.worker import WorkerProcess


def _stops(game: Game, moves: Line, turning_points: Set[int]) -> list[int]:
    """The steps that the arrows lead to: face up a run at a time, and face down each choice."""
    if game.mode is Mode.FACE_DOWN:
        positions = enumerate(game.start().along(moves[:-1]))
        return sorted({len(moves), *(at for at, position in positions if not is_forced(position))})
    cards = game.start().spell(moves)
    stops = [0]
    for at in range(1, len(moves) + 1):
        ends_a_run = at == len(moves) or (cards[at - 1] and not cards[at])
        is_full = len(first_steps(cards[stops[-1] : at + 1])) == at - stops[-1]
        if ends_a_run or is_full or at in turning_points:
            stops.append(at)
    return stops


def _step(game: Game, line: ReviewLine, moves: Line, made: int, until: int) -> ReviewStep:
    position = game.start().replay(moves[:made])
    coming = moves[made : made + 1]
    return ReviewStep(
        line=line,
        made=made,
        sight=see(position, game.mode),
        gone=gone_by(position, game.mode),
        move=int(coming) if coming else None,
        card=next(iter(position.spell(coming)), None),
        run=tuple(position.spell(moves[made:until])),
        can_win=not position.over and winnable_from(position),
    )


class Coach:
    """Hints, reviews, and playing on from a review. Whatever shows a better move is help."""

    def __init__(
        self,
        *,
        db: Database,
        worker: WorkerProcess,
        clock: Clock,
        games: Games,
        dealer: Dealer,
        play: Play,
        boards: Boards,
        unseen: UnseenReviews,
    ) -> None:
        self._db = db
        self._unseen = unseen
        self._worker = worker
        self._clock = clock
        self._games = games
        self._dealer = dealer
        self._play = play
        self._boards = boards

    async def hint(self, player: Player, game_id: int, revision: int) -> tuple[Board, Hint | Guess]:
        game = await self._games.live(player, game_id, revision)
        board = await self._boards.of(game)
        if not board.can_hint:
            raise model.NoHints
        hint: Hint | Guess
        if game.mode is Mode.FACE_UP:
            hint = await self._worker.run(player.id, face_up_hint, game.deal, game.wrap, game.moves)
        else:
            hint = guess(game, await losing_lines.on_deal_of(self._db, game))
        if not game.assisted:
            board = await self._play.mark_assisted(player, game)
            await self._play.record_help(player.id, game.deal)
            return board, hint
        await self._play.record_help(player.id, game.deal)
        # This raises Stale if a move was made while the solver worked.
        await self._games.live(player, game_id, revision)
        return board, hint

    async def _analyse(self, game: Game) -> Analysis:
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
        if fatal := analysis.review.fatal_move:
            await losing_lines.add(self._db, game, game.moves[:fatal])
        if board.sealed_until:
            losing = _step(game, ReviewLine.OWN, game.moves, fatal - 1, fatal) if fatal else None
            return SealedReview(board=board, opens=board.sealed_until, losing=losing)
        moves = analysis.lines[line]
        made = analysis.key_step(won=bool(board.win)) if made is None else min(made, len(moves))
        slips = {slip.number - 1 for slip in analysis.review.slips}
        if line is ReviewLine.BEST or made in slips:
            await self._play.record_help(game.player, game.deal)
        else:
            await game_store.mark_open_games_assisted(self._db, game.player, game.deal)
        await self._unseen.mark_seen(game)
        around_slips = slips | {at + 1 for at in slips}
        stops = _stops(
            game, moves, around_slips if line is ReviewLine.OWN else {analysis.fork(line)}
        )
        until = next((stop for stop in stops if stop > made), made)
        step = _step(game, line, moves, made, until)
        return FullReview(board=board, analysis=analysis, step=step, stops=stops)

    async def play_from(
        self, player: Player, game_id: int, revision: int, line: ReviewLine, made: int
    ) -> Board:
        """Start a game that stops losing moves, from a step of the review."""
        game = await self._reviewed(player, game_id, revision)
        if game.sealed_until(self._clock()):
            raise Sealed
        moves = (await self._analyse(game)).lines[line][:made]
        again = game.again(player.id, f"from:{game_id}:{moves}")
        again = replace(again, kind=model.FROM_HERE, moves=moves, rescues=0)
        if again.position().over or not winnable_from(again.position()):
            raise model.NoWinLeft
        return await self._dealer.start(player, again, resume=False)
