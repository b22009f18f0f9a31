"""Finding the handler for a pressed button."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeAlias

from bot.platform.discord.custom_ids import Action, CustomId, UnknownButton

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
