"""Opening the database that the `database` setting names."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path

from bot.errors import SetupError
from bot.platform.database import schema, sqlite_files
from bot.platform.database.sql import Database
from bot.platform.database.sqlite import Sqlite


def is_postgres(location: str) -> bool:
    return location.startswith(("postgresql://", "postgres://"))


async def _connect(location: str, *, create: bool) -> Database:
    """`create` is for a program that will write: it also marks a PostgreSQL database in use."""
    if is_postgres(location):
        try:
            from bot.platform.database.postgres import Postgres
        except ModuleNotFoundError:
            raise SetupError(
                'PostgreSQL needs the postgres extra. In the checkout: pip install ".[postgres]"'
            ) from None
        return await Postgres(location, marks_in_use=create).connect()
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
        raise SetupError(
            f"Cannot create the database {db.path}: {error.strerror}. "
            "Make its folder or volume writable for this user, or set `database` elsewhere."
        ) from None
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
