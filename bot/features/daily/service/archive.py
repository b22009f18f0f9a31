"""The daily of a date that a player names."""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.engine.reading import with_hash_sign
from bot.engine.review import review
from bot.engine.rules import Line, Mode
from bot.engine.sight import see
from bot.errors import Unreadable
from bot.features.daily import model, store
from bot.features.daily.service.tries import Tries
from bot.game import days
from bot.game.days import Day
from bot.game.model import Player
from bot.game.service.dealer import Dealer
from bot.game.service.help import Help
from bot.game.store import games as game_store
from bot.platform.clock import Clock
from bot.platform.database.sql import Database
from bot.platform.worker import WorkerProcess
from bot.text.typed_dates import IN_ENGLISH, DateWords, TodayOrLastWeek, is_quick, read_date

_NUMBER = re.compile(r"(?:daily ?|[^0-9#]*+# ?)?([0-9]{1,5}|[0-9]{1,2},[0-9]{3})")
# This finds the number in one of our own titles or suggestions that was pasted back.
_LABELLED = re.compile(r"#([0-9]{1,5})\b")


def read_day(text: str, today: Day, words: DateWords = IN_ENGLISH) -> Day:
    """The day that typed text names, as a date or as a daily's number."""
    tidy = " ".join(with_hash_sign(text).lower().split())
    if number := _NUMBER.fullmatch(tidy) or ("·" in tidy and _LABELLED.search(tidy)):
        return int(number[1].replace(",", ""))
    return days.day_of(read_date(text, days.date_of(today), words))


async def _read(text: str, today: Day, words: DateWords) -> Day:
    """Read a day, in a thread if that may have to load the date library."""
    if is_quick(text):
        return read_day(text, today, words)
    return await asyncio.to_thread(read_day, text, today, words)


def best_line_of(deal: int) -> Line:
    """A daily's perfect game. It runs in the worker."""
    return review(deal, wrap=False, line="").best_line


@dataclass
class Archive:
    """Opens dailies by date, and shows closed ones' best lines."""

    _db: Database
    _worker: WorkerProcess
    _clock: Clock
    _tries: Tries
    _dealer: Dealer
    _help: Help

    async def open(
        self, player: Player, typed: str, words: DateWords = IN_ENGLISH
    ) -> model.RankedBoard | model.ArchiveBoard:
        """The daily of a typed date. Only today's begins a ranked try."""
        today = await self._tries.today(player)
        if (day := await _read(typed, today, words)) == today:
            return await self._tries.play(player, today)
        return await self.other_day(player, day)

    async def other_day(self, player: Player, day: Day) -> model.RankedBoard | model.ArchiveBoard:
        """The player's own try while its date is open, and after that an unranked game."""
        own = await self._tries.find(player, day)
        if own and own.sealed_until:
            return model.RankedBoard(board=own)
        game = (await self._closed(player, day)).game(player.id, model.REPLAY)
        return model.ArchiveBoard(
            board=await self._dealer.start(player, replace(game, origin=f"archive:{day}")), own=own
        )

    async def _closed(self, player: Player, day: Day) -> model.Daily:
        """A date's deal, if that date has closed."""
        today = await self._tries.today(player)
        last = days.last_closed(self._clock())
        if day > today:
            raise model.NotStarted(today)
        if (daily := await store.load(self._db, day)) is None:
            first = await store.first_day(self._db)
            first = today if first is None else first
            raise model.NeverDealt(first, has_begun=first <= last)
        if day > last:
            raise model.StillOpen(day)
        return daily

    async def best_line(self, player: Player, day: Day) -> model.BestLine:
        daily = await self._closed(player, day)
        await self._help.give(self._db, player.id, daily.deal)
        await game_store.mark_seen(self._db, player.id, daily.deal)
        line = await self._worker.run(player.id, best_line_of, daily.deal)
        start = daily.game(player.id, model.REPLAY).start()
        return model.BestLine(
            day=day, score=daily.best, line=tuple(start.spell(line)), start=see(start, Mode.FACE_UP)
        )

    async def suggest(
        self, player: Player, typed: str, words: DateWords = IN_ENGLISH
    ) -> list[model.SuggestedDay]:
        """The days that match what has been typed so far, the likeliest first."""
        last = days.last_closed(self._clock())
        meant = None
        with suppress(Unreadable):
            try:
                meant = await _read(typed, await self._tries.today(player), words)
            except TodayOrLastWeek as either:
                meant = days.day_of(either.last_week)
        unfinished = [tried.day for tried in await self._tries.unfinished(player)]
        part = with_hash_sign(typed).strip().lstrip("#")
        found = [
            day
            for day in unfinished + await store.days_dealt(self._db, last)
            if day == meant or part in str(day) or part in str(days.date_of(day))
        ]
        found.sort(key=lambda day: (day != meant, -day))
        return [model.SuggestedDay(day=day, unfinished=day in unfinished) for day in found]
