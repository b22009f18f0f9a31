"""Saves moves that arrive together in one statement: a commit costs far more than a row."""

import asyncio
from collections import deque

from bot.game.model import Game, Style
from bot.game.store import games
from bot.platform.database.sql import Database

MOST_AT_ONCE = 50


class MoveLog:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._waiting: deque[tuple[Game, asyncio.Future[Style | None]]] = deque()
        self._writer: asyncio.Task[None] | None = None

    async def save(self, game: Game) -> Style | None:
        """Returns once committed, with the player's style; None if the revision had moved on."""
        saved: asyncio.Future[Style | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((game, saved))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write())
        return await saved

    async def _write(self) -> None:
        while self._waiting:
            batch: dict[int, tuple[Game, asyncio.Future[Style | None]]] = {}
            # A second press on one game starts the next batch, where its revision decides.
            while self._waiting and len(batch) < MOST_AT_ONCE:
                if self._waiting[0][0].id in batch:
                    break
                entry = self._waiting.popleft()
                batch[entry[0].id] = entry
            try:
                styles = await games.save_moves(self._db, [game for game, _ in batch.values()])
            except Exception as error:
                # Those behind would wait out the same fault, and miss Discord's deadline.
                for _, saved in (*batch.values(), *self._waiting):
                    if not saved.done():
                        saved.set_exception(error)
                self._waiting.clear()
                return
            for game, saved in batch.values():
                if not saved.done():
                    saved.set_result(Style.stored(styles[game.id]) if game.id in styles else None)
