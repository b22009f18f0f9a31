"""The `escalator-bot` command.

Each subcommand imports what it needs when it runs, so `solve` starts at once and `run` never
loads the demo.
"""

import asyncio
import errno
import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bot.errors import EscalatorError, SetupError

if TYPE_CHECKING:
    from bot.config.model import Config

# EX_CONFIG: tells a supervisor that a restart will not help.
NEEDS_FIXING = 78


class Commands(click.Group):
    """The group of subcommands. It turns an expected error into a message and an exit status."""

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except OSError as error:
            # Windows reports a closed pipe as an invalid argument.
            if not (
                isinstance(error, BrokenPipeError)
                or (error.errno == errno.EINVAL and not error.filename)
            ):
                raise
            # Otherwise Python would try the pipe again as it exits, and say so at length.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            click.echo("The output was closed before all of it was written.", err=True)
            context.exit(1)
        except EscalatorError as error:
            click.echo(str(error), err=True)
            context.exit(NEEDS_FIXING if isinstance(error, SetupError) else 1)


def config_option(command: Callable[..., None]) -> Callable[..., None]:
    return click.option(
        "--config",
        "path",
        type=click.Path(path_type=Path),
        help="The settings file.  [default: config.toml, if there is one]",
    )(command)


def without_journal_option(command: Callable[..., None]) -> Callable[..., None]:
    return click.option(
        "--without-journal",
        is_flag=True,
        help="Go on if the backup's journal is lost. Data deleted since the backup comes back.",
    )(command)


def _load(path: Path | None) -> "Config":
    from bot.config.sources import load

    return load(path, os.environ)


@click.group(cls=Commands)
@click.version_option(package_name="escalator-bot")
def main() -> None:
    """Escalator solitaire for Discord."""
    # A legacy code page cannot show every name. Python already does this for standard error.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


@main.command()
@config_option
def run(path: Path | None) -> None:
    """Run the bot."""
    from bot.cli import first_run
    from bot.cli.serve import run_bot
    from bot.config.sources import file_at, make_private

    if make_private(file_at(path)):
        click.echo(f"{file_at(path)} holds a secret, so now only its owner can read it.", err=True)
    config = _load(path)
    if config.token is None:
        question = "No Discord token is set. Set one up now?"
        if not (first_run.at_a_terminal() and click.confirm(question, default=True)):
            raise first_run.no_token(file_at(path))
        first_run.set_up(file_at(path), config)
        config = _load(path)
    run_bot(config)


@main.command()
@config_option
def setup(path: Path | None) -> None:
    """Ask for the token, check it, and save it."""
    from bot.cli.first_run import set_up
    from bot.config.sources import file_at, load

    set_up(file_at(path), load(path, os.environ, must_exist=False))


@main.command()
@click.option("--port", type=click.IntRange(1, 65535), help="[default: any free port]")
@click.option("--browser/--no-browser", default=True, help="Open the page in a browser.")
@click.option("--language", default="en", help="Play in another language, such as de or pt-BR.")
def demo(*, port: int | None, browser: bool, language: str) -> None:
    """Play in a simulated Discord, with no token or network."""
    try:
        from bot.cli.demo_server.show import show_demo
    except ModuleNotFoundError as error:
        raise SetupError(
            f'The demo needs {error.name}. In the checkout: pip install ".[demo]"'
        ) from None

    asyncio.run(show_demo(port=port, browser=browser, language=language))


@main.command()
@click.option("--wrap", is_flag=True, help="Kings and Aces play on each other.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a deal.")
@click.argument("deals", nargs=-1, required=True, metavar="DEAL...")
def solve(*, wrap: bool, as_json: bool, deals: tuple[str, ...]) -> None:
    """Solve deals exactly.

    A DEAL is a number, or 52 cards: the pyramid from the top, the pile, then the stock.
    A - reads one deal a line from standard input.
    """
    from bot.cli.solving import solve_all

    if not solve_all(deals, wrap=wrap, as_json=as_json):
        raise SystemExit(1)


@main.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a puzzle.")
@click.argument("numbers", nargs=-1, metavar="[NUMBER]...")
def puzzles(*, as_json: bool, numbers: tuple[str, ...]) -> None:
    """List the puzzles, or show these ones with their answers."""
    from bot.cli.puzzle_list import print_puzzles

    if not print_puzzles(numbers, as_json=as_json):
        raise SystemExit(1)


@main.command()
@click.option("--deals", type=click.IntRange(1), default=100_000, show_default=True)
def odds(deals: int) -> None:
    """Measure how often a shuffle can be won."""
    from bot.cli.win_rates import print_odds

    print_odds(deals)


@main.command()
@config_option
def doctor(path: Path | None) -> None:
    """Check the set-up, and say how to fix it."""
    from bot.cli.doctor import examine

    if not asyncio.run(examine(path)):
        raise SystemExit(1)


@main.command()
@config_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def status(*, path: Path | None, as_json: bool) -> None:
    """Say if the bot is up, used and backed up. Exits 1 if it is down."""
    from bot.cli.status import print_status

    if not asyncio.run(print_status(_load(path), as_json=as_json)):
        raise SystemExit(1)


@main.command()
@config_option
@click.option("--channel", required=True, metavar="ID", help="A channel's id, or a link to it.")
def selftest(path: Path | None, channel: str) -> None:
    """Try posting in a real channel, and print a report to share.

    It deletes what it posts, and does not touch the database. The bot may be running.
    """
    from bot.cli.selftest import run_selftest

    if not asyncio.run(run_selftest(_load(path), channel)):
        raise SystemExit(1)


@main.command()
@config_option
@click.argument("target", required=False, type=click.Path(path_type=Path))
def backup(path: Path | None, target: Path | None) -> None:
    """Copy the database to a file, while the bot runs.

    TARGET is a new file, or a folder to put a dated one in (by default backup_dir, or here).
    """
    from bot.cli.copies import back_up

    asyncio.run(back_up(_load(path), target))


@main.command()
@config_option
@without_journal_option
@click.argument("file", type=click.Path(path_type=Path, readable=False))
def restore(path: Path | None, file: Path, *, without_journal: bool) -> None:
    """Replace the database with a backup. Stop the bot first.

    FILE is a backup, or a plain copy of a database with any -wal file beside it.
    """
    from bot.cli import copies

    asyncio.run(copies.restore(_load(path), file, without_journal=without_journal))


@main.command("copy-database")
@config_option
@without_journal_option
@click.argument("source")
@click.argument("target", required=False)
def copy_database(
    path: Path | None, source: str, target: str | None, *, without_journal: bool
) -> None:
    """Copy everything into an empty database. Stop the bot first.

    SOURCE is a SQLite file. TARGET is a postgresql:// URL, by default the configured database.
    """
    from bot.cli.copies import copy

    config = _load(path)
    asyncio.run(copy(config, source, target or config.database, without_journal=without_journal))
