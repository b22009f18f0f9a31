"""The one error boundary: every failure ends in a short private reply and one useful log line."""

import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeAlias

import aiohttp
import discord
from discord import app_commands

from bot.errors import DatabaseUnavailable, EscalatorError
from bot.platform.cooldown import SlowDown
from bot.platform.discord import replies
from bot.platform.discord.custom_ids import UnknownButton
from bot.platform.discord.messages import Message
from bot.text.language import _

log = logging.getLogger(__name__)

# Puts a refusal into words, if it is one of the feature's own.
Wording: TypeAlias = Callable[[Exception], str | None]

# Discord, or the way to it, failed; as opposed to a fault of ours.
DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, TimeoutError, ConnectionError)
_CODES = {10062: "it came too late", 40060: "the interaction was already answered"}
_QUIET_FOR = 60


def describe(error: BaseException) -> str:
    """One line, with no URL: those hold interaction tokens."""
    if isinstance(error, discord.HTTPException):
        why = _CODES.get(error.code) or " ".join(error.text.split())[:200]
        return f"HTTP {error.status}, code {error.code}: {why}"
    if isinstance(error, aiohttp.ClientConnectorError):
        return f"cannot connect to {error.host}:{error.port}"
    return str(error) if isinstance(error, EscalatorError) else type(error).__name__


async def post_claimed(
    interaction: discord.Interaction, message: Message, release: Callable[[], Awaitable[None]]
) -> int | None:
    """Post in public what may be posted only once, and `release` the claim if that fails."""
    try:
        return await replies.send(interaction, message, private=False)
    except Exception as error:
        # Error 40060 answers the retry of a reply that Discord had taken after all.
        if getattr(error, "code", None) != 40060:
            await release()
        raise


def _is_our_fault(error: BaseException) -> bool:
    return isinstance(error, discord.HTTPException) and error.code == 50035  # a malformed message


def _own_wording(error: Exception) -> str | None:
    match error:
        case SlowDown(seconds):
            return _(
                "That's a lot at once. Please slow down, and try again in {seconds} s.",
                seconds=seconds,
            )
        case UnknownButton():
            return _("I don't know that button. `/escalator` brings back your game.")
        case app_commands.TransformerError():
            return _("One of those options has a value I can't use here.")
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return _("That command has changed. Reload Discord and retry.")
    return None


class Boundary:
    def __init__(self, wordings: Sequence[Wording]) -> None:
        self._wordings = (*wordings, _own_wording)
        self._last_said: tuple[str, float] = ("", 0)

    def warn(self, line: str) -> None:
        """A fault that every press meets is logged once a minute, not once a press."""
        now = time.monotonic()
        if line != self._last_said[0] or now - self._last_said[1] > _QUIET_FOR:
            self._last_said = line, now
            log.warning("%s", line)

    def _not_taken(self, error: BaseException) -> None:
        self.warn(f"Discord did not take a reply ({describe(error)}). No move was lost.")

    async def answer(self, interaction: discord.Interaction, error: Exception) -> str:
        """Returns the kind of failure, for the metrics."""
        if isinstance(error, app_commands.CommandInvokeError):
            error = error.original
        if isinstance(error, DISCORD_FAULTS) and not _is_our_fault(error):
            self._not_taken(error)
            return "discord"
        kind, text = self._explain(interaction, error)
        try:
            await replies.send(interaction, Message(text))
        except DISCORD_FAULTS as second:
            self._not_taken(second)
        return kind

    def word(self, error: Exception) -> str | None:
        return next(filter(None, (wording(error) for wording in self._wordings)), None)

    def _explain(self, interaction: discord.Interaction, error: Exception) -> tuple[str, str]:
        if isinstance(error, DatabaseUnavailable):
            self.warn(f"{error} Play resumes when that clears.")
            if interaction.type is discord.InteractionType.component:
                return "database", _(
                    "That move was not saved: the bot's database is unavailable. "
                    "Your game is safe, so try again in a moment."
                )
            return "database", _(
                "That was not saved: the bot's database is unavailable. "
                "Your game is safe, so try again in a moment."
            )
        if text := self.word(error):
            return "refused", text
        log.error("Unexpected error while answering an interaction", exc_info=error)
        return "error", _("Something went wrong on our side. Your game is safe: try again.")
