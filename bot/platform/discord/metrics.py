"""Counts and timings, with no label that could name a user or a server."""

import time
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector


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
