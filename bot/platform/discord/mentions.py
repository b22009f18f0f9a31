"""Turning a command that is named in a message, such as `/escalator`, into one to tap."""

import re

_NAMED = re.compile(r"`/([a-z-]+)`")
# The id of each command by its name. It is empty until they are registered.
command_ids: dict[str, int] = {}


def _mention(named: re.Match[str]) -> str:
    name = named[1]
    return f"</{name}:{command_ids[name]}>" if name in command_ids else named[0]


def with_mentions(text: str | None) -> str | None:
    return _NAMED.sub(_mention, text) if text and "`/" in text else text
