"""Failures that are expected, each with a message written for whoever will read it."""


class EscalatorError(Exception):
    """The root: its text is safe and useful to show as it is."""


class Unreadable(EscalatorError):
    """Something a person typed could not be understood."""


class Refused(EscalatorError):
    """The request was understood, and the rules do not allow it."""


class SetupError(EscalatorError):
    """The host must fix something before the bot can run."""


class DatabaseUnavailable(EscalatorError):
    """The database is locked, full, read-only or out of reach. It may clear by itself."""
