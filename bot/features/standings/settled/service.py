"""Settling a server's day, 30 minutes after its midnight, with any week or month that it ends.

Its titles go into the journal too, so that a restore cannot give one to somebody else.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from typing import TypeAlias

from bot.features.daily import store as daily_store
from bot.features.daily.model import day_of
from bot.features.daily.service.streaks import Streaks
from bot.features.standings import leavers, totals
from bot.features.standings import store as standings_store
from bot.features.standings.division.service import Regrouper
from bot.features.standings.model import SETTLING, ScoringWindow, Tab, TotalKey, Unit
from bot.features.standings.settled import store
from bot.features.standings.settled.model import KEPT_DAYS, Contender, SettledDay, nobodys_id
from bot.game import days
from bot.game.model import Game, player_digest
from bot.game.store import players, servers
from bot.platform import installation, timers
from bot.platform.clock import Clock, from_seconds
from bot.platform.database.sql import Database, Sql
from bot.platform.journal import Entry, Journal
from bot.platform.timers import LOOK_AGAIN


async def _earliest(db: Sql, server: int) -> list[ScoringWindow]:
    """The first day, week and month that could still be settled.

    Before version 4, a running total was forgotten once its player had played on for a while. So
    an older table from then may lack its winner, and proves nothing.
    """
    upgraded = await installation.last_day_before_version_4(db)
    played = await standings_store.latest_day_played(db, server, by=upgraded) or 0
    whole = [
        ScoringWindow.around(played - 3, Unit.DAY),
        *filter(None, (tab.window(played) for tab in (Tab.LAST_WEEK, Tab.LAST_MONTH))),
    ]
    settled = await store.latest_day(db, server)
    if settled is None:
        return whole
    return [ScoringWindow.around(max(each.first, settled + 1), each.unit) for each in whole]


async def unsettled(db: Sql, server: int) -> list[ScoringWindow]:
    """The next periods to be settled, which all end on one day. Only those with results count."""
    found = set()
    for earliest in await _earliest(db, server):
        firsts = [await standings_store.first_table(db, earliest.table(server))]
        if earliest.unit is Unit.DAY:
            firsts.append(await daily_store.first_unfinished(db, server, earliest.first))
        else:  # a restore may have brought back a title, and none of its games
            firsts.append(await store.first_title(db, earliest.table(server)))
        found |= {ScoringWindow.around(day, earliest.unit) for day in firsts if day is not None}
    ends = min((window.last for window in found), default=None)
    return [window for window in found if window.last == ends]


async def is_whole(db: Sql, server: int, day: days.Day) -> bool:
    """Whether none of the results of a day that is about to be settled has been forgotten."""
    return all(each.first <= day for each in await _earliest(db, server) if each.unit is Unit.DAY)


async def is_settled(db: Sql, server: int, day: days.Day) -> bool:
    """Whether nothing that ends by this day is still to be settled."""
    return all(window.last > day for window in await unsettled(db, server))


FORM_WEEKS = 8
# A week of fewer days than this is no measure of a player.
FEWEST_DAYS = 3
# Someone whose week is below this share of their best is not in form, whatever the others did.
LEAST_FORM = 0.75
# A week with more players than this names nobody as in form, since that reads all of their weeks.
MOST_FOR_FORM = 500


async def _in_form(db: Sql, server: int, week: ScoringWindow) -> Contender | None:
    """Whose week stands highest against their own best recent one, leaving out the champions.

    Last week's total or a mean, in place of the best, could be lowered by losing on purpose.
    """
    everyone = await standings_store.page(db, week.table(server), 0, MOST_FOR_FORM + 1)
    others = [row for row in everyone if 0 < row.total.score < everyone[0].total.score]
    if not others or len(everyone) > MOST_FOR_FORM:
        return None
    best = await daily_store.best_weeks(
        db,
        [row.player for row in others],
        range(week.first - 7 * FORM_WEEKS, week.first),
        best_of=week.best_of,
        fewest_days=FEWEST_DAYS,
    )
    form = {row: row.total.score / best[row.player] for row in others if best.get(row.player)}
    row = max(form, key=form.__getitem__, default=None)
    if row is None or form[row] < LEAST_FORM:
        return None
    return Contender(
        player=row.player,
        score=row.total.score,
        finished=row.total.finished,
        earlier_best=best[row.player],
    )


async def contenders(db: Sql, server: int, window: ScoringWindow) -> list[Contender]:
    """The players to store for a period that is being settled. It has no title without any."""
    if not await store.has_enough_for_a_title(db, window.table(server)):
        return []
    found = {each.player: each for each in await store.leaders_in_totals(db, window.table(server))}
    if window.unit is Unit.WEEK and (in_form := await _in_form(db, server, window)):
        found[in_form.player] = in_form
    return list(found.values())


async def to_be_named(
    db: Sql, server: int, window: ScoringWindow, found: list[Contender]
) -> list[int]:
    """Those of the contenders whom a post would name."""
    top = await standings_store.page(db, window.table(server), 0, 1)
    return [
        each.player
        for each in found
        if each.earlier_best or (top and each.score == top[0].total.score)
    ]


TITLE = "title"  # its subject in the journal is "server span first_day"
KEPT = timedelta(days=35)  # longer than any backup, by default
_RUNNERS_UP = 5


def _subject(table: TotalKey) -> str:
    return f"{table.server} {table.span} {table.first_day}"


async def is_recorded(journal: Journal, db: Sql, table: TotalKey) -> bool:
    return await journal.details(db, TITLE, _subject(table)) is not None


async def record(journal: Journal, tx: Sql, table: TotalKey, found: Sequence[Contender]) -> None:
    """The journal gets the best few scores, and the player who was in form."""
    scores = sorted({each.score for each in found}, reverse=True)[: 1 + _RUNNERS_UP]
    details = [
        vars(each)
        | {"player": player_digest(each.player), "here": player_digest(each.player, table.server)}
        for each in found
        if each.score in scores or each.earlier_best
    ]
    await journal.record(tx, TITLE, _subject(table), json.dumps(details), KEPT)


async def before_erasing(journal: Journal, tx: Sql, player: int) -> None:
    """As in the hall of fame, the player's places become vacant, or pass on if they are hidden."""
    digest = player_digest(player)
    for server, listing in (await servers.listings(tx, player)).items():
        for entry in await journal.about_server(tx, TITLE, server):
            leaders = json.loads(entry.details)
            if own := [each for each in leaders if each["player"] == digest]:
                leaders.remove(own[0])
                if not listing.hidden:
                    leaders.append(own[0] | {"player": None, "here": None})
                await journal.record(tx, TITLE, entry.subject, json.dumps(leaders), KEPT)


