"""Reading the settings from config.toml and the environment."""

import os
import re
import sys
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Any

from bot.config.model import Config
from bot.config.values import PARSERS, check_shards, nearest
from bot.errors import SetupError
from bot.platform.database.connect import is_postgres
from bot.text.decoding import encoding_of, is_garbled

DEFAULT_FILE = Path("config.toml")

# These limits are far above any real file, and low enough that the parser is quick on the worst.
LARGEST_FILE = 100_000
LONGEST_LINE = 4000

# This matches a TOML comment or string, which is kept as it is, or else a no-break space or a
# byte-order mark, which a paste from a web page leaves behind.
_PASTED = re.compile(
    r"""( \#.*
        | "{3}(?s:\\.|.)*?(?:"{3}|\Z) | '{3}(?s:.)*?(?:'{3}|\Z)
        | "(?:\\.|[^"\\\n])*+"? | '[^'\n]*+'?
    ) | [\xa0\ufeff]""",
    re.VERBOSE,
)


def variable(key: str) -> str:
    """The environment variable that overrides a key."""
    return "DISCORD_TOKEN" if key == "token" else f"ESCALATOR_{key.upper()}"


def misspelt_variables(environment: Mapping[str, str]) -> list[str]:
    """Warnings for near misses. They are not errors, as orchestrators set such variables too."""
    known = [variable(key) for key in PARSERS]
    meant = {key.upper(): variable(key) for key in PARSERS}
    return [
        f"{name} is not a setting. Did you mean {meant[near]}?"
        for name in environment
        if name.startswith("ESCALATOR_") and name not in known
        if (near := nearest(name.removeprefix("ESCALATOR_"), meant, 0.8))
    ]


def ignored_database_url(config: Config, environment: Mapping[str, str]) -> list[str]:
    """A warning if DATABASE_URL is set. Hosting platforms set it, maybe for another program."""
    url = unquoted(environment.get("DATABASE_URL", ""))
    if not url or url == config.database:
        return []
    used = "another one" if is_postgres(config.database) else config.database
    return [
        f"DATABASE_URL is set but ignored, and games are stored in {used}. "
        f"To use that database, give its URL in {variable('database')}."
    ]


def unquoted(value: str) -> str:
    """Remove the quotes that Docker's env files and Windows' `set` keep, and a shell would not."""
    value = value.strip()
    quote = value[:1]
    inside = value[1:-1]
    wrapped = len(value) > 1 and quote in "\"'" and value.endswith(quote) and quote not in inside
    return inside if wrapped else value


def _from_environment(key: str, environment: Mapping[str, str]) -> str:
    """A variable's value. Docker's env files pass on a comment after it, as they do quotes."""
    typed = environment.get(variable(key), "").strip()
    if quoted := re.fullmatch(r"""("[^"]*"|'[^']*')\s*#.*""", typed):
        return unquoted(quoted[1])
    value = unquoted(typed)
    comment = re.search(r"(^|\s)#", value)
    if not comment or value != typed:
        return value
    before = value[: comment.start()].strip()
    if key == "contact":
        if not re.search(r"(^|\s)#(\s|$)", value):  # "ask in #help" names a channel
            return value
    elif key not in ("database", "backup_dir") or is_postgres(before):
        return before
    elif os.path.exists(os.path.expanduser(value)):  # noqa: PTH110, PTH111
        return value
    raise SetupError(
        f"{variable(key)} has a #, which may begin a comment. Put a comment on a line of its own, "
        "or else put the whole value in quotes."
    )


def make_private(file: Path) -> bool:
    """Keep other accounts from a settings file that holds a secret. True if that changed it."""
    with suppress(OSError, SetupError, ValueError):
        if sys.platform != "win32" and (found := file.stat()).st_uid == os.geteuid():
            written = _read_file(file)
            database = str(written.get("database", ""))
            if found.st_mode & 0o077 and (
                written.get("token") or Config(database=database).secrets()
            ):
                file.chmod(found.st_mode & 0o700)
                return True
    return False


def read_text(path: Path) -> str:
    """A settings file's text, from UTF-8, or from UTF-16 with a byte-order mark."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > LARGEST_FILE:
        raise SetupError(f"{path} is over {LARGEST_FILE:,} bytes, too large for a settings file.")
    text = TextIOWrapper(BytesIO(data), encoding_of(data), "replace").read()
    for number, line in enumerate(text.split("\n"), 1):
        if is_garbled(line):
            raise SetupError(
                f"{path} is not UTF-8 text: see line {number}. Save it as UTF-8. In Notepad, that "
                "is File > Save As > Encoding: UTF-8."
            )
    return _PASTED.sub(lambda found: found[1] or " ", text)


def _read_file(path: Path) -> dict[str, Any]:
    text = read_text(path)
    if max(map(len, text.split("\n"))) > LONGEST_LINE:
        raise SetupError(f"{path} has a line of over {LONGEST_LINE:,} characters.")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise SetupError(f"{path} has brackets nested too deeply.") from None
    except tomllib.TOMLDecodeError as error:
        raise SetupError(
            f'{path} is not valid TOML: {error}. Write each setting once, as  key = "value"  with '
            "straight quotes. A Windows path needs 'single quotes' or forward slashes."
        ) from None


def _unknown_key(key: str, value: object, path: Path) -> str:
    if isinstance(value, dict):
        return f"{path}: Remove the line [{key[:30]}]. This file has no sections."
    plain = key[:60].lower().replace("-", "_").removeprefix("escalator_").removeprefix("discord_")
    near = nearest(plain, PARSERS)
    advice = f"Did you mean `{near}`?" if near else "config.example.toml lists the keys."
    return f"{path}: `{key[:30]}` is not a setting. {advice}"


def _parsed(written: Mapping[str, object], file: Path, overrides: Mapping[str, str]) -> Config:
    """The settings. Each invalid one is named in the error, by its variable or its file."""
    values = {}
    faults = []
    for key, value in {**written, **overrides}.items():
        try:
            if value != "":
                values[key] = PARSERS[key](value)
        except ValueError as fault:
            faults.append(f"{variable(key) if key in overrides else f'{file}: {key}'}: {fault}")
    if faults:
        raise SetupError("\n".join(faults))
    config = Config(**values)
    check_shards(config)
    return config


def file_at(path: Path | None) -> Path:
    return (path or DEFAULT_FILE).expanduser()


def load(
    path: Path | None,
    environment: Mapping[str, str],
    *,
    must_exist: bool = True,
) -> Config:
    """Read the settings.

    A relative path that is written in the file starts at the file's folder.
    """
    file = file_at(path)
    written = _read_file(file) if (path and must_exist) or file.exists() else {}
    if unknown := [key for key in written if key not in PARSERS]:
        raise SetupError("\n".join(_unknown_key(key, written[key], file) for key in unknown[:9]))
    overrides = {key: value for key in PARSERS if (value := _from_environment(key, environment))}
    config = _parsed(written, file, overrides)
    paths: dict[str, Any] = {}
    for key in ("database", "backup_dir"):
        if (value := getattr(config, key)) and not is_postgres(value):
            if re.search(r"[\x00-\x1f]", value):
                raise SetupError(f"{file}: {key}: A Windows path needs 'single quotes'.")
            folder = Path() if key in overrides else file.parent
            paths[key] = str((folder / os.path.expanduser(value)).absolute())  # noqa: PTH111
    return replace(config, **paths)
