"""The one error boundary: every failure ends in a short private reply and one useful log line."""

import logging
import time
from collections.abc import Awaitable, Callable

import aiohttp
import discord
from discord import app_commands

from bot.errors import DatabaseUnavailable, EscalatorError
from bot.service.values import NotYours
from bot.ui import board, replies
from bot.ui.replies import Message

log = logging.getLogger(__name__)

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


class Boundary:
    def __init__(self) -> None:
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
        kind, message = self._explain(interaction, error)
        try:
            await replies.send(interaction, message)
        except DISCORD_FAULTS as second:
            self._not_taken(second)
        return kind

    def _explain(self, interaction: discord.Interaction, error: Exception) -> tuple[str, Message]:
        match error:
            case NotYours():
                return "refused", board.not_yours(error)
            case DatabaseUnavailable():
                self.warn(f"{error} Play resumes when that clears.")
                moved = interaction.type is discord.InteractionType.component
                return "database", Message(
                    f"{'That move' if moved else 'That'} was not saved: the bot's database is "
                    "unavailable. Your game is safe, so try again in a moment."
                )
            case EscalatorError():
                return "refused", Message(str(error))
            case app_commands.TransformerError():
                return "refused", Message("One of those options has a value I can't use here.")
            case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
                return "refused", Message("That command has changed. Reload Discord and retry.")
        log.error("Unexpected error while answering an interaction", exc_info=error)
        return "error", Message("Something went wrong on our side. Your game is safe: try again.")
