"""The checks behind /healthz: whether a player would be served now, and the data is safe."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from bot.errors import EscalatorError

# Docker's health check, and most others, give up soon after this.
DEADLINE = 2.5

Check: TypeAlias = Callable[[], Awaitable[bool]]
Search: TypeAlias = Callable[[], Awaitable[list[str]]]


class Health:
    """A list of checks, each with the line that is reported when it fails."""

    def __init__(self) -> None:
        self._searches: dict[str, Search] = {}
        self._running: dict[str, asyncio.Task[list[str]]] = {}

    def watch(self, problem: str, is_well: Check) -> None:
        """Add a check. `problem` is reported whenever `is_well` is false, raises or is slow."""

        async def search() -> list[str]:
            return [] if await is_well() else [problem]

        self.watch_all(problem, search)

    def watch_all(self, problem: str, search: Search) -> None:
        """Report what `search` finds, or `problem` if it raises or is slow."""
        self._searches[problem] = search

    async def _found_by(self, problem: str) -> list[str]:
        try:
            return await self._searches[problem]()
        except EscalatorError:
            return [problem]

    async def problems(self) -> list[str]:
        """Run the checks.

        A slow one counts as failed but keeps running, as it may mend the fault.
        """
        for problem in self._searches:
            if problem not in self._running or self._running[problem].done():
                self._running[problem] = asyncio.create_task(self._found_by(problem))
        running = dict(self._running)
        await asyncio.wait(running.values(), timeout=DEADLINE)
        return [
            found
            for problem, task in running.items()
            for found in (task.result() if task.done() else [problem])
        ]
