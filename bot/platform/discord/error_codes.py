"""Names for the codes in Discord's JSON errors."""

UNKNOWN_CHANNEL = 10003
UNKNOWN_MEMBER = 10007
UNKNOWN_MESSAGE = 10008
UNKNOWN_USER = 10013
UNKNOWN_INTERACTION = 10062
UPLOAD_FILTERED = 20009
TOO_MANY_EDITS = 30046
OPENING_DMS_TOO_FAST = 40003
ALREADY_ANSWERED = 40060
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


def status_of(error: BaseException) -> int:
    """The HTTP status. A network failure counts as a server error."""
    return getattr(error, "status", 500)


def is_refused_upload(error: BaseException) -> bool:
    """Whether Discord refused a whole message because of its file."""
    return code_of(error) in (UPLOADS_LIMITED, UPLOAD_FILTERED)
