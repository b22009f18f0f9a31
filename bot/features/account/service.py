"""Changing a player's settings, and exporting their data."""

import asyncio
import json
import zipfile
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from bot.features.account.model import ExportFile
from bot.game.days import date_of
from bot.game.model import Preferences, Style
from bot.game.store import games as game_store
from bot.game.store import players
from bot.platform import admission
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Row
from bot.platform.database.tables import StoredTable

EXPORTS_AT_ONCE = 2
ZIP_ABOVE = 4_000_000  # bytes. Discord takes 10 MB, but each upload is held in memory.


def _as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _zipped_if_large(file: Path) -> ExportFile:
    if file.stat().st_size <= ZIP_ABOVE:
        return ExportFile(name=file.name, data=file.read_bytes())
    zipped = BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(file, file.name)
    return ExportFile(name=file.with_suffix(".zip").name, data=zipped.getvalue())


class Accounts:
    """A player's settings and data."""

    def __init__(
        self, db: Database, clock: Clock, tables: Sequence[StoredTable], kinds: game_store.Kinds
    ) -> None:
        self._db = db
        self._clock = clock
        self._kinds = kinds
        self._tables = [table for table in tables if table.player_columns]
        self._exports = asyncio.Semaphore(EXPORTS_AT_ONCE)

    async def preferences(self, player: int) -> Preferences:
        return await players.preferences(self._db, player)

    async def set_auto_draw(self, player: int, *, on: bool) -> None:
        await players.set_auto_draw(self._db, player, on=on)

    async def set_style(self, player: int, style: Style) -> None:
        await players.set_style(self._db, player, style)

    async def set_language(self, player: int, code: str | None) -> None:
        await players.set_language(self._db, player, code)

    def _exported(self, table: StoredTable, row: Row, player: int) -> dict[str, Any]:
        """One row as its player may see it: with no other player's id, and no secret deal."""
        fields = {name: row[name] for name in table.columns if name not in table.unexported}
        for name in table.player_columns:
            if len(table.player_columns) == 1:
                del fields[name]  # it is the same in every row, and heads the file
            else:
                fields[name] = str(player) if row[name] == player else None
        if fields.get("day") is not None:
            fields["date"] = date_of(fields["day"]).isoformat()
        if table is game_store.GAMES and self._has_secret_deal(row):
            fields["deal"] = None
        return fields | {name: str(row[name]) for name in table.exported_as_text if row[name]}

    def _has_secret_deal(self, row: Row) -> bool:
        kind = self._kinds[row["kind"]]
        if not (kind.sealed_until or kind.number_at_end):
            return False  # building the game would be most of the cost of a long export
        return not game_store.from_row(self._kinds, row).shows_number(self._clock())

    async def _write(self, player: int, file: BinaryIO) -> None:
        file.write(b'{"player":"%d"' % player)
        for table in self._tables:
            file.write(b",\n%b:[" % _as_json(table.name))
            separator = b"\n"
            async for rows in players.rows_of(self._db, table, player):
                entries = [_as_json(self._exported(table, row, player)) for row in rows]
                file.write(separator + b",\n".join(entries))
                separator = b",\n"
            file.write(b"]")
        file.write(b"}\n")

    async def export(self, player: int) -> ExportFile:
        """Everything stored about a player. It is built on disk, since it can be very large."""
        admission.release_slot()
        async with self._exports:
            with TemporaryDirectory() as folder:
                path = Path(folder) / "escalator-data.json"
                with path.open("wb") as file:
                    await self._write(player, file)
                return await asyncio.to_thread(_zipped_if_large, path)
