"""The settings, and the values that each one takes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Self
from urllib.parse import parse_qs, unquote, urlsplit

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SecretStr,
    field_validator,
    model_validator,
)

from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.errors import SetupError
from bot.platform.database.connect import is_postgres

DEFAULT_WEEK = ("easy", "easy face down", "normal", "normal face down", "normal", "hard", "hard")


@dataclass(frozen=True, kw_only=True)
class DayRules:
    """The kind of deal that the daily has on one day of the week."""

    difficulty: Difficulty
    mode: Mode


_DAYS = {
    f"{difficulty}{suffix}": DayRules(difficulty=difficulty, mode=mode)
    for difficulty in Difficulty
    for suffix, mode in (("", Mode.FACE_UP), (" face down", Mode.FACE_DOWN))
}
_QUOTES = "\"'“”‘’"
COPY_A_TOKEN = """\
  1. Open https://discord.com/developers/applications and create or pick an application.
  2. Under Bot, press Reset Token and copy it."""
GET_A_TOKEN = f"""{COPY_A_TOKEN}
  3. Give it to the setup command, set DISCORD_TOKEN, or write  token = "..."  in config.toml."""


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.5) -> str | None:
    """The choice that is spelt most like `word`, if any is close."""
    return next(iter(get_close_matches(word, list(choices), n=1, cutoff=cutoff)), None)


def _one_of(value: object, choices: Iterable[str]) -> str:
    value = str(value)[:60]
    text = " ".join(value.lower().replace("-", " ").split())
    if text in choices:
        return text
    if near := nearest(text, choices):
        raise ValueError(f'"{value}" is not a choice. Did you mean "{near}"?')
    raise ValueError(f'"{value}" is not one of: {", ".join(choices)}.')


def _as_list(value: Any) -> Any:
    """Read a list from the environment, which has only text such as 0,1 or [0, 1]."""
    if not isinstance(value, str):
        return [value] if isinstance(value, int) else value
    return [item.strip(f" {_QUOTES}") for item in value.strip("[] ").split(",")]


def _not_a_flag(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("Use a whole number, or leave the key out.")
    return value


Whole = Annotated[int, BeforeValidator(_not_a_flag)]


class Config(BaseModel):
    """The host's settings. config.example.toml documents each key."""

    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    token: SecretStr | None = None
    database: str = Field(default="escalator.db", repr=False)
    contact: str | None = Field(default=None, max_length=300)
    week: Annotated[tuple[str, ...], BeforeValidator(_as_list)] = DEFAULT_WEEK
    log_level: str = "info"
    daily_backups: bool = True
    upgrade_backup: bool = True
    backup_dir: str | None = None
    backup_keep: Whole = Field(default=7, ge=1)
    metrics_port: Whole | None = Field(default=None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"
    shard_count: Whole | None = Field(default=None, ge=1, le=100_000)
    shard_ids: Annotated[list[Whole], BeforeValidator(_as_list)] | None = None
    api_url: str | None = None
    gateway_url: str | None = None

    @field_validator("token", mode="before")
    @classmethod
    def _tidy_token(cls, value: object) -> str | None:
        if not isinstance(value, str):
            raise ValueError("Put the token in quotes.")
        token = re.sub(rf"(?i)^[\s{_QUOTES}]*bot\s", "", value)
        token = re.sub(rf"[\s\u200b\ufeff{_QUOTES}]", "", token)
        if not (token.isascii() and token.isprintable()):
            raise ValueError("It has characters that no token has. Copy it again.")
        return token or None

    @field_validator("database")
    @classmethod
    def _check_database(cls, value: str) -> str:
        return check_location(value)

    @field_validator("week")
    @classmethod
    def _check_week(cls, value: tuple[str, ...]) -> tuple[str, ...]:
        if len(value) != len(DEFAULT_WEEK):
            raise ValueError(f"Give 7 days, from Monday, not {len(value)}.")
        return tuple(_one_of(day, _DAYS) for day in value)

    @field_validator("log_level")
    @classmethod
    def _check_level(cls, value: str) -> str:
        return _one_of(value, ("debug", "info", "warning", "error"))

    @field_validator("api_url")
    @classmethod
    def _check_api(cls, value: str) -> str:
        if not re.fullmatch(r"https?://[^/\s]+(/\S*)?/api/v10/?", value):
            raise ValueError("Use an http:// or https:// URL that ends in /api/v10.")
        return value.rstrip("/")

    @field_validator("gateway_url")
    @classmethod
    def _check_gateway(cls, value: str) -> str:
        if not re.fullmatch(r"(ws|http)s?://[^/\s]\S*", value):
            raise ValueError("Use a ws:// or wss:// URL.")
        return value

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        ids = self.shard_ids
        if ids is None:
            return self
        if self.shard_count is None:
            raise ValueError("shard_ids needs shard_count, the total over all processes.")
        if not ids or len(set(ids)) < len(ids) or not set(ids) <= set(range(self.shard_count)):
            raise ValueError(f"shard_ids must be different numbers, 0 to {self.shard_count - 1}.")
        return self

    def backup_folder(self) -> Path:
        """Where the bot puts its backups."""
        beside = Path() if is_postgres(self.database) else Path(self.database).parent
        return Path(self.backup_dir or beside / "backups").absolute()

    def makes_daily_backups(self) -> bool:
        """On PostgreSQL they need a `backup_dir`, since its server usually has its own."""
        return self.daily_backups and bool(self.backup_dir or not is_postgres(self.database))

    def daily_week(self) -> list[DayRules]:
        """The rules of each day's daily, from Monday."""
        return [_DAYS[day] for day in self.week]

    def required_token(self) -> str:
        if self.token is None:
            raise SetupError(f"No Discord token is set.\n{GET_A_TOKEN}")
        return self.token.get_secret_value()

    def secrets(self) -> list[str]:
        """The token and the database's password, which no log may show."""
        found = [self.token.get_secret_value()] if self.token else []
        if is_postgres(self.database):
            url = urlsplit(self.database)
            found += [url.password or "", unquote(url.password or "")]
            found += parse_qs(url.query).get("password", [])
        return [secret for secret in found if secret]


def check_location(value: str) -> str:
    """Check the `database` setting. Errors never quote it, since it may hold a password."""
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
