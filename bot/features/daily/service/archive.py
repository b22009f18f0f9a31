"""The daily of a date that a player names."""

import re
from contextlib import suppress

from bot.engine.review import review
from bot.errors import Unreadable
from bot.features.daily import store
from bot.features.daily.model import REPLAY, Archived, NeverDealt, NotStarted, Ranked, StillOpen
from bot.features.daily.service.tries import Tries
from bot.game import days
from bot.game.days import Day
from bot.game.model import Player
from bot.game.service.dealer import Dealer
from bot.platform.clock import Clock
from bot.platform.database.sql import Database
from bot.platform.helper import Helper
from bot.text.typed_dates import read_date

_NUMBER = re.compile(r"(?:daily ?)?(?:# ?)?([0-9]{1,5}|[0-9]{1,2},[0-9]{3})")


def read_day(text: str, today: Day) -> Day:
    """A date, or a daily's number."""
    if number := _NUMBER.fullmatch(" ".join(text.lower().split())):
        return int(number[1].replace(",", ""))
    return days.day_of(read_date(text, days.date_of(today)))


class Archive:
    def __init__(
        self, db: Database, helper: Helper, clock: Clock, tries: Tries, dealer: Dealer
    ) -> None:
        self._db, self._helper, self._clock = db, helper, clock
        self._tries, self._dealer = tries, dealer

    async def open(self, player: Player, typed: str) -> Ranked | Archived:
        today = await self._tries.today(player)
        day = read_day(typed, today)
        if day == today:
            return await self._tries.play(player, today)
        own = await self._tries.find(player, day)
        if day > days.last_closed(self._clock()):
            if own:
                return Ranked(own)
            raise NotStarted(today) if day > today else StillOpen(day)
        daily = await store.load(self._db, day)
        if daily is None:
            raise NeverDealt
        line = (await self._helper.queued(player.id, review, daily.deal, False, "")).best_line
        game = daily.game(player.id, REPLAY)._replace(origin=f"archive:{day}")
        board = await self._dealer.start(player, game)
        return Archived(board, daily.best, game.position().spell(line), own)

    async def suggest(self, player: Player, typed: str) -> list[tuple[Day, bool]]:
        """Days for what has been typed so far, the likeliest first, and which are unfinished."""
        last, meant = days.last_closed(self._clock()), None
        with suppress(Unreadable):
            meant = read_day(typed, await self._tries.today(player))
        unfinished = [tried.day for tried in await self._tries.unfinished(player)]
        part = typed.strip().lstrip("#")
        found = [
            day
            for day in unfinished + await store.days_dealt(self._db, last)
            if day == meant or part in str(day) or part in str(days.date_of(day))
        ]
        found.sort(key=lambda day: (day != meant, -day))
        return [(day, day in unfinished) for day in found]
