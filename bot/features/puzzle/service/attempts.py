"""Playing a puzzle. A rated result is saved in the transaction that saves its last move."""

from bot.engine.hints import Hint, face_up_hint
from bot.engine.pyramid import MASKS, ROWS
from bot.engine.rules import Mode, Move
from bot.engine.sight import see
from bot.engine.solver import winnable_from
from bot.features.puzzle import store
from bot.features.puzzle.model import AnswerStep, Attempt, PuzzleGone, Showing, Source, State
from bot.features.puzzle.service import catalogue, rating
from bot.features.puzzle.service.solving import explain
from bot.game.progress import Progress, is_forced
from bot.game.service.boards import Boards
from bot.game.service.serials import Serials
from bot.platform.database.sql import Database, Transaction
from bot.platform.helper import Helper

_FIRST_LOCK = -1000  # a puzzle's lock is below this, and so no player's


def from_the_start(attempt: Attempt) -> Attempt:
    """Never rated."""
    return attempt._replace(moves="", revision=attempt.revision + 1, state=State.OPEN, rated=False)


class Attempts:
    def __init__(self, db: Database, helper: Helper, serials: Serials, boards: Boards) -> None:
        self._db, self._helper, self._serials, self._boards = db, helper, serials, boards

    async def load(self, player: int, source: Source) -> Attempt:
        if (attempt := await store.load(self._db, player, source)) is None:
            raise PuzzleGone
        return attempt

    async def show(self, attempt: Attempt) -> Showing:
        start, failed = attempt.start(), attempt.state is State.FAILED
        progress = Progress.along(start, attempt.moves[:-1] if failed else attempt.moves)
        height = sum(MASKS[start.shape] >> row.start > 0 for row in ROWS)
        style = (await self._boards.preferences(attempt.player)).style
        sight = see(progress.position, Mode.FACE_UP)
        shown = Showing(attempt, sight, height, style, progress.went_by())
        if attempt.state is State.OPEN and (attempt.pending or not attempt.rated):
            return shown
        return shown._replace(
            rating=await store.rating(self._db, attempt.player),
            ideas=catalogue.puzzle(attempt.puzzle).ideas if attempt.puzzle else None,
            miss=await self._helper.queued(attempt.player, explain, attempt) if failed else None,
        )

    async def _rate(self, tx: Transaction, attempt: Attempt, solved: bool) -> Attempt | None:
        old, number = await store.rating(tx, attempt.player), attempt.puzzle
        await tx.lock(_FIRST_LOCK - number)
        level = (await store.levels(tx, [number])).get(number)
        new, level = rating.after(
            old, level or rating.starting_level(catalogue.puzzle(number)), solved
        )
        attempt = attempt._replace(solved=solved, rating=new.points, change=new.points - old.points)
        if not await store.save(tx, attempt := attempt._replace(rated_at=self._serials.next())):
            return None
        await tx.write(store.RATINGS.upsert, attempt.player, *new)
        if old.settled:
            await tx.write(store.LEVELS.upsert, number, *level)
        return attempt

    async def _save(self, attempt: Attempt, solved: bool | None = None) -> Attempt | None:
        """None if it had moved on. `solved` is a result, which counts if none has yet."""
        if solved is None or not attempt.pending:
            return attempt if await store.save(self._db, attempt) else None
        async with self._db.transaction(attempt.player) as tx:
            return await self._rate(tx, attempt, solved)

    async def _show_saved(self, attempt: Attempt, solved: bool | None = None) -> Showing:
        saved = await self._save(attempt, solved)
        return await self.show(saved or await self.load(attempt.player, attempt.source))

    async def move(self, player: int, source: Source, revision: int, move: Move) -> Showing:
        attempt = await self.load(player, source)
        if (attempt.revision, attempt.state) != (revision, State.OPEN):
            return await self.show(attempt)
        progress = Progress.along(attempt.start(), attempt.moves).after(move)
        attempt = attempt._replace(revision=revision + 1, moves=progress.moves)
        if not winnable_from(progress.position):
            return await self._show_saved(attempt._replace(state=State.FAILED), solved=False)
        if progress.position.won:
            return await self._show_saved(attempt._replace(state=State.SOLVED), solved=True)
        return await self._show_saved(attempt._replace(moves=progress.drawn_on().moves))

    async def hint(self, player: int, source: Source, revision: int) -> tuple[Showing, Hint | None]:
        attempt = await self.load(player, source)
        if (attempt.revision, attempt.state) != (revision, State.OPEN):
            return await self.show(attempt), None
        line = attempt.lead_in + attempt.moves
        hint = await self._helper.queued(player, face_up_hint, attempt.deal, attempt.wrap, line)
        if attempt.pending:
            await self._save(attempt._replace(revision=revision + 1), solved=False)
        now = await self.load(player, source)
        # A move made while the solver worked must not be painted over, nor get a free hint.
        fits = (now.moves, now.state) == (attempt.moves, State.OPEN) and not now.pending
        return await self.show(now), hint if fits else None

    async def retry(self, player: int, source: Source, revision: int) -> Showing:
        attempt = await self.load(player, source)
        if attempt.revision != revision or attempt.state is State.OPEN:
            return await self.show(attempt)
        return await self._show_saved(from_the_start(attempt))

    async def answer(self, player: int, source: Source, revision: int, made: int) -> Showing:
        """The answer after `made` moves. There is one only after a miss."""
        shown = await self.show(attempt := await self.load(player, source))
        if attempt.revision != revision or shown.miss is None:
            return shown
        line = shown.miss.answer
        positions, made = list(attempt.start().along(line)), min(made, len(line))
        stops = [at for at, position in enumerate(positions) if not is_forced(position)]
        step = AnswerStep(
            tuple(positions[made].spell(line[made : made + 1])),
            max((at for at in stops if at < made), default=None),
            min((at for at in stops if at > made), default=None),
        )
        went_by = Progress.along(positions[0], line[:made]).went_by()
        return shown._replace(sight=see(positions[made], Mode.FACE_UP), went_by=went_by, step=step)
