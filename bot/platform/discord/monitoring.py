"""The optional /healthz and /metrics endpoint. No label could name a user or a server."""

import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from bot.errors import SetupError
from bot.platform.discord.client import EscalatorBot
from bot.platform.health import Health


class Metrics:
    """What /metrics reports about commands and presses."""

    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self._answers = Counter(
            "escalator_interactions",
            "Commands and presses, by how they ended.",
            ("kind", "result"),
            registry=self.registry,
        )
        self._seconds = Histogram(
            "escalator_answer_seconds",
            "From taking an interaction to Discord accepting the answer.",
            buckets=(0.05, 0.1, 0.25, 0.5, 1, 2, 3),
            registry=self.registry,
        )
        self._counter = cache(self._answers.labels)

    def answered(self, kind: str, result: str, started: float) -> None:
        """Count one interaction, which began at the `time.perf_counter()` reading `started`."""
        self._counter(kind, result).inc()
        self._seconds.observe(time.perf_counter() - started)


@asynccontextmanager
async def monitoring(
    bot: EscalatorBot, checks: Health, host: str, port: int
) -> AsyncIterator[None]:
    """Serve /healthz and /metrics for as long as the block runs."""
    counts = bot.metrics = Metrics()

    async def health(_: web.Request) -> web.Response:
        problems = await checks.problems()
        return web.Response(
            status=503 if problems else 200, text="\n".join(problems or ["ok"]) + "\n"
        )

    async def metrics(_: web.Request) -> web.Response:
        headers = {"Content-Type": CONTENT_TYPE_LATEST}
        return web.Response(body=generate_latest(counts.registry), headers=headers)

    app = web.Application()
    app.add_routes([web.get("/healthz", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            why = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
            raise SetupError(
                f"Cannot listen on {host}:{port}: {why}. Change `metrics_host` or `metrics_port`."
            ) from None
        yield
    finally:
        await runner.cleanup()
