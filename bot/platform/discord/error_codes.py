"""Names for the codes in Discord's JSON errors, and what else an error says."""

import math
from contextlib import suppress

import discord

UNKNOWN_CHANNEL = 10003
UNKNOWN_MEMBER = 10007
UNKNOWN_MESSAGE = 10008
UNKNOWN_USER = 10013
UNKNOWN_INTERACTION = 10062
UPLOAD_FILTERED = 20009
TOO_MANY_EDITS = 30046
OPENING_DMS_TOO_FAST = 40003
ALREADY_ANSWERED = 40060
MISSING_ACCESS = 50001
NOT_OUR_MESSAGE = 50005  # it was posted under another application's token
DMS_REFUSED = 50007
INVALID_BODY = 50035
THREAD_ARCHIVED = 50083
NO_SHARED_SERVER = 50278
TWO_FACTOR_REQUIRED = 60003
CANNOT_REPLY_WITHOUT_HISTORY = 160002
UPLOADS_LIMITED = 400001


def code_of(error: BaseException) -> int | None:
    """None if the error did not come from Discord."""
    return getattr(error, "code", None)


def status_of(error: object) -> int:
    """The HTTP status. A network failure counts as a server error."""
    return getattr(error, "status", 500)


def is_refused_upload(error: BaseException) -> bool:
    """Whether Discord refused a whole message because of its file."""
    return code_of(error) in (UPLOADS_LIMITED, UPLOAD_FILTERED)


def is_ban(error: BaseException) -> bool:
    """Whether Cloudflare turned the request away, as it then does all from this address."""
    if not isinstance(error, discord.HTTPException):
        return False
    return error.status == 429 and "Via" not in error.response.headers


def retry_after(error: BaseException) -> int:
    """The seconds that the answer asks us to wait, up to a day, or else 0."""
    if isinstance(error, discord.HTTPException):
        with suppress(ValueError):
            return math.ceil(
                max(0, min(float(error.response.headers.get("Retry-After", "")), 86400))
            )
    return 0
