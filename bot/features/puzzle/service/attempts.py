"""Playing a puzzle. A rated result is saved in the transaction that saves its last move."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace

from bot.engine.hints import face_up_hint
from bot.engine.pyramid import MASKS, ROWS
from bot.engine.rules import IllegalMove, Mode, Move, Position
from bot.engine.sight import see
from bot.engine.solver import winnable_from
from bot.features.puzzle import store
from bot.features.puzzle.model import (
    AnswerStep,
    Attempt,
    AttemptKey,
    AttemptState,
    PuzzleBoard,
    PuzzleGone,
)
from bot.features.puzzle.service import catalogue, rating
from bot.features.puzzle.service.solving import explain, is_one_move, is_solved, rest_of
from bot.game.ids import IdGenerator
from bot.game.progress import Progress, is_forced
from bot.game.service.games import Games
from bot.game.store import players
from bot.platform.clock import Clock
from bot.platform.database import lock_ids
from bot.platform.database.sql import Database, Sql, Transaction
from bot.platform.worker import WorkerProcess


def from_the_start(attempt: Attempt) -> Attempt:
    """The attempt begun again, which is never rated."""
    return replace(
        attempt,
        moves="",
        revision=attempt.revision + 1,
        state=AttemptState.OPEN,
        rated=False,
        skipped=False,
        crossed="",
        rescues=0,
    )


async def reopen(tx: Sql, player: int, key: AttemptKey) -> Attempt | None:
    """The player's attempt, begun again if it was ended or skipped. None if they have none."""
    attempt = await store.load(tx, player, key)
    if attempt and (attempt.skipped or attempt.state is not AttemptState.OPEN):
        attempt = from_the_start(attempt)
        await store.save(tx, attempt)
    return attempt


def _is_open_at(attempt: Attempt, revision: int) -> bool:
    return attempt.state is AttemptState.OPEN and attempt.revision == revision


def _rows_with_cards(position: Position) -> int:
    return sum(1 for row in ROWS if MASKS[position.shape] >> row.start)


