"""Answering a failed interaction: each failure ends in a short private reply and one log line."""

import logging
from collections.abc import Callable, Sequence
from typing import TypeAlias

import aiohttp
import discord
from discord import app_commands

from bot.errors import DatabaseUnavailable, EscalatorError, WriteUnconfirmed
from bot.platform.admission import Busy
from bot.platform.cooldown import SlowDown
from bot.platform.discord import error_codes, replies
from bot.platform.discord.custom_ids import UnknownButton
from bot.platform.discord.messages import Message
from bot.text.language import _

log = logging.getLogger(__name__)

# A feature's function that puts its own refusals into words, and returns None for any other error.
Wording: TypeAlias = Callable[[Exception], str | None]

# These mean that Discord or the network failed, and not our own code.
DISCORD_ERRORS = (discord.HTTPException, aiohttp.ClientError, TimeoutError, ConnectionError)
_REASONS = {
    error_codes.UNKNOWN_INTERACTION: "it came too late",
    error_codes.ALREADY_ANSWERED: "the interaction was already answered",
}


def describe(error: BaseException) -> str:
    """An error in one line for the log. It has no URL, because those hold interaction tokens."""
    if isinstance(error, discord.HTTPException):
        why = _REASONS.get(error.code) or " ".join(error.text.split())[:200]
        return f"HTTP {error.status}, code {error.code}: {why}"
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        why = getattr(error.certificate_error, "verify_message", "it cannot be verified")
        return f"the certificate of {error.host} is not trusted: {why}"
    if isinstance(error, aiohttp.ClientConnectorError):
        return f"cannot connect to {error.host}:{error.port}"
    if isinstance(error, OSError) and error.filename:
        return f"{error.strerror}: {error.filename}"
    return (isinstance(error, EscalatorError) and str(error)) or type(error).__name__


def unreachable(error: BaseException) -> str:
    """Tell the host that Discord cannot be reached, and what to check."""
    advice = "Check the network and any proxy."
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        advice = (
            "Check this machine's date, and install its root certificates (on macOS, run Python's "
            "Install Certificates.command). Behind a proxy, set SSL_CERT_FILE to its certificate."
        )
    return f"Cannot reach Discord ({describe(error)}). {advice}"


def log_unavailable(error: DatabaseUnavailable) -> None:
    """Log a database fault in the same words wherever it is met, so that it is shown once."""
    log.warning("%s Play resumes when that clears.", error)


def _can_be_answered(error: BaseException) -> bool:
    """Whether Discord refused only that reply, and would take another."""
    is_invalid = error_codes.code_of(error) == error_codes.INVALID_BODY
    return is_invalid or error_codes.is_refused_upload(error)


def _platform_wording(error: Exception) -> str | None:
    match error:
        case SlowDown(seconds):
            return _(
                "That's a lot at once. Please slow down, and try again in {seconds} s.",
                seconds=seconds,
            )
        case Busy():
            return _("I am too busy to do that now. Your games are safe: try again in a minute.")
        case replies.ForcedPrivate():
            return _(
                "Only you can see that: posting here needs the Use External Apps permission. "
                "Nothing was used up, so you can try in another channel."
            )
        case discord.HTTPException() if error_codes.is_refused_upload(error):
            return _("Discord does not allow that file here. Try again later, or in a DM with me.")
        case UnknownButton():
            return _("I don't know that button. `/escalator` brings back your game.")
        case app_commands.TransformerError():
            return _("One of those options has a value I can't use here.")
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return _("That command has changed. Reload Discord and retry.")
    return None


def _log_failed_reply(error: BaseException) -> None:
    log.warning("Discord did not take a reply (%s). No move was lost.", describe(error))


def _database_unavailable(error: DatabaseUnavailable, *, move: bool) -> str:
    if move and isinstance(error, WriteUnconfirmed):
        return _(
            "The bot's database did not answer, so that move may or may not have been saved. "
            "Press it again in a moment: it will count only once."
        )
    if move:
        return _(
            "That move was not saved: the bot's database is unavailable. "
            "Your game is safe, so try again in a moment."
        )
    return _("The bot's database is unavailable. Try again in a moment.")


async def _reply(interaction: discord.Interaction, text: str) -> None:
    try:
        await replies.send(interaction, Message(text))
    except DISCORD_ERRORS as error:
        _log_failed_reply(error)


class ErrorHandler:
    """Turns any exception from a handler into a reply to the player."""

    def __init__(self, wordings: Sequence[Wording]) -> None:
        self._wordings = (*wordings, _platform_wording)

    async def answer(
        self, interaction: discord.Interaction, error: Exception, *, move: bool = False
    ) -> str:
        """Reply and log, and return the kind of failure for the metrics."""
        if isinstance(error, app_commands.CommandInvokeError):
            error = error.original
        if isinstance(error, DISCORD_ERRORS) and not _can_be_answered(error):
            _log_failed_reply(error)
            return "discord"
        refusal = self.explain(error)
        if isinstance(error, DatabaseUnavailable):
            log_unavailable(error)
            await _reply(interaction, _database_unavailable(error, move=move))
            return "database"
        if refusal:
            if isinstance(error, Busy):
                log.warning("The bot is too busy, and is turning away all but moves")
            await _reply(interaction, refusal)
            return "refused"
        log.error("Unexpected error while answering an interaction", exc_info=error)
        await _reply(
            interaction, _("Something went wrong on our side. Your game is safe: try again.")
        )
        return "error"

    def explain(self, error: Exception) -> str | None:
        """The words for a refusal, or None if the error is not one."""
        for wording in self._wordings:
            if text := wording(error):
                return text
        return None
