"""`escalator-bot setup`, and what `run` does when there is no token."""

import asyncio
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

import click
import discord
import tomlkit

from bot.cli.logs import start_logging
from bot.cli.serve import WRONG_TOKEN
from bot.config.model import COPY_A_TOKEN, GET_A_TOKEN, Config
from bot.config.sources import read_text, variable
from bot.config.values import parse_token
from bot.errors import EscalatorError, SetupError
from bot.platform.discord import proxy
from bot.platform.discord.error_handler import DISCORD_ERRORS, unreachable
from bot.platform.discord.portal import install_links, portal_problems

CHECK_SECONDS = 30
TRIES = 3
CTRL_V = "\x16"
_A_TOKEN = re.compile(r"""(?im)^[ \t]*+(export[ \t]++)?(discord_)?token[ \t]*+=[ \t"']*+\w""")
_NEW_FILE = "# config.example.toml describes the other settings.\n"


def misplaced_tokens(file: Path) -> list[str]:
    """Advice for each file that holds a token where the bot does not read it."""
    misnamed = f"Rename it to {file.name}."
    places = {
        f"{file.name}.txt": misnamed,
        f"{file.name}.toml": misnamed,
        f"{file.stem}.txt": misnamed,
        "config.example.toml": f"Move that line to {file.name}, since the example is public.",
        ".env": f"Only Docker Compose reads that file, so put it in {file.name} too.",
    }
    found = []
    for name, advice in places.items():
        with suppress(SetupError):
            if _A_TOKEN.search(read_text(file.with_name(name))):
                found.append(f"There is a token in {file.with_name(name)}. {advice}")
    return found


def no_token(file: Path) -> SetupError:
    return SetupError(
        "\n".join(["No Discord token is set.", *(misplaced_tokens(file) or [GET_A_TOKEN])])
    )


def at_a_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


async def _log_in(token: str) -> discord.Client:
    """Check a token, and return a closed client that knows whose it is. It opens no gateway."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        try:
            await asyncio.wait_for(client.login(token), CHECK_SECONDS)
        except discord.LoginFailure:
            raise SetupError(WRONG_TOKEN) from None
        except DISCORD_ERRORS as error:
            raise EscalatorError(f"{unreachable(error)} Nothing was written.") from None
        return client


def _ask() -> str:
    if at_a_terminal():
        typed = click.prompt("Paste the token (it stays hidden)", hide_input=True)
    else:
        typed = sys.stdin.readline(1000) if sys.stdin else ""
    if set(typed.strip()) == {CTRL_V}:
        raise SetupError("Ctrl+V does not paste at a hidden prompt here. Right-click to paste.")
    try:
        return Config(token=parse_token(typed.replace(CTRL_V, ""))).required_token()
    except ValueError as error:
        raise SetupError(str(error)) from None


def _write(file: Path, token: str) -> None:
    """Save the token in the settings file, keeping its other settings and its comments."""
    settings = tomlkit.parse(read_text(file) if file.exists() else _NEW_FILE)
    settings["token"] = token
    file = file.resolve()
    draft = file.with_name(f".{file.name}.new")
    try:
        draft.touch(0o600)
        draft.write_text(tomlkit.dumps(settings), "utf-8")
        draft.replace(file)
    except OSError as error:
        raise SetupError(f"Cannot write {file}: {error.strerror}.") from None


def set_up(file: Path, config: Config) -> None:
    """Ask for a token until Discord accepts one, and save it."""
    start_logging("error")
    proxy.redirect(config.api_url, config.gateway_url)
    click.echo("\n".join([*misplaced_tokens(file), COPY_A_TOKEN]))
    for tries_left in reversed(range(TRIES if at_a_terminal() else 1)):
        try:
            token = _ask()
            client = asyncio.run(_log_in(token))
            break
        except SetupError as error:
            if not tries_left:
                raise
            click.echo(str(error).splitlines()[0], err=True)
    _write(file, token)
    click.echo(f"That is {client.user}. Its token is saved in {file}.")
    if os.getenv(variable("token"), "").strip():
        click.echo(f"{variable('token')} is set too, and wins over the file. Unset it.")
    for line in (*portal_problems(client.application), *install_links(client.application)):
        click.echo(line)