async def replay(db: Database, entries: Sequence[Entry]) -> None:
    """Store the titles again. An unknown player's is vacant, or passes on if they are hidden."""
    details = {entry.subject: json.loads(entry.details) for entry in entries}
    digests = {each["player"] for leaders in details.values() for each in leaders}
    known = await players.with_digests(db, [servers.MEMBERS], digests)
    for subject, leaders in details.items():
        server, span, first_day = subject.split()
        table = TotalKey(server=int(server), span=span, first_day=int(first_day))
        hidden = await servers.hidden_and_unlisted(db, table.server)
        found = [
            Contender(
                player=known.get(each["player"]) or nobodys_id(),
                score=each["score"],
                finished=each["finished"],
                earlier_best=each["earlier_best"],
            )
            for each in leaders
            if each.get("here") not in hidden
        ]
        async with db.transaction(table.server) as tx:
            await store.set_contenders(tx, table, found)
            await timers.schedule(tx, SETTLING, {table.server: None})


Listener: TypeAlias = Callable[[Sql, int, days.Day], Awaitable[None]]

_TRIES_AT_ONCE = 20  # they share commits


@dataclass
class Settling:
    """Settles each server's periods in order. A settling that is cut short is simply done again.

    Nothing counts as settled until its row in `settled_days` exists, and that is written last.
    """

    _db: Database
    _clock: Clock
    _journal: Journal
    _streaks: Streaks
    _regrouper: Regrouper
    _listeners: list[Listener] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._journal.on_replay(TITLE, partial(replay, self._db))

    def listen(self, listener: Listener) -> None:
        """Call `listener` with a server and a day, in the transaction that settles it."""
        self._listeners.append(listener)

    async def before_move(self, game: Game) -> None:
        """A move after a try's time is up does not count there, even if settling comes late."""
        now = self._clock()
        if now < from_seconds(game.dealt_at) + days.SETTLED_AFTER:
            return
        day = day_of(game)
        for server, listing in (await servers.listings(self._db, game.player)).items():
            is_overdue = totals.is_overdue(listing, day, game.dealt_at, now)
            if is_overdue and not await store.find_late_try(self._db, server, game.player, day):
                await self._count_overdue_tries(game.player)

    async def settle_due(self, server: int) -> datetime | None:
        """Returns when to come back."""
        zones = await servers.zone_history(self._db, server)
        moments = []
        while ending := await unsettled(self._db, server):
            day = ending[0].last
            if self._clock() < zones.settles_at(day):
                moments.append(zones.settles_at(day))
                break
            if not await self._settle(server, day, zones):
                return self._clock() + LOOK_AGAIN
        running_week = days.monday_of(zones.last_due(self._clock()) + 1)
        if week := await self._regrouper.carry_over(server, running_week):
            moments.append(zones.settles_at(week + 6))
        return min(moments, default=None)

    async def _settle(self, server: int, day: days.Day, zones: days.ZoneHistory) -> bool:
        """False if it must wait to hear from Discord that a champion is still on the server."""
        playing = await daily_store.still_playing(self._db, server, day)
        for start in range(0, len(playing), _TRIES_AT_ONCE):
            some = playing[start : start + _TRIES_AT_ONCE]
            await asyncio.gather(*(self._count_overdue_tries(player) for player in some))
        ending = [each for each in await unsettled(self._db, server) if each.last == day]
        leaders = await self._leaders(server, ending)
        named = [
            player
            for window, found in leaders.items()
            for player in await to_be_named(self._db, server, window, found)
        ]
        if await leavers.ask_about(self._db, server, named, unless_since=zones.settles_at(day)):
            return False
        if any(window.unit is Unit.WEEK for window in ending):
            await self._regrouper.end_week(server, days.monday_of(day))
        await self._store(server, await self._summary(server, day), ending, leaders)
        for unit, kept_days in KEPT_DAYS.items():
            first_kept = ScoringWindow.around(day + 1 - kept_days, unit)
            await standings_store.delete_before(self._db, first_kept.table(server))
        return True

    async def _count_overdue_tries(self, player: int) -> None:
        async with self._db.transaction(player) as tx:
            await totals.count_overdue_tries(tx, player, self._clock())

    async def _leaders(
        self, server: int, ending: Sequence[ScoringWindow]
    ) -> dict[ScoringWindow, list[Contender]]:
        """The contenders for each title, but for one that a restore or an upgrade has stored."""
        return {
            window: await contenders(self._db, server, window)
            for window in ending
            if window.unit is not Unit.DAY
            and not await store.contenders_in(self._db, window.table(server))
            and not await is_recorded(self._journal, self._db, window.table(server))
        }

    async def _summary(self, server: int, day: days.Day) -> SettledDay:
        upgraded = await installation.last_day_before_version_4(self._db)
        known = await store.streaks_after(self._db, server, upgraded)
        return SettledDay(
            day=day,
            has_table=await is_whole(self._db, server, day),
            streak=await self._streaks.of_server(await servers.load(self._db, server), day, known),
        )

    async def _store(
        self,
        server: int,
        settled: SettledDay,
        ending: Sequence[ScoringWindow],
        leaders: Mapping[ScoringWindow, list[Contender]],
    ) -> None:
        async with self._db.transaction(server) as tx:
            # Their locks keep out a deletion, which would leave an id behind.
            for player in sorted({each.player for found in leaders.values() for each in found}):
                await tx.lock(player)
            if not await store.add_day(tx, server, settled):
                return
            for window, found in leaders.items():
                table = window.table(server)
                listed = await store.still_listed(tx, table, found)
                await store.set_contenders(tx, table, listed)
                await record(self._journal, tx, table, listed)
            for table in (each.table(server) for each in ending if each not in leaders):
                restored = await store.contenders_in(tx, table)
                if restored and await is_recorded(self._journal, tx, table):
                    await totals.agree_with_title(tx, table, restored)
            await store.delete_days_before(tx, server, settled.day + 1 - KEPT_DAYS[Unit.DAY])
            for listener in self._listeners:
                await listener(tx, server, settled.day)
        if leaders:
            await self._journal.save()
