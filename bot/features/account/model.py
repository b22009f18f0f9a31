"""The values of the account feature."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class ExportFile:
    """Everything that is stored about one player, as JSON or as zipped JSON."""

    name: str
    data: bytes
