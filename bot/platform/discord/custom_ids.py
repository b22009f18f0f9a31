"""Custom ids, ``e:ACTION:NUMBER…[:sSERVER][:nDRAWING]:CHECKSUM``, and finding their handlers.

Posted messages hold them, so an action's numbers may not change while its buttons are in play.
An id never holds a deal, and never grants a right: the checksum catches an altered id, and the
services check who is pressing.
"""

import inspect
import re
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeAlias
from zlib import crc32

from bot.errors import Unreadable

_NAME = "[a-z]+"
_ID = re.compile(
    rf"(?P<body>e:(?P<action>{_NAME})(?P<numbers>(?::[0-9]{{1,19}})*)"
    r"(?::s(?P<server>[0-9]{1,19}))?(?::n[0-9]{1,19})?):(?P<checksum>[0-9a-f]{8})"
)


def _with_checksum(body: str) -> str:
    return f"{body}:{crc32(body.encode()):08x}"


class Action:
    """What a button does. Call it with its numbers to get a custom id.

    - `numbers` names the numbers that the id carries.
    - `guard_double_tap` is for a button that posts, deletes, gives up, rewinds, takes help or
      spends a try. It never appears under a finger that has just tapped something else.
    - `private_reply` is for one that always answers with a new private message.
    - `is_move` is for a move in a game, which never waits behind other work.
    """

    def __init__(
        self,
        name: str,
        *numbers: str,
        guard_double_tap: bool = False,
        private_reply: bool = False,
        is_move: bool = False,
    ) -> None:
        if not re.fullmatch(_NAME, name):
            raise ValueError(f"An action's name may have only the letters a to z, not {name!r}")
        self.name = name
        self.numbers = numbers
        self.guard_double_tap = guard_double_tap
        self.private_reply = private_reply
        self.is_move = is_move
        self._template = f"e:{name}" + ":%d" * len(numbers)

    def __call__(self, *numbers: int) -> str:
        return _with_checksum(self._template % numbers)


def for_server(custom_id: str, server: int) -> str:
    """The id of the same button in a DM, where it must go on acting for that server."""
    return _with_checksum(f"{custom_id.rpartition(':')[0]}:s{server}")


def redrawn(custom_id: str) -> str:
    """A new id for the same menu. Until its id changes, picking the same entry sends nothing."""
    body = re.sub(r":n[0-9]+$", "", custom_id.rpartition(":")[0])
    return _with_checksum(f"{body}:n{secrets.randbits(24)}")


def is_our_button(custom_id: str) -> bool:
    """False for that of another program which uses this token."""
    return custom_id.startswith("e:")


def action_of(custom_id: str) -> str:
    return custom_id.partition(":")[2].partition(":")[0]


class UnknownButton(Unreadable):
    """The custom id was altered, or names no action that the bot has."""


@dataclass(frozen=True, kw_only=True)
class CustomId:
    """A pressed button's custom id, taken apart."""

    action: str
    numbers: list[int]
    server: int | None = None


def parse(text: str) -> CustomId:
    match = _ID.fullmatch(text)
    if not match or crc32(match["body"].encode()) != int(match["checksum"], 16):
        raise UnknownButton
    numbers = [int(number) for number in match["numbers"].split(":") if number]
    server = int(match["server"]) if match["server"] else None
    return CustomId(action=match["action"], numbers=numbers, server=server)


# A handler is called with the interaction, and then the numbers in the custom id.
Handler: TypeAlias = Callable[..., Awaitable[None]]


@dataclass(frozen=True, kw_only=True)
class Route:
    """An action and its handler."""

    action: Action
    handler: Handler


class Router:
    """The handler of every action, by the action's name."""

    def __init__(self) -> None:
        self.routes: dict[str, Route] = {}

    def add(self, action: Action, handler: Handler) -> None:
        if action.name in self.routes:
            raise ValueError(f"Two actions are named {action.name}")
        try:
            inspect.signature(handler).bind("interaction", *action.numbers)
        except TypeError:
            raise ValueError(f"The handler of {action.name} must take {action.numbers}") from None
        self.routes[action.name] = Route(action=action, handler=handler)

    def find(self, pressed: CustomId) -> Route:
        route = self.routes.get(pressed.action)
        if route is None or len(pressed.numbers) != len(route.action.numbers):
            raise UnknownButton
        return route

    def is_guarded(self, action: str) -> bool:
        """Whether a double tap must be kept from landing on this action."""
        return self.routes[action].action.guard_double_tap
