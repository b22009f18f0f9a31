"""How a feature declares a table. Export, deletion, backups and copies follow from that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Generic, TypeVar, cast

import cattrs

from bot.platform.database.sql import Row, Sql, placeholders

R = TypeVar("R")


def as_record(record: type[R], row: Row | Mapping[str, Any]) -> R:
    """A dataclass from the columns that are named like its fields, with flags and enums read."""
    return cattrs.structure(dict(row), record)


@dataclass(frozen=True, kw_only=True)
class StoredTable:
    """A table's columns, and the simple statements that can be written from them.

    The methods take each value under its column's name, and refuse a missing or unknown name.
    """

    name: str
    key: tuple[str, ...]
    other_columns: tuple[str, ...] = ()
    # The column, if any, of the player whose row it is. It is exported and deleted with them.
    # It has no default, so that whoever adds a table must say.
    player_columns: tuple[str, ...]
    # A column that names somebody else. The row is deleted with them too, but is not theirs to see.
    other_player: str | None = None
    unexported: tuple[str, ...] = ()  # bookkeeping that says nothing about the player
    exported_as_text: tuple[str, ...] = ()  # large ids, which JavaScript would round

    def __post_init__(self) -> None:
        named = {*self.columns_naming_players, *self.unexported, *self.exported_as_text}
        if unknown := named - set(self.columns):
            raise ValueError(f"The table {self.name} has no column named {min(unknown)}")
        if "player" in self.columns and "player" not in self.player_columns:
            raise ValueError(f"The table {self.name} must list `player` in its player_columns")

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return self.key + self.other_columns

    @cached_property
    def columns_naming_players(self) -> tuple[str, ...]:
        return tuple(filter(None, (*self.player_columns, self.other_player)))

    @cached_property
    def select_sql(self) -> str:
        """A SELECT of every column, to which a WHERE may be added."""
        return f"SELECT {', '.join(self.columns)} FROM {self.name}"

    @cached_property
    def insert_sql(self) -> str:
        """An INSERT of one row, whose parameters come from `values`."""
        columns = ", ".join(self.columns)
        return f"INSERT INTO {self.name} ({columns}) VALUES ({placeholders(len(self.columns))})"

    def columns_of(self, alias: str) -> str:
        """Every column, for the SELECT of a join in which the table is called `alias`."""
        return ", ".join(f"{alias}.{column}" for column in self.columns)

    def values(self, row: Mapping[str, object]) -> tuple[object, ...]:
        """The parameters for `insert_sql`."""
        if mismatched := row.keys() ^ set(self.columns):
            raise TypeError(f"Missing or unknown columns of {self.name}: {sorted(mismatched)}")
        return tuple(row[column] for column in self.columns)

    async def find(self, db: Sql, /, **wanted: object) -> Row | None:
        """One row that has these values, if there is any."""
        rows = await db.read(f"{self.select_sql} WHERE {_matching(wanted)}", *wanted.values())
        return rows[0] if rows else None

    async def insert(self, db: Sql, /, **row: object) -> None:
        await db.write(self.insert_sql, *self.values(row))

    async def insert_if_new(self, db: Sql, /, **row: object) -> bool:
        """Insert the row, or return False if it would break a unique key."""
        sql = f"{self.insert_sql} ON CONFLICT DO NOTHING RETURNING 1"
        return bool(await db.write(sql, *self.values(row)))

    async def upsert(self, db: Sql, only: Sequence[str] = (), /, **row: object) -> None:
        """Insert the row. If its key is taken, overwrite that row, or just the columns `only`."""
        changed = only or [name for name in self.columns if name not in self.key]
        changes = ", ".join(f"{name} = excluded.{name}" for name in changed)
        sql = f"{self.insert_sql} ON CONFLICT ({', '.join(self.key)}) DO UPDATE SET {changes}"
        await db.write(sql, *self.values(row))

    async def update(self, db: Sql, where: Mapping[str, object], /, **changes: object) -> bool:
        """Change the rows that have the values in `where`. False if there were none."""
        settings = ", ".join(_equalities(changes, first=len(where) + 1))
        sql = f"UPDATE {self.name} SET {settings} WHERE {_matching(where)} RETURNING 1"
        return bool(await db.write(sql, *where.values(), *changes.values()))

    async def delete(self, db: Sql, /, **wanted: object) -> bool:
        """Delete the rows that have these values. False if there were none."""
        sql = f"DELETE FROM {self.name} WHERE {_matching(wanted)} RETURNING 1"
        return bool(await db.write(sql, *wanted.values()))


@dataclass(frozen=True, kw_only=True)
class RecordTable(StoredTable, Generic[R]):
    """A table that has a column for each field of a dataclass, and reads its rows as those."""

    record: type[R]

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return tuple(field.name for field in fields(cast(Any, self.record)))

    async def load(self, db: Sql, /, **wanted: object) -> R | None:
        row = await self.find(db, **wanted)
        return as_record(self.record, row) if row else None

    async def select(self, db: Sql, where: str = "TRUE", *args: object) -> list[R]:
        """The records that meet a SQL condition, in the order of their key."""
        sql = f"{self.select_sql} WHERE {where} ORDER BY {', '.join(self.key)}"
        return [as_record(self.record, row) for row in await db.read(sql, *args)]


def _equalities(values: Mapping[str, object], first: int = 1) -> list[str]:
    return [f"{column} = ${number}" for number, column in enumerate(values, first)]


def _matching(values: Mapping[str, object]) -> str:
    return " AND ".join(_equalities(values))
