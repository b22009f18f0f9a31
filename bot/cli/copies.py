"""The commands that copy a whole database: `backup`, `restore` and `copy-database`."""

import os
from datetime import UTC, datetime
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress

from bot.cli.assembly import tables
from bot.config.model import Config
from bot.config.values import check_location
from bot.errors import SetupError
from bot.platform.database import transfer
from bot.platform.database.connect import is_postgres, open_database
from bot.platform.database.restore import restore as restore_file


async def back_up(config: Config, target: Path | None) -> None:
    path = (target or Path(config.backup_dir or ".")).expanduser()
    if target is None or path.is_dir():
        path /= f"escalator-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.db"
    if path.exists():
        raise SetupError(f"{path} already exists, and was left as it is. Name a new file.")
    if hasattr(os, "nice"):
        os.nice(19)  # the running bot comes first
    async with open_database(config.database, migrate=False) as db:
        await transfer.back_up(db, tables(), path, datetime.now(UTC))
    click.echo(f"Backed up to {path}")


def restore(config: Config, source: Path) -> None:
    source = source.expanduser()
    if is_postgres(config.database):
        raise SetupError(
            "restore works only on SQLite. For PostgreSQL, set `database` to an empty one and "
            f"run: python3 launch.py copy-database {source}"
        )
    try:
        restored = restore_file(source, Path(config.database), datetime.now(UTC))
    except SetupError as error:
        raise SetupError(f"{error} Nothing was restored.") from None
    as_of = datetime.fromtimestamp(restored.as_of, UTC)
    click.echo(f"Restored {config.database} as it was on {as_of:%Y-%m-%d at %H:%M} UTC.")
    if restored.replaced:
        click.echo(f"The database that was there is kept as {restored.replaced}")
    click.echo("Start the bot. The dates since then will break nobody's streak.")


def _location(name: str, value: str) -> str:
    try:
        return value if is_postgres(check_location(value)) else str(Path(value).expanduser())
    except ValueError as error:
        raise SetupError(f"{name}: {error}") from None


async def copy(source: str, target: str) -> None:
    source = _location("SOURCE", source)
    target = _location("TARGET", target)
    if not is_postgres(target):
        raise SetupError(
            "TARGET must be a postgresql:// URL. Give one, or set `database` to one. "
            "For a copy in a file, use the backup command."
        )
    async with (
        open_database(source, migrate=False) as stored,
        open_database(target) as new,
        transfer.in_latest_format(stored, tables()) as old,
    ):
        with Progress(console=Console(stderr=True)) as progress:
            bar = progress.add_task("Copying and verifying")
            rows = await transfer.copy(
                old,
                new,
                tables(),
                lambda done, total: progress.update(bar, completed=done, total=total),
            )
    click.echo(
        f"Copied and verified {rows:,} rows. Set `database` to {new.name} and start the bot."
    )
