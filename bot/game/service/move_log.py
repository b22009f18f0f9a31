"""Saves moves that arrive together in one statement: a commit costs far more than a row."""

import asyncio
from collections import deque
from typing import NamedTuple

from bot.game.model import Game, Style
from bot.game.store import games
from bot.platform.database.sql import Database

MOST_AT_ONCE = 50


class Saved(NamedTuple):
    """What may have changed elsewhere since the game was read."""

    style: Style
    assisted: bool
    language: str | None


class _Tap(NamedTuple):
    game: Game
    auto_draw: bool
    saved: "asyncio.Future[Saved | None]"


class MoveLog:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._waiting: deque[_Tap] = deque()
        self._writer: asyncio.Task[None] | None = None

    async def save(self, game: Game, auto_draw: bool) -> Saved | None:
        """Returns once committed.

        None if the revision had moved on, or the player's Auto-draw is not as given.
        """
        self._waiting.append(tap := _Tap(game, auto_draw, asyncio.Future()))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write())
        return await tap.saved

    async def _write(self) -> None:
        while self._waiting:
            batch: dict[int, _Tap] = {}
            # A second press on one game starts the next batch, where its revision decides.
            while self._waiting and len(batch) < MOST_AT_ONCE:
                if self._waiting[0].game.id in batch:
                    break
                tap = self._waiting.popleft()
                batch[tap.game.id] = tap
            try:
                rows = await games.save_taps(self._db, [tap[:2] for tap in batch.values()])
            except Exception as error:
                # Those behind would wait out the same fault, and miss Discord's deadline.
                for tap in (*batch.values(), *self._waiting):
                    if not tap.saved.done():
                        tap.saved.set_exception(error)
                self._waiting.clear()
                return
            for game, _, saved in batch.values():
                if not saved.done():
                    row = rows.get(game.id)
                    saved.set_result(
                        Saved(Style.stored(row[0]), bool(row[1]), row[2]) if row else None
                    )
