"""The seam between the queries and the two drivers. Parameters are written $1, $2, …"""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol, TypeAlias

Row: TypeAlias = Sequence[Any]

LOCK_DEADLINE = 300.0  # seconds to wait for `exclusive`


class Sql(Protocol):
    """Where statements run: a database, or one transaction in it."""

    async def read(self, sql: str, *args: object) -> Sequence[Row]:
        """A look-up that a press may be waiting for."""

    async def report(self, sql: str, *args: object) -> Sequence[Row]:
        """A heavier query, kept out of the way of presses."""

    async def write(self, sql: str, *args: object) -> Sequence[Row]: ...


class Transaction(Sql, Protocol):
    async def write_many(self, sql: str, rows: Sequence[Row]) -> None: ...

    async def run_script(self, script: str) -> None: ...

    async def lock(self, key: int) -> None:
        """One more, like the one that it began with."""

    async def tables(self) -> set[str]: ...

    async def columns(self, table: str) -> set[str]: ...


class Database(Sql, Protocol):
    """Every method raises DatabaseUnavailable for a fault that may clear by itself."""

    name: str  # safe to log

    def transaction(
        self, lock: int | None = None, *, patient: bool = False
    ) -> AbstractAsyncContextManager[Transaction]:
        """Those with the same `lock` run one at a time. A patient one may take very long."""

    def snapshot(self) -> AbstractAsyncContextManager[Transaction]:
        """For reading only: everything as it stood at one moment."""

    def exclusive(self, name: str) -> AbstractAsyncContextManager[None]:
        """A lock among all processes, which ends with its holder."""

    async def has_room(self) -> bool:
        """False if its disk is known to be all but full."""

    async def close(self) -> None: ...


def marks(count: int) -> str:
    return ", ".join(f"${number}" for number in range(1, count + 1))


def rows_of_marks(rows: int, width: int) -> str:
    """For a VALUES of several rows."""
    numbers = iter(range(1, rows * width + 1))
    return ", ".join(
        f"({', '.join(f'${next(numbers)}' for _ in range(width))})" for _ in range(rows)
    )
