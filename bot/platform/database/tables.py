"""A table, as its owner declares it. Export, deletion, backups and copies follow from these."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.platform.database.sql import marks


def insert_into(table: str, columns: Sequence[str]) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks(len(columns))})"


@dataclass(frozen=True)
class StoredTable:
    """A column named `player` makes its rows that player's, to export and to delete."""

    name: str
    key: tuple[str, ...]
    rest: tuple[str, ...] = ()
    unexported: tuple[str, ...] = ()  # bookkeeping that says nothing of the player
    snowflakes: tuple[str, ...] = ()  # exported as text, because JavaScript would round them

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return self.key + self.rest

    @cached_property
    def insert(self) -> str:
        """Takes a value for each of `columns`."""
        return insert_into(self.name, self.columns)

    @cached_property
    def overwrite(self) -> str:
        """What `DO UPDATE SET` takes for the new row to replace the old."""
        return ", ".join(f"{column} = excluded.{column}" for column in self.rest)

    @cached_property
    def upsert(self) -> str:
        return f"{self.insert} ON CONFLICT ({', '.join(self.key)}) DO UPDATE SET {self.overwrite}"

    @property
    def personal(self) -> bool:
        return "player" in self.columns

    @cached_property
    def exported(self) -> list[str]:
        return [name for name in self.columns if name not in ("player", *self.unexported)]
