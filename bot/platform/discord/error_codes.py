"""Names for the codes in Discord's JSON errors."""

UNKNOWN_MEMBER = 10007
UNKNOWN_MESSAGE = 10008
UNKNOWN_USER = 10013
UNKNOWN_INTERACTION = 10062
TOO_MANY_EDITS = 30046
ALREADY_ANSWERED = 40060
INVALID_BODY = 50035


def code_of(error: BaseException) -> int | None:
    """None if the error did not come from Discord."""
    return getattr(error, "code", None)


def status_of(error: BaseException) -> int:
    """The HTTP status. A network failure counts as a server error."""
    return getattr(error, "status", 500)
