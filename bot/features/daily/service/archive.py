"""The daily of a date that a player names."""

import asyncio
import re
from contextlib import suppress

from bot.engine.review import review
from bot.errors import Unreadable
from bot.features.daily import store
from bot.features.daily.model import (
    REPLAY,
    Archived,
    BestLine,
    Daily,
    NeverDealt,
    NotStarted,
    Ranked,
    StillOpen,
)
from bot.features.daily.service.tries import Tries
from bot.game import days
from bot.game.days import Day
from bot.game.model import Player
from bot.game.service.dealer import Dealer
from bot.game.service.play import Play
from bot.game.store import games
from bot.platform.clock import Clock
from bot.platform.database.sql import Database
from bot.platform.helper import Helper
from bot.text.typed_dates import IN_ENGLISH, DateWords, TodayOrLastWeek, is_quick, read_date

_NUMBER = re.compile(r"(?:daily ?|[^0-9#]*+# ?)?([0-9]{1,5}|[0-9]{1,2},[0-9]{3})")
# Our own titles and suggestions, pasted back.
_LABELLED = re.compile(r"#([0-9]{1,5})\b")


def read_day(text: str, today: Day, words: DateWords = IN_ENGLISH) -> Day:
    """A date, or a daily's number."""
    tidy = " ".join(text.lower().split())
    if number := _NUMBER.fullmatch(tidy) or ("·" in tidy and _LABELLED.search(tidy)):
        return int(number[1].replace(",", ""))
    return days.day_of(read_date(text, days.date_of(today), words))


async def _read(text: str, today: Day, words: DateWords) -> Day:
    if is_quick(text):
        return read_day(text, today)
    return await asyncio.to_thread(read_day, text, today, words)


class Archive:
    def __init__(
        self, db: Database, helper: Helper, clock: Clock, tries: Tries, dealer: Dealer, play: Play
    ) -> None:
        self._db, self._helper, self._clock = db, helper, clock
        self._tries, self._dealer, self._play = tries, dealer, play

    async def open(
        self, player: Player, typed: str, words: DateWords = IN_ENGLISH
    ) -> Ranked | Archived:
        today = await self._tries.today(player)
        if (day := await _read(typed, today, words)) == today:
            return await self._tries.play(player, today)
        return await self.other_day(player, day)

    async def other_day(self, player: Player, day: Day) -> Ranked | Archived:
        """Never begins a ranked try."""
        own = await self._tries.find(player, day)
        if own and own.sealed_until:
            return Ranked(own)
        game = (await self._closed(player, day)).game(player.id, REPLAY)
        return Archived(
            await self._dealer.start(player, game._replace(origin=f"archive:{day}")), own
        )

    async def _closed(self, player: Player, day: Day) -> Daily:
        today, last = await self._tries.today(player), days.last_closed(self._clock())
        if day > today:
            raise NotStarted(today)
        if (daily := await store.load(self._db, day)) is None:
            first = await store.first_day(self._db)
            first = today if first is None else first
            raise NeverDealt(first, has_begun=first <= last)
        if day > last:
            raise StillOpen(day)
        return daily

    async def best_line(self, player: Player, day: Day) -> BestLine:
        daily = await self._closed(player, day)
        await games.mark_seen(self._db, player.id, daily.deal)
        await self._play.note_help(player, daily.deal)
        line = (await self._helper.queued(player.id, review, daily.deal, False, "")).best_line
        return BestLine(day, daily.best, daily.game(player.id, REPLAY).position().spell(line))

    async def suggest(
        self, player: Player, typed: str, words: DateWords = IN_ENGLISH
    ) -> list[tuple[Day, bool]]:
        """Days for what has been typed so far, the likeliest first, and which are unfinished."""
        last, meant = days.last_closed(self._clock()), None
        with suppress(Unreadable):
            try:
                meant = await _read(typed, await self._tries.today(player), words)
            except TodayOrLastWeek as either:
                meant = days.day_of(either.last_week)
        unfinished = [tried.day for tried in await self._tries.unfinished(player)]
        part = typed.strip().lstrip("#")
        found = [
            day
            for day in unfinished + await store.days_dealt(self._db, last)
            if day == meant or part in str(day) or part in str(days.date_of(day))
        ]
        found.sort(key=lambda day: (day != meant, -day))
        return [(day, day in unfinished) for day in found]
