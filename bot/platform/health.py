"""The checks behind /healthz: whether a player would be served now, and the data is safe."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from bot.errors import EscalatorError

# Docker's health check, and most others, give up soon after this.
DEADLINE = 2.5

Check: TypeAlias = Callable[[], Awaitable[bool]]


class Health:
    """A list of checks, each with the line that is reported when it fails."""

    def __init__(self) -> None:
        self._checks: dict[str, Check] = {}
        self._running: dict[str, asyncio.Task[bool]] = {}

    def watch(self, problem: str, is_well: Check) -> None:
        """Add a check. `problem` is reported whenever `is_well` is false, raises or is slow."""
        self._checks[problem] = is_well

    async def _passes(self, check: Check) -> bool:
        try:
            return await check()
        except EscalatorError:
            return False

    async def problems(self) -> list[str]:
        """Run the checks.

        A slow one counts as failed but keeps running, as it may mend the fault.
        """
        for problem, check in self._checks.items():
            if problem not in self._running or self._running[problem].done():
                self._running[problem] = asyncio.create_task(self._passes(check))
        running = dict(self._running)
        await asyncio.wait(running.values(), timeout=DEADLINE)
        return [problem for problem, task in running.items() if not (task.done() and task.result())]
