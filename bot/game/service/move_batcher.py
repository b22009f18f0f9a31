"""Saving moves that arrive together in one statement.

On PostgreSQL that is one commit for them all. SQLite's writer shares commits by itself, but a
statement for each move still costs about an eighth more CPU a press.
"""

import asyncio
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from bot.errors import DatabaseUnavailable, WriteUnconfirmed
from bot.game.model import SavedTap, Tap
from bot.game.store import games as game_store
from bot.platform.database.sql import Database

MOST_AT_ONCE = 50


@dataclass(frozen=True, kw_only=True)
class _Waiting:
    """A tap, and the future on which its handler waits."""

    tap: Tap
    result: "asyncio.Future[SavedTap | None]"


def _fail(taps: Iterable[_Waiting], error: Exception) -> None:
    for waiting in taps:
        if not waiting.result.done():
            waiting.result.set_exception(error)


class MoveBatcher:
    """Collects taps while a write is under way, and saves them together in the next."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._waiting: deque[_Waiting] = deque()
        self._writer: asyncio.Task[None] | None = None

    async def save(self, tap: Tap) -> SavedTap | None:
        """Return once the tap is committed, or None if its game or Auto-draw changed first."""
        waiting = _Waiting(tap=tap, result=asyncio.Future())
        self._waiting.append(waiting)
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write())
        return await waiting.result

    def _next_batch(self) -> list[_Waiting]:
        batch: dict[int, _Waiting] = {}
        while self._waiting and len(batch) < MOST_AT_ONCE:
            game_id = self._waiting[0].tap.game.id
            if game_id in batch:
                break  # a second tap on one game goes in the next batch, where it is stale
            batch[game_id] = self._waiting.popleft()
        return list(batch.values())

    async def _write(self) -> None:
        while batch := self._next_batch():
            try:
                saved = await game_store.save_taps(self._db, [waiting.tap for waiting in batch])
            except Exception as error:
                _fail(batch, error)
                # The taps behind would wait out the same fault, and miss Discord's deadline.
                # They were never sent, so they are surely not saved.
                unconfirmed = isinstance(error, WriteUnconfirmed)
                _fail(self._waiting, DatabaseUnavailable(str(error)) if unconfirmed else error)
                self._waiting.clear()
                return
            for waiting in batch:
                if not waiting.result.done():
                    waiting.result.set_result(saved.get(waiting.tap.game.id))
