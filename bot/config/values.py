"""The values that each setting takes. A parser raises ValueError with a message for the host.

The numbers and flags are read by click, which is loaded anyway. pydantic would hold 13 MB.
"""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import click

from bot.config.model import DAYS, DEFAULT_WEEK, Config
from bot.errors import SetupError
from bot.platform.database.connect import is_postgres

LONGEST_CONTACT = 300
_QUOTES = "\"'“”‘’"


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.5) -> str | None:
    """The choice that is spelt most like `word`, if any is close."""
    return next(iter(get_close_matches(word, list(choices), n=1, cutoff=cutoff)), None)


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("Put it in quotes.")
    return value.strip()


def _flag(value: object) -> bool:
    try:
        return bool(click.BOOL(str(value)))
    except click.BadParameter:
        raise ValueError("Use true or false.") from None


def _whole(value: object, *, least: int = 1, most: int | None = None) -> int:
    try:
        return int(click.IntRange(least, most)(re.sub(r"\.0+$", "", str(value).strip())) or 0)
    except click.BadParameter:
        allowed = f"from {least} to {most}" if most else f"of {least} or more"
        raise ValueError(f"Use a whole number {allowed}, or leave the key out.") from None


def _list(value: object) -> list[object]:
    """A list, which in the environment is text such as 0,1 or [0, 1]."""
    if isinstance(value, str):
        return [item.strip(f" {_QUOTES}") for item in value.strip("[] ").split(",")]
    return value if isinstance(value, list) else [value]


def _one_of(value: object, choices: Iterable[str]) -> str:
    typed = _text(value)[:60]
    text = " ".join(typed.lower().replace("-", " ").split())
    if text in choices:
        return text
    if near := nearest(text, choices):
        raise ValueError(f'"{typed}" is not a choice. Did you mean "{near}"?')
    raise ValueError(f'"{typed}" is not one of: {", ".join(choices)}.')


def parse_token(value: object) -> str | None:
    """A token, without the spaces, quotes or "Bot" that came with it when it was pasted."""
    token = re.sub(rf"(?i)^[\s{_QUOTES}]*bot\s", "", _text(value))
    token = re.sub(rf"[\s\u200b\ufeff{_QUOTES}]", "", token)
    if "#" in token:
        raise ValueError("It has a #, which no token has. Put a comment on a line of its own.")
    if not (token.isascii() and token.isprintable()):
        raise ValueError("It has characters that no token has. Copy it again.")
    return token or None


def check_location(typed: object) -> str:
    """Check the `database` setting. Errors never quote it, since it may hold a password."""
    value = _text(typed)
    if not is_postgres(value):
        if re.match(r"\w[\w+]+:/|.*password=", value):
            raise ValueError("Use a file path, or a URL that starts with postgresql://.")
        return value
    try:
        url = urlsplit(value)
        _ = url.port
        if url.netloc.count("@") > 1 or url.fragment or ("@" in value and "@" not in url.netloc):
            raise ValueError
    except ValueError:
        raise ValueError(
            "Write the URL as postgresql://user:password@host:5432/name. "
            "In a password, write @ as %40, / as %2F, ? as %3F and # as %23."
        ) from None
    return value


def _contact(value: object) -> str:
    contact = _text(value)
    if len(contact) > LONGEST_CONTACT:
        raise ValueError(f"Use at most {LONGEST_CONTACT} characters.")
    return contact


def _week(value: object) -> tuple[str, ...]:
    days = _list(value)
    if len(days) != len(DEFAULT_WEEK):
        raise ValueError(f"Give 7 days, from Monday, not {len(days)}.")
    return tuple(_one_of(day, DAYS) for day in days)


def _code(value: object) -> int:
    try:
        return _whole(value)
    except ValueError:
        raise ValueError("Leave it out. If the bot needs it, it says which code to use.") from None


def _shard_ids(value: object) -> list[int]:
    return [_whole(shard, least=0) for shard in _list(value)]


def _api_url(value: object) -> str:
    url = _text(value)
    if not re.fullmatch(r"https?://[^/\s]+(/\S*)?/api/v10/?", url):
        raise ValueError("Use an http:// or https:// URL that ends in /api/v10.")
    return url.rstrip("/")


def _gateway_url(value: object) -> str:
    url = _text(value)
    if not re.fullmatch(r"(ws|http)s?://[^/\s]\S*", url):
        raise ValueError("Use a ws:// or wss:// URL.")
    return url


PARSERS: dict[str, Callable[[object], Any]] = {
    "token": parse_token,
    "database": check_location,
    "contact": _contact,
    "week": _week,
    "log_level": partial(_one_of, choices=("debug", "info", "warning", "error")),
    "daily_backups": _flag,
    "upgrade_backup": _flag,
    "backup_dir": _text,
    "backup_keep": _whole,
    "start_afresh": _code,
    "metrics_port": partial(_whole, most=65535),
    "metrics_host": _text,
    "shard_count": partial(_whole, most=100_000),
    "shard_ids": _shard_ids,
    "api_url": _api_url,
    "gateway_url": _gateway_url,
}


def check_shards(config: Config) -> None:
    """Raise SetupError unless `shard_ids` fits `shard_count`."""
    ids = config.shard_ids
    if ids is None:
        return
    if config.shard_count is None:
        raise SetupError("shard_ids needs shard_count, the total over all processes.")
    if not ids or len(set(ids)) < len(ids) or max(ids) >= config.shard_count:
        raise SetupError(f"shard_ids must be different numbers, 0 to {config.shard_count - 1}.")
