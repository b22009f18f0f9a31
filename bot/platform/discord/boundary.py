"""The one error boundary: every failure ends in a short private reply and one useful log line."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeAlias

import aiohttp
import discord
from discord import app_commands

from bot.errors import DatabaseUnavailable, EscalatorError, Refused
from bot.platform.cooldown import SlowDown
from bot.platform.discord import replies
from bot.platform.discord.custom_ids import UnknownButton
from bot.platform.discord.messages import Message
from bot.platform.rush import Busy
from bot.text.language import _

log = logging.getLogger(__name__)

# Puts a refusal into words, if it is one of the feature's own.
Wording: TypeAlias = Callable[[Exception], str | None]

# Discord, or the way to it, failed; as opposed to a fault of ours.
DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, TimeoutError, ConnectionError)
_CODES = {10062: "it came too late", 40060: "the interaction was already answered"}


class ForcedPrivate(Refused):
    pass


def describe(error: BaseException) -> str:
    """One line, with no URL: those hold interaction tokens."""
    if isinstance(error, discord.HTTPException):
        why = _CODES.get(error.code) or " ".join(error.text.split())[:200]
        return f"HTTP {error.status}, code {error.code}: {why}"
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        why = getattr(error.certificate_error, "verify_message", "it cannot be verified")
        return f"the certificate of {error.host} is not trusted: {why}"
    if isinstance(error, aiohttp.ClientConnectorError):
        return f"cannot connect to {error.host}:{error.port}"
    return (isinstance(error, EscalatorError) and str(error)) or type(error).__name__


def unreachable(error: BaseException) -> str:
    """For the host."""
    advice = "Check the network and any proxy."
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        advice = (
            "Check this machine's date, and install its root certificates (on macOS, run Python's "
            "Install Certificates.command). Behind a proxy, set SSL_CERT_FILE to its certificate."
        )
    return f"Cannot reach Discord ({describe(error)}). {advice}"


def log_unavailable(error: DatabaseUnavailable) -> None:
    """In the same words whoever meets it, so that the log shows it once."""
    log.warning("%s Play resumes when that clears.", error)


async def _nothing_claimed() -> None:
    pass


async def post_claimed(
    interaction: discord.Interaction,
    message: Message,
    release: Callable[[], Awaitable[None]] = _nothing_claimed,
) -> replies.Sent:
    """Post in public what may be posted only once, and `release` the claim if nobody sees it."""
    try:
        sent = await replies.post(interaction, message)
    except Exception as error:
        # Error 40060 answers the retry of a reply that Discord had taken after all.
        if getattr(error, "code", None) != 40060:
            await release()
        raise
    if sent.private:
        await release()
        raise ForcedPrivate
    return sent


def _is_our_fault(error: BaseException) -> bool:
    return isinstance(error, discord.HTTPException) and error.code == 50035  # a malformed message


def _own_wording(error: Exception) -> str | None:
    match error:
        case SlowDown(seconds):
            return _(
                "That's a lot at once. Please slow down, and try again in {seconds} s.",
                seconds=seconds,
            )
        case Busy():
            return _("I am too busy to do that now. Your games are safe: try again in a minute.")
        case ForcedPrivate():
            return _(
                "Only you can see that: posting here needs the Use External Apps permission. "
                "Nothing was used up, so you can try in another channel."
            )
        case UnknownButton():
            return _("I don't know that button. `/escalator` brings back your game.")
        case app_commands.TransformerError():
            return _("One of those options has a value I can't use here.")
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return _("That command has changed. Reload Discord and retry.")
    return None


def _not_taken(error: BaseException) -> None:
    log.warning("Discord did not take a reply (%s). No move was lost.", describe(error))


class Boundary:
    def __init__(self, wordings: Sequence[Wording]) -> None:
        self._wordings = (*wordings, _own_wording)

    async def answer(
        self, interaction: discord.Interaction, error: Exception, *, move: bool = False
    ) -> str:
        """Returns the kind of failure, for the metrics."""
        if isinstance(error, app_commands.CommandInvokeError):
            error = error.original
        if isinstance(error, DISCORD_FAULTS) and not _is_our_fault(error):
            _not_taken(error)
            return "discord"
        kind, text = self._explain(error, move)
        try:
            await replies.send(interaction, Message(text))
        except DISCORD_FAULTS as second:
            _not_taken(second)
        return kind

    def word(self, error: Exception) -> str | None:
        return next(filter(None, (wording(error) for wording in self._wordings)), None)

    def _explain(self, error: Exception, move: bool) -> tuple[str, str]:
        if isinstance(error, DatabaseUnavailable):
            log_unavailable(error)
            if move:
                return "database", _(
                    "That move was not saved: the bot's database is unavailable. "
                    "Your game is safe, so try again in a moment."
                )
            return "database", _("The bot's database is unavailable. Try again in a moment.")
        if isinstance(error, Busy):
            log.warning("The bot is too busy, and is turning away all but moves")
        if text := self.word(error):
            return "refused", text
        log.error("Unexpected error while answering an interaction", exc_info=error)
        return "error", _("Something went wrong on our side. Your game is safe: try again.")
