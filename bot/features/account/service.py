import asyncio
import zipfile
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import orjson

from bot.game.days import date_of
from bot.game.model import Preferences, Style
from bot.game.store import games, players
from bot.platform import rush
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Row
from bot.platform.database.tables import StoredTable

EXPORTS_AT_ONCE = 2
ZIP_ABOVE = 4_000_000  # bytes. Discord takes 10 MB, but each upload is held in memory.


def _packed(file: Path) -> tuple[str, bytes]:
    if file.stat().st_size <= ZIP_ABOVE:
        return file.name, file.read_bytes()
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(file, file.name)
    return file.with_suffix(".zip").name, packed.getvalue()


class Accounts:
    def __init__(
        self, db: Database, clock: Clock, tables: Sequence[StoredTable], kinds: games.Kinds
    ) -> None:
        self._db, self._clock, self._kinds = db, clock, kinds
        self._tables = [table for table in tables if table.personal]
        self._exports = asyncio.Semaphore(EXPORTS_AT_ONCE)

    async def preferences(self, player: int) -> Preferences:
        return await players.preferences(self._db, player)

    async def set_auto_draw(self, player: int, on: bool) -> None:
        await players.set_auto_draw(self._db, player, on)

    async def set_style(self, player: int, style: Style) -> None:
        await players.set_style(self._db, player, style)

    async def set_language(self, player: int, code: str | None) -> None:
        await players.set_language(self._db, player, code)

    def _exported(self, table: StoredTable, row: Row) -> dict[str, Any]:
        stored = dict(zip(table.columns, row, strict=True))
        fields = {name: stored[name] for name in table.exported}
        if (day := fields.get("day")) is not None:
            fields["date"] = date_of(day).isoformat()
        kind = self._kinds[stored["kind"]] if table is games.GAMES else None
        secretive = kind and (kind.sealed_until or kind.number_at_end)
        if secretive and not games.from_row(self._kinds, row).shows_number(self._clock()):
            fields["deal"] = None
        return fields | {name: str(fields[name]) for name in table.snowflakes if fields[name]}

    async def _write(self, player: int, file: BinaryIO) -> None:
        file.write(b'{"player":"%d"' % player)
        for table in self._tables:
            file.write(b",\n%b:[" % orjson.dumps(table.name))
            separator = b"\n"
            async for rows in players.rows_of(self._db, table, player):
                entries = [orjson.dumps(self._exported(table, row)) for row in rows]
                file.write(separator + b",\n".join(entries))
                separator = b",\n"
            file.write(b"]")
        file.write(b"}\n")

    async def export(self, player: int) -> tuple[str, bytes]:
        """A file's name and contents. It goes through the disk, since it can be very large."""
        rush.step_aside()
        async with self._exports:
            with TemporaryDirectory() as folder:
                with (path := Path(folder) / "escalator-data.json").open("wb") as file:
                    await self._write(player, file)
                return await asyncio.to_thread(_packed, path)
