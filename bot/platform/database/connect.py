"""Opening the database that the `database` setting names."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from bot.errors import SetupError
from bot.platform.database import instance_lock, schema, sqlite_files
from bot.platform.database.sql import Database
from bot.platform.database.sqlite import Sqlite

if TYPE_CHECKING:
    from bot.platform.database.postgres import Postgres


def is_postgres(location: str) -> bool:
    return location.startswith(("postgresql://", "postgres://"))


def _postgres(location: str) -> "Postgres":
    try:
        from bot.platform.database.postgres import Postgres
    except ModuleNotFoundError:
        raise SetupError(
            'PostgreSQL needs the postgres extra. In the checkout: pip install ".[postgres]"'
        ) from None
    return Postgres(location)


def _cannot_create(path: Path, error: OSError) -> SetupError:
    return SetupError(
        f"Cannot create the database {path}: {error.strerror}. "
        "Make its folder or volume writable for this user, or set `database` elsewhere."
    )


@asynccontextmanager
async def holding_shards(
    location: str, count: int | None, ids: Sequence[int] | None, on_lost: Callable[[], None]
) -> AsyncIterator[None]:
    """Keep any other bot from running these shards on the database. With no `ids`, that is all."""
    if is_postgres(location):
        db = _postgres(location)
        from bot.platform.database import shard_lock

        async with shard_lock.hold(db, count if count and ids else 1, ids or [0], on_lost):
            yield
        return
    path = Path(location)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _cannot_create(path, error) from None
    every = {*range(count or 1), *instance_lock.shards_ever_run(path)}
    with instance_lock.hold(path, ids or sorted(every)):
        yield


async def _connect(location: str, *, create: bool) -> Database:
    if is_postgres(location):
        return await _postgres(location).connect()
    db = Sqlite(Path(location))
    try:
        if db.path.is_dir():
            raise SetupError(f"{db.path} is a folder. Name a file in it, such as escalator.db.")
        if not db.path.exists():
            if not create:
                raise SetupError(f"There is no database at {db.path}.")
            db.path.parent.mkdir(parents=True, exist_ok=True)
            db.path.touch(0o600)
    except OSError as error:
        raise _cannot_create(db.path, error) from None
    await asyncio.to_thread(sqlite_files.check, db.path)
    return db


@asynccontextmanager
async def open_database(
    location: str,
    *,
    migrate: bool = True,
    up_to: int | None = None,
    before_migrating: Callable[[Database], Awaitable[None]] | None = None,
) -> AsyncIterator[Database]:
    """Open a database and bring it to the latest format, or to the older format `up_to`.

    Without `migrate`, opening creates and changes nothing.
    """
    db = await _connect(location, create=migrate)
    try:
        scripts = schema.migrations()[:up_to]
        if await schema.readable_version(db, scripts) < len(scripts) and migrate:
            # Without the lock, another process could see a database that is only half migrated.
            async with db.exclusive("upgrade") if before_migrating else nullcontext():
                if before_migrating:
                    await before_migrating(db)
                await schema.migrate(db, scripts)
        yield db
    finally:
        await db.close()
