"""Failures that are expected.

The engine's errors, and those meant for the host, carry an English message. Those meant for a
player are subclasses that carry only fields, and a view puts them into words.
"""


class EscalatorError(Exception):
    """The base class of expected failures. Its text, if it has any, is safe to show."""


class Unreadable(EscalatorError):
    """Something a person typed could not be understood."""

    def __init__(self, *args: object, limit: int | None = None) -> None:
        super().__init__(*args)
        self.limit = limit  # the largest number allowed, if the text was a number out of range


class Refused(EscalatorError):
    """The request was understood, and the rules do not allow it."""


class SetupError(EscalatorError):
    """The host must fix something before the bot can run."""


class DatabaseUnavailable(EscalatorError):
    """The database is locked, full, read-only or out of reach. It may clear by itself."""


class WriteUnconfirmed(DatabaseUnavailable):
    """The database was sent a change and did not answer, so it may yet make that change."""
