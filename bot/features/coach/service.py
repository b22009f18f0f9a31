"""Hints, reviews and second chances."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.engine.cards import RANK
from bot.engine.hints import Hint, Reason, face_down_hint, face_up_hint
from bot.engine.rules import DRAW, Line, Mode, Position
from bot.engine.sight import see
from bot.engine.solver import winnable_from
from bot.features.coach import model
from bot.features.coach.analysis import analyse, step_at, stops_along
from bot.game.model import Board, Game, Player
from bot.game.progress import losing_move_number
from bot.game.refusals import Stale
from bot.game.service.boards import Boards
from bot.game.service.dealer import Dealer
from bot.game.service.endings import Ending
from bot.game.service.games import Games
from bot.game.service.help import Help
from bot.game.service.play import Play
from bot.game.store import games as game_store
from bot.game.store import losing_lines
from bot.platform.database.sql import Database, Sql
from bot.platform.worker import WorkerProcess


def _state(position: Position) -> tuple[int, int, int]:
    """All that decides whether a position can be won, whichever line led to it."""
    return position.shape, position.drawn, RANK[position.top]


def _moves_before_loss(lost: Game) -> int:
    """All of them, if the game ended while it could be won."""
    number = losing_move_number(lost.start(), lost.moves)
    return number - 1 if number else len(lost.moves)


def guess(game: Game, losing_lines: Iterable[Line]) -> model.Guess:
    """The rule of thumb's choice, among the moves that the player has not been shown to lose."""
    position = game.position()
    lost = {_state(game.start().replay(line)) for line in losing_lines}
    sight = see(position, game.mode)
    left = tuple(move for move in sight.moves if _state(position.after(move)) not in lost)
    if not left:
        raise model.EveryMoveLoses
    hint: Hint = face_down_hint(sight._replace(moves=left))
    # These two reasons speak of every card that plays.
    is_last_resort = hint.reason in (Reason.STUCK, Reason.ONLY_PLAY) and bool(
        set(sight.moves) - {*left, DRAW}
    )
    return model.Guess(hint=hint, is_last_resort=is_last_resort)


@dataclass
class Coach:
    """Hints, reviews, and playing on from a review. Whatever shows a better move is help."""

    _db: Database
    _worker: WorkerProcess
    _games: Games
    _dealer: Dealer
    _play: Play
    _boards: Boards
    _help: Help

    async def hint(
        self, player: Player, game_id: int, revision: int
    ) -> tuple[Board, Hint | model.Guess]:
        game = await self._games.live(player, game_id, revision)
        board = await self._boards.of(game)
        if not board.can_hint:
            raise model.NoHints
        hint: Hint | model.Guess
        if game.mode is Mode.FACE_UP:
            hint = await self._worker.run(player.id, face_up_hint, game.deal, game.wrap, game.moves)
        else:
            hint = guess(game, await losing_lines.on_deal_of(self._db, game))
        if game.assisted:  # either raises Stale if a move was made while the solver worked
            await self._games.live(player, game_id, revision)
        else:
            board = await self._play.mark_assisted(player, game)
        await game_store.record_help(self._db, player.id, game.deal)
        return board, hint

    async def _analyse(self, game: Game) -> model.Analysis:
        return await self._worker.run(game.player, analyse, game.played_line())

    async def _reviewed(self, player: Player, game_id: int, revision: int) -> Game:
        try:
            return await self._games.finished(player, game_id, revision)
        except Stale as stale:
            raise model.OutdatedReview(stale.board) from None

    async def question(self, lost: Game) -> model.Question:
        """Seeing which move lost is not help."""
        made = _moves_before_loss(lost)
        if made < len(lost.moves):
            await losing_lines.add(self._db, lost, lost.moves[: made + 1])
        step = step_at(lost, model.ReviewLine.OWN, lost.moves, made)
        return model.Question(board=await self._boards.of(lost), step=step)

    async def review(self, player: Player, game_id: int, revision: int) -> model.FullReview:
        """A review is help, so this may raise CountAtStake."""
        return await self._open(await self._games.finished(player, game_id, revision))

    async def step(
        self, player: Player, game_id: int, revision: int, line: model.ReviewLine, made: int
    ) -> model.FullReview:
        """The review after `made` moves of one of its lines."""
        return await self._open(await self._reviewed(player, game_id, revision), line, made)

    async def _open(
        self, game: Game, line: model.ReviewLine = model.ReviewLine.OWN, made: int | None = None
    ) -> model.FullReview:
        await self._help.give(self._db, game.player, game.deal)
        board = await self._boards.of(game)
        analysis = await self._analyse(game)
        if made is None and (fatal := analysis.review.fatal_move):
            await losing_lines.add(self._db, game, game.moves[:fatal])
        moves = analysis.lines[line]
        made = analysis.key_step(won=bool(board.win)) if made is None else made
        slips = {slip.number - 1 for slip in analysis.review.slips}
        around_slips = slips | {at + 1 for at in slips}
        stops = stops_along(
            game, moves, around_slips if line is model.ReviewLine.OWN else {analysis.fork(line)}
        )
        step = step_at(game, line, moves, made, stops)
        return model.FullReview(board=board, analysis=analysis, step=step, stops=stops)

    async def play_from(
        self, player: Player, game_id: int, revision: int, line: model.ReviewLine, made: int
    ) -> Board:
        """Start a game that stops losing moves, from a step of the review."""
        game = await self._reviewed(player, game_id, revision)
        moves = (await self._analyse(game)).lines[line][:made]
        again = game.again(player.id, f"from:{game_id}:{moves}")
        again = replace(again, kind=model.FROM_HERE, moves=moves, rescues=0)
        if again.position().over or not winnable_from(again.position()):
            raise model.NoWinLeft
        return await self._dealer.start(player, again, resume=False)


async def record_cleared(tx: Sql, ending: Ending) -> None:
    await game_store.record_cleared(tx, ending.game)


@dataclass
class SecondChances:
    """A second chance is a game of its own, so the lost game and all that it counted for stay."""

    _db: Database
    _games: Games
    _dealer: Dealer
    _play: Play
    _boards: Boards

    async def take(self, player: Player, game_id: int) -> Board:
        """A lost game's one second chance: new, as it was left, or finished."""
        lost = await self._games.own(player, game_id)
        if not lost.second_chance:
            await self._begin(lost)
            lost = await self._games.load(game_id)
        if not lost.second_chance:  # an Undo came first
            raise model.NoSecondChance
        return await self._play.resume(player, lost.second_chance)

    async def _begin(self, lost: Game) -> None:
        if not lost.offers_second_chance:
            raise model.NoSecondChance
        made = _moves_before_loss(lost)
        game = replace(
            lost.again(lost.player, f"second chance:{lost.id}"),
            kind=model.SECOND_CHANCE,
            moves=lost.moves[:made],
            crossed=lost.moves[made : made + 1],
            rescues=1,
            continues=lost.id,
        )
        state = await self._dealer.prepare(game)
        async with self._db.transaction(lost.player) as tx:
            await game_store.mark_open_games_assisted(tx, lost.player, lost.deal)
            if await game_store.add_second_chance(tx, lost, state.game) and game.crossed:
                await losing_lines.add(tx, lost, game.moves + game.crossed)

    async def loss_cleared_by(self, second_chance: Board) -> model.ClearedLoss:
        assert second_chance.continues
        lost = await self._games.load(second_chance.continues)
        return model.ClearedLoss(
            board=await self._boards.of(lost), is_counted=lost.public_rescues is not None
        )
