"""The settings, and their defaults."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.errors import SetupError
from bot.platform.database.connect import is_postgres

DEFAULT_WEEK = ("easy", "easy face down", "easy", "normal", "normal", "hard", "normal")


@dataclass(frozen=True, kw_only=True)
class DayRules:
    """The kind of deal that the daily has on one day of the week."""

    difficulty: Difficulty
    mode: Mode


DAYS = {
    f"{difficulty}{suffix}": DayRules(difficulty=difficulty, mode=mode)
    for difficulty in Difficulty
    for suffix, mode in (("", Mode.FACE_UP), (" face down", Mode.FACE_DOWN))
}
COPY_A_TOKEN = """\
  1. Open https://discord.com/developers/applications and create or pick an application.
  2. Under Bot, press Reset Token and copy it."""
GET_A_TOKEN = f"""{COPY_A_TOKEN}
  3. Give it to the setup command, set DISCORD_TOKEN, or write  token = "..."  in config.toml."""


@dataclass(frozen=True, kw_only=True)
class Config:
    """The host's settings. config.example.toml documents each key."""

    token: str | None = field(default=None, repr=False)
    database: str = field(default="escalator.db", repr=False)
    contact: str | None = None
    week: Sequence[str] = DEFAULT_WEEK
    log_level: str = "info"
    daily_backups: bool = True
    upgrade_backup: bool = True
    backup_dir: str | None = None
    backup_keep: int = 7
    start_afresh: int | None = None
    metrics_port: int | None = None
    metrics_host: str = "127.0.0.1"
    shard_count: int | None = None
    shard_ids: list[int] | None = None
    api_url: str | None = None
    gateway_url: str | None = None

    def backup_folder(self) -> Path:
        """Where the bot puts its backups."""
        beside = Path() if is_postgres(self.database) else Path(self.database).parent
        return Path(self.backup_dir or beside / "backups").absolute()

    def makes_daily_backups(self) -> bool:
        """On PostgreSQL they need a `backup_dir`, since its server usually has its own."""
        return self.daily_backups and bool(self.backup_dir or not is_postgres(self.database))

    def daily_week(self) -> list[DayRules]:
        """The rules of each day's daily, from Monday."""
        return [DAYS[day] for day in self.week]

    def required_token(self) -> str:
        if self.token is None:
            raise SetupError(f"No Discord token is set.\n{GET_A_TOKEN}")
        return self.token

    def secrets(self) -> list[str]:
        """The token and the database's password, which no log may show."""
        found = [self.token] if self.token else []
        if is_postgres(self.database):
            url = urlsplit(self.database)
            found += [url.password or "", unquote(url.password or "")]
            found += parse_qs(url.query).get("password", [])
        return [secret for secret in found if secret]
