"""Hints and reviews, and what a sealed deal withholds from them."""

from bot.engine.hints import Hint, face_down_hint, face_up_hint
from bot.engine.rules import Line, Mode
from bot.engine.scoring import is_winning
from bot.engine.sight import see
from bot.features.coach import model
from bot.features.coach.model import Analysis, FullReview, Retry, SealedReview, Step, Track
from bot.features.coach.service.analysis import analyse, best_move
from bot.game.model import Board, Game, Outcome, Player
from bot.game.progress import is_forced
from bot.game.refusals import Sealed, Stale
from bot.game.service.boards import Boards
from bot.game.service.dealer import Dealer
from bot.game.service.games import Games
from bot.game.service.play import Play
from bot.platform.clock import Clock
from bot.platform.helper import Helper


def _step(game: Game, track: Track, line: Line, made: int) -> Step:
    position = game._replace(moves=line[:made]).position()
    return Step(track, made, see(position, game.mode), tuple(position.spell(line[made : made + 1])))


def _telling_step(game: Game, analysis: Analysis) -> int:
    """Just before the move that mattered most, or else the end."""
    found = analysis.review
    worst = found.fatal or max(found.slips, key=lambda slip: slip.cost, default=None)
    left_a_win = is_winning(found.reachable[-1]) and game.outcome is not Outcome.WON
    return worst.number - 1 if worst and not left_a_win else len(game.moves)


class Coach:
    def __init__(
        self,
        helper: Helper,
        clock: Clock,
        finder: Games,
        dealer: Dealer,
        play: Play,
        boards: Boards,
    ) -> None:
        self._helper, self._clock, self._games = helper, clock, finder
        self._dealer, self._play, self._boards = dealer, play, boards

    async def hint(self, player: Player, game_id: int, revision: int) -> tuple[Board, Hint]:
        game = await self._games.live(player, game_id, revision)
        board = await self._boards.of(game)
        if not board.can_hint:
            raise model.NoHints
        if game.mode is Mode.FACE_UP:
            job = (game.deal, game.wrap, game.moves)
            hint = await self._helper.queued(player.id, face_up_hint, *job)
        else:
            hint = face_down_hint(board.sight)
        if not game.assisted:
            board = await self._play.mark_assisted(player, game)
            await self._play.note_help(player, game.deal)
            return board, hint
        await self._play.note_help(player, game.deal)
        # A move made while the solver worked must not be painted over.
        await self._games.live(player, game_id, revision)
        return board, hint

    async def _analyse(self, game: Game) -> Analysis:
        await self._play.note_help(Player(game.player, ""), game.deal)
        job = (game.deal, game.wrap, game.mode, game.moves)
        return await self._helper.queued(game.player, analyse, *job)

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
        self, player: Player, game_id: int, revision: int, track: Track, made: int
    ) -> SealedReview | FullReview:
        return await self._open(await self._reviewed(player, game_id, revision), track, made)

    async def _open(
        self, game: Game, track: Track = Track.OWN, made: int | None = None
    ) -> SealedReview | FullReview:
        if not (board := await self._boards.of(game)).can_review:
            raise Sealed
        analysis = await self._analyse(game)
        if board.sealed_until:
            fatal = analysis.review.fatal_move
            losing = _step(game, Track.OWN, game.moves, fatal - 1) if fatal else None
            return SealedReview(board, board.sealed_until, losing)
        line = analysis.lines[track]
        made = _telling_step(game, analysis) if made is None else min(made, len(line))
        positions = game._replace(moves="").position().along(line[:-1])
        stops = [index for index, position in enumerate(positions) if not is_forced(position)]
        return FullReview(board, analysis, _step(game, track, line, made), [*stops, len(line)])

    async def retry(
        self, player: Player, game_id: int, revision: int, track: Track, made: int
    ) -> Retry:
        game = await self._reviewed(player, game_id, revision)
        if game.sealed_until(self._clock()):
            raise Sealed
        analysis = await self._analyse(game)
        line = analysis.lines[track][:made]
        again = game.again(player.id, f"retry:{game_id}:{line}")._replace(moves=line, assisted=True)
        if again.position().over:
            raise model.NothingToRetry
        board = await self._dealer.start(player, again, resume=False)
        if board.outcome:
            return Retry(board, None, None, None)
        again = await self._games.load(board.game)
        best = await self._helper.queued(player.id, best_move, game.deal, game.wrap, again.moves)
        (card,) = again.position().spell(str(best))
        fatal = analysis.review.fatal_move
        lost_here = fatal is not None and again.moves == game.moves[: fatal - 1]
        return Retry(board, best, card, analysis if lost_here else None)
