"""Logging that never shows a secret or an id, and says each thing once."""

import logging
import re
from collections.abc import Sequence

import discord
from cachetools import TTLCache

from bot.errors import EscalatorError
from bot.platform.discord.error_handler import DISCORD_ERRORS, describe

QUIET_SECONDS = 300
# A Discord id, or any number in an API path. An invite link keeps the application's own id.
_DISCORD_ID = re.compile(
    r"(?<!client_id=)\b\d{16,20}\b|(?<=/channels/)\d+|(?<=/guilds/)\d+|(?<=/members/)\d+"
)


class RedactingFormatter(logging.Formatter):
    """Replaces each secret in a log line with [secret], and each Discord id with [id]."""

    def __init__(self, secrets: Sequence[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secrets = sorted(secrets, key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            # A password as short as "a" would otherwise blot out half of every line.
            pattern = re.escape(secret) if len(secret) > 7 else rf"(?<!\w){re.escape(secret)}(?!\w)"
            text = re.sub(pattern, "[secret]", text)
        return _DISCORD_ID.sub("[id]", text)


class RepeatFilter(logging.Filter):
    """Drops a warning that was logged in the last five minutes, whatever its ids and timings."""

    def __init__(self) -> None:
        super().__init__()
        self._said = TTLCache[tuple[object, ...], bool](1000, QUIET_SECONDS)

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        gist = re.sub(r"\d{6,}|\d+\.\d+", "", record.getMessage())
        key = (gist, record.exc_info and record.exc_info[0])
        if key in self._said:
            return False
        self._said[key] = True
        return True


def _one_line(record: logging.LogRecord) -> bool:
    """Log a dropped connection, which is routine, as a warning without its traceback."""
    if record.exc_info:
        record.msg = f"{record.msg} ({type(record.exc_info[1]).__name__})"
        record.exc_info = None
        record.levelno = logging.WARNING
        record.levelname = "WARNING"
    return True


def _without_who_asked(record: logging.LogRecord) -> bool:
    """discord.py names the user and the server when suggestions fail, even by being late."""
    if "autocomplete" in str(record.msg) and record.exc_info:
        record.msg = "Could not offer suggestions"
        record.args = ()
        error = record.exc_info[1]
        if isinstance(error, (*DISCORD_ERRORS, EscalatorError)):
            record.msg = f"Could not offer suggestions ({describe(error)})"
            record.exc_info = None
            record.levelno = logging.WARNING
            record.levelname = "WARNING"
    return True


def is_not_abandoned_connection(record: logging.LogRecord) -> bool:
    """asyncpg leaves this error behind if it is cancelled just as it connects, as at a stop."""
    return "ConnectionError('unexpected connection_lost() call')" not in record.getMessage()


def start_logging(level: str, secrets: Sequence[str] = ()) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(secrets))
    handler.addFilter(RepeatFilter())
    number = logging.getLevelNamesMapping()[level.upper()]
    # Libraries' debug lines hold whole payloads and queries, so only ours go that low.
    logging.basicConfig(level=max(number, logging.INFO), handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(number)
    for name in ("discord.shard", "asyncpg.pool"):
        logging.getLogger(name).addFilter(_one_line)
    logging.getLogger("asyncio").addFilter(is_not_abandoned_connection)
    logging.getLogger("discord.app_commands.tree").addFilter(_without_who_asked)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
