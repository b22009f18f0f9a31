"""The interface that both database drivers offer. Parameters are written $1, $2, …"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager
from datetime import datetime
from typing import Any, Protocol, TypeAlias


class Row(Protocol):
    """One row of a result. Its values are read by column name, or in the order selected."""

    def keys(self) -> Iterable[str]: ...

    def __getitem__(self, column: str | int) -> Any: ...

    def __iter__(self) -> Iterator[Any]: ...


Wake: TypeAlias = Callable[[str, datetime | None], None]

LOCK_DEADLINE = 300.0  # seconds to wait for `exclusive`


class Sql(Protocol):
    """Where statements run: a database, or one transaction in it."""

    async def read(self, sql: str, *args: object) -> Sequence[Row]:
        """Run a quick query, which a press may be waiting for."""

    async def read_heavy(self, sql: str, *args: object) -> Sequence[Row]:
        """Run a slower query on a connection that presses do not wait for."""

    async def write(self, sql: str, *args: object) -> Sequence[Row]:
        """Run a statement that changes data, and return the rows of its RETURNING clause."""

    async def write_last(self, row: tuple[int, str], sql: str, *args: object) -> None:
        """Write a row that unrelated transactions share.

        Where they can overlap, each writes such rows as it ends, in the order of `row`, so that
        two of them cannot deadlock.
        """

    def wake(self, task: str, at: datetime | None = None) -> None:
        """Have a background task run by then, or at once. A transaction first commits."""


class Transaction(Sql, Protocol):
    """Statements that are committed together or not at all."""

    async def write_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        """Run one statement once for each list of parameters."""

    async def run_script(self, script: str) -> None:
        """Run several statements, which take no parameters."""

    async def lock(self, key: int) -> None:
        """Take one more lock until the transaction ends, as `Database.transaction` does."""

    async def tables(self) -> set[str]:
        """The names of the tables that exist."""

    async def columns(self, table: str) -> set[str]:
        """The names of a table's columns."""

    async def primary_key(self, table: str) -> tuple[str, ...]:
        """The columns of a table's primary key, in order."""


class Database(Sql, Protocol):
    """An open database. Every method raises DatabaseUnavailable for a temporary fault."""

    name: str  # safe to log
    on_wake: Wake | None  # the dispatcher sets it

    def transaction(
        self, lock: int | None = None, *, long_running: bool = False
    ) -> AbstractAsyncContextManager[Transaction]:
        """Begin a transaction. Those with the same `lock`, often a player's id, run one at a time.

        Read through the transaction, not the database, which does not yet show the work of those
        that share its commit. A `long_running` one, such as a migration, has a far longer deadline.
        """

    def snapshot(self) -> AbstractAsyncContextManager[Transaction]:
        """Begin a read-only transaction, which sees everything as it stood at one moment."""

    def exclusive(self, name: str) -> AbstractAsyncContextManager[None]:
        """Hold a named lock among all processes. It is freed if its holder dies."""

    async def wipe_deleted(self, tables: Sequence[str]) -> None:
        """Leave no trace in the database's files of the rows that were deleted from these."""

    async def is_in_use(self) -> bool:
        """Whether a bot is running on it. That ends at once if the bot is killed."""

    async def size(self) -> int:
        """About how many bytes a copy would take."""

    async def has_room(self) -> bool:
        """False if the database's disk is known to be nearly full."""

    async def close(self) -> None: ...


def placeholders(count: int) -> str:
    """The text `$1, $2, …` for `count` parameters."""
    return ", ".join(f"${number}" for number in range(1, count + 1))


def rows_of_placeholders(rows: int, width: int) -> str:
    """The text `($1, $2), ($3, $4), …` for a VALUES clause of several rows."""
    numbers = iter(range(1, rows * width + 1))
    return ", ".join(
        f"({', '.join(f'${next(numbers)}' for _ in range(width))})" for _ in range(rows)
    )