@dataclass
class Attempts:
    """The buttons on a puzzle. A stale press changes nothing, and gets the current board."""

    _db: Database
    _worker: WorkerProcess
    _clock: Clock
    _ids: IdGenerator
    _games: Games
    _listeners: list[Callable[[Sql, int], Awaitable[None]]] = field(default_factory=list)

    def listen(self, listener: Callable[[Sql, int], Awaitable[None]]) -> None:
        """Call `listener` with each player whose rating changes, in the same transaction."""
        self._listeners.append(listener)

    async def load(self, player: int, key: AttemptKey) -> Attempt:
        attempt = await store.load(self._db, player, key)
        if attempt is None:
            raise PuzzleGone
        return attempt

    async def show(self, attempt: Attempt) -> PuzzleBoard:
        """The attempt's board. The rating and the ideas are added once there is a result."""
        start = attempt.start()
        failed = attempt.state is AttemptState.FAILED
        progress = Progress.along(start, attempt.moves[:-1] if failed else attempt.moves)
        board = PuzzleBoard(
            attempt=attempt,
            sight=see(progress.position, Mode.FACE_UP),
            height=_rows_with_cards(start),
            style=(await players.preferences(self._db, attempt.player)).style,
            auto_drawn=progress.auto_drawn(),
        )
        if attempt.game:
            lost = await self._games.load(attempt.game)
            deal = lost.deal if lost.shows_number(self._clock()) else None
            board = replace(board, lost_daily=lost.day, lost_deal=deal)
        if attempt.state is AttemptState.SOLVED and not is_one_move(start):
            board = replace(board, rest=rest_of(progress.position))
        missed_by_hint = attempt.rated and not attempt.pending
        if attempt.state is AttemptState.OPEN and not missed_by_hint:
            return board
        return replace(
            board,
            rating=await store.rating(self._db, attempt.player) if attempt.rated else None,
            ideas=catalogue.puzzle(attempt.puzzle).ideas if attempt.puzzle else None,
            miss=await self._worker.run(attempt.player, explain, attempt) if failed else None,
        )

    async def _save_rated(
        self, tx: Transaction, attempt: Attempt, *, solved: bool
    ) -> Attempt | None:
        number = attempt.puzzle
        before = await store.rating(tx, attempt.player)
        await tx.lock(lock_ids.puzzle(number))
        learnt = await store.levels(tx, [number])
        level = learnt.get(number) or rating.starting_level(catalogue.puzzle(number))
        after = rating.after(before, level, solved=solved)
        attempt = replace(
            attempt,
            solved=solved,
            rating=after.player.points,
            change=after.player.points - before.points,
            rated_at=self._ids.next(),
            rated_revision=attempt.revision,
        )
        if not await store.save(tx, attempt):
            return None
        await store.save_rating(tx, attempt.player, after.player)
        if before.settled:
            await store.save_level(tx, number, after.puzzle)
        for listener in self._listeners:
            await listener(tx, attempt.player)
        return attempt

    async def _save(self, attempt: Attempt, *, solved: bool | None = None) -> Attempt | None:
        """Save the attempt, or return None if another press changed it first.

        `solved` is its result, which is rated if the attempt was waiting for one.
        """
        if solved is None or not attempt.pending:
            return attempt if await store.save(self._db, attempt) else None
        async with self._db.transaction(attempt.player) as tx:
            return await self._save_rated(tx, attempt, solved=solved)

    async def _save_and_show(self, attempt: Attempt, *, solved: bool | None = None) -> PuzzleBoard:
        saved = await self._save(attempt, solved=solved)
        return await self.show(saved or await self.load(attempt.player, attempt.key))

    async def move(self, player: int, key: AttemptKey, revision: int, move: Move) -> PuzzleBoard:
        """Make a move and the forced draws after it.

        A move that cannot win ends the attempt. In a second chance it is crossed out instead.
        """
        attempt = await self.load(player, key)
        if not _is_open_at(attempt, revision):
            return await self.show(attempt)
        if str(move) in attempt.crossed:
            raise IllegalMove
        progress = Progress.along(attempt.start(), attempt.moves).after(move)
        attempt = replace(attempt, revision=revision + 1)
        keeps_the_win = winnable_from(progress.position)
        if attempt.rescues and not keeps_the_win:
            crossed = attempt.crossed + str(move)
            stopped = replace(attempt, crossed=crossed, rescues=attempt.rescues + 1)
            return await self._save_and_show(stopped)
        attempt = replace(attempt, moves=progress.moves, crossed="")
        if not keeps_the_win:
            await store.mark_helped(self._db, attempt)  # a miss tells of one move that loses
            failed = replace(attempt, state=AttemptState.FAILED)
            return await self._save_and_show(failed, solved=False)
        if is_solved(attempt.start(), progress.position):
            won = replace(attempt, state=AttemptState.SOLVED)
            return await self._save_and_show(won, solved=True)
        return await self._save_and_show(replace(attempt, moves=progress.with_forced_draws().moves))

    async def hint(self, player: int, key: AttemptKey, revision: int) -> PuzzleBoard:
        """The board with a hint. On a rated puzzle, that counts as a miss."""
        attempt = await self.load(player, key)
        if not _is_open_at(attempt, revision) or attempt.rescues:
            return await self.show(attempt)
        line = attempt.lead_in + attempt.moves
        hint = await self._worker.run(player, face_up_hint, attempt.deal, attempt.wrap, line)
        await store.mark_helped(self._db, attempt)
        if attempt.pending:
            await self._save(replace(attempt, revision=revision + 1), solved=False)
        latest = await self.load(player, key)
        board = await self.show(latest)
        # If a move was made while the solver worked, the hint is for another position.
        unmoved = latest.state is AttemptState.OPEN and latest.moves == attempt.moves
        return replace(board, hint=hint) if unmoved and not latest.pending else board

    async def second_chance(self, player: int, key: AttemptKey, revision: int) -> PuzzleBoard:
        """Go on, unrated, from just before the move that missed."""
        attempt = await self.load(player, key)
        if attempt.revision != revision or attempt.state is not AttemptState.FAILED:
            return await self.show(attempt)
        kept = attempt.moves[:-1]
        again = replace(from_the_start(attempt), moves=kept, crossed=attempt.moves[-1], rescues=1)
        return await self._save_and_show(again)

    async def answer(self, player: int, key: AttemptKey, revision: int, made: int) -> PuzzleBoard:
        """The board after `made` moves of the answer, which is shown only after a miss."""
        attempt = await self.load(player, key)
        board = await self.show(attempt)
        if attempt.revision != revision or board.miss is None:
            return board
        line = board.miss.answer
        positions = list(attempt.start().along(line))
        made = min(made, len(line))
        choices = [at for at, position in enumerate(positions) if not is_forced(position)]
        coming = line[made : made + 1]
        step = AnswerStep(
            move=int(coming) if coming else None,
            card=next(iter(positions[made].spell(coming)), None),
            is_at_the_miss=made == len(attempt.moves) - 1,
            back=max((at for at in choices if at < made), default=None),
            forward=min((at for at in choices if at > made), default=None),
        )
        return replace(
            board,
            sight=see(positions[made], Mode.FACE_UP),
            auto_drawn=Progress.along(positions[0], line[:made]).auto_drawn(),
            step=step,
        )
