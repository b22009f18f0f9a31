"""Two weeks of dailies, and so a week of divisions, played out before the demo opens."""

import asyncio
import random
from datetime import UTC, datetime, time, timedelta

from bot.cli.demo_server.players import Computer
from bot.config.model import DayRules
from bot.engine.deals import Deal
from bot.engine.telling import is_telling
from bot.features.daily import store as daily_store
from bot.features.daily.model import Daily
from bot.features.daily.service.tries import Tries
from bot.features.standings.model import SETTLING
from bot.game import days
from bot.game.deal_lists import DealList
from bot.game.wiring import Services

DAYS = 14
_OCCASIONAL_GAP = 4  # days


class SettableClock:
    """The real clock, except while it is set. It skips the wait for yesterday to be settled."""

    def __init__(self) -> None:
        self.set_to: datetime | None = None
        now = datetime.now(UTC)
        settled_at = days.begins(days.today(now, "UTC"), "UTC") + days.SETTLED_AFTER
        self._ahead = max(settled_at - now, timedelta())

    def __call__(self) -> datetime:
        return self.set_to or datetime.now(UTC) + self._ahead


def _telling_daily(day: days.Day, rules: DayRules) -> Daily:
    """A daily from the shipped lists. A search among shuffles would keep the visitor waiting."""
    deals = DealList.of(rules.mode, rules.difficulty, wrap=False).read()
    shuffled = random.sample(range(len(deals.numbers)), len(deals.numbers))
    index = next(i for i in shuffled if is_telling(Deal.numbered(deals.numbers[i]), rules.mode))
    return Daily(
        day=day,
        deal=deals.numbers[index],
        mode=rules.mode,
        difficulty=rules.difficulty,
        best=deals.best_scores[index],
    )


async def send_outbox(services: Services) -> None:
    await services.bot.outbox_sender.send_due()
    await asyncio.gather(*services.bot.outbox_sender.in_flight)


async def _settle(services: Services) -> None:
    """In between, the bot asks whether the champions are still on the server."""
    await services.bot.dispatcher.run_now(SETTLING)
    await send_outbox(services)
    await services.bot.dispatcher.run_now(SETTLING)


async def play_out(
    services: Services, clock: SettableClock, computers: list[Computer], occasional: list[Computer]
) -> None:
    """Play the past dailies, and today's."""
    today = days.today(clock(), "UTC")
    week = services.config.daily_week()
    for day in range(today - DAYS, today + 1):
        date = days.date_of(day)
        clock.set_to = datetime.combine(date, time(9), UTC) if day < today else None
        await daily_store.add(services.db, _telling_daily(day, week[date.weekday()]))
        await _settle(services)
        playing = computers
        if day >= days.monday_of(today) - 7:
            playing = computers + occasional[day % _OCCASIONAL_GAP :: _OCCASIONAL_GAP]
        await asyncio.gather(*(_play_daily(services, computer) for computer in playing))


async def _play_daily(services: Services, computer: Computer) -> None:
    board = (await services.get(Tries).play(computer.player)).board
    while not board.outcome:
        board = await computer.tap(services, board)
