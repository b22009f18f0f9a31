from datetime import UTC, datetime, timedelta

# A Wednesday, so its daily is easy and face up.
START = datetime(2026, 3, 4, 15, tzinfo=UTC)
TODAY = 63


class Clock:
    def __init__(self):
        self.now = START

    def __call__(self):
        return self.now

    def advance(self, **how_long):
        self.now += timedelta(**how_long)
