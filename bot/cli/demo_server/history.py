"""Two weeks of dailies, played out before the demo opens."""

import asyncio
import random
from collections.abc import Iterator
from datetime import UTC, datetime, time

from bot.cli.demo_server.players import Computer
from bot.engine.deals import Deal
from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.engine.telling import is_telling
from bot.features.account.service import Accounts
from bot.features.daily import store as dailies
from bot.features.daily.model import Daily
from bot.features.daily.service.tries import Tries
from bot.features.practice.service.catalogue import Shelf
from bot.features.recap.service import Recaps
from bot.game import days
from bot.game.wiring import Parts

DAYS = 14


class TimeMachine:
    """The real clock, except while it is set."""

    def __init__(self) -> None:
        self.set_to: datetime | None = None

    def __call__(self) -> datetime:
        return self.set_to or datetime.now(UTC)


def _telling(mode: Mode, difficulty: Difficulty) -> Iterator[tuple[int, int]]:
    """From the shipped lists: a search among shuffles would keep the visitor waiting."""
    entries = Shelf.of(mode, difficulty, False).read()
    for at in random.sample(range(0, len(entries), 2), len(entries) // 2):
        if is_telling(Deal.numbered(entries[at]), mode):
            yield entries[at], entries[at + 1]


async def send_what_is_owed(parts: Parts) -> None:
    await parts.bot.courier.send_due()
    await asyncio.gather(*parts.bot.courier.in_flight)


async def play_out(parts: Parts, clock: TimeMachine, computers: list[Computer]) -> None:
    """The recap is posted only on the latest Monday, for its champion, and today."""
    today, week = days.today(clock(), "UTC"), parts.config.daily_week()
    monday = today - days.date_of(today).weekday()
    for computer in computers:
        await parts[Accounts].set_auto_draw(computer.player.id, True)
    for day in range(today - DAYS, today + 1):
        date = days.date_of(day)
        clock.set_to = datetime.combine(date, time(9), UTC) if day < today else None
        difficulty, mode = week[date.weekday()]
        deal, best = next(_telling(mode, difficulty))
        await dailies.add(parts.db, Daily(day, deal, mode, difficulty, best))
        if day in (monday, today):
            await parts[Recaps].owe_due()
            await send_what_is_owed(parts)
        await asyncio.gather(*(_play_daily(parts, computer) for computer in computers))


async def _play_daily(parts: Parts, computer: Computer) -> None:
    board = (await parts[Tries].play(computer.player)).board
    while not board.outcome:
        board = await computer.tap(parts, board)
