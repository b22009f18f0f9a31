"""Keeping a player's totals true.

Those of a server's unsettled periods are worked out afresh from the tries, so they cannot drift,
however late settling comes. Those of a settled period are never worked out again.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime

from bot.features.daily import store as daily_store
from bot.features.daily.model import TryResult
from bot.features.puzzle import store as puzzle_store
from bot.features.standings import store
from bot.features.standings.model import (
    EVERYONE,
    RATINGS,
    SETTLING,
    ScoringWindow,
    Total,
    TotalKey,
    Unit,
)
from bot.features.standings.settled import store as settled_store
from bot.features.standings.settled.model import Contender, nobodys_id
from bot.game import days
from bot.game.model import Listing, Player
from bot.game.service.endings import Ending
from bot.game.store import servers
from bot.platform import timers
from bot.platform.clock import Clock, from_seconds
from bot.platform.database.sql import Sql

# How many days back a table of all players can still be asked for, from any time zone.
_SHOWN_FOR = {Unit.DAY: 3, Unit.WEEK: 16, Unit.MONTH: 64}


def counted(
    scores: Sequence[TryResult], listing: Listing, late: Mapping[days.Day, TryResult | None]
) -> list[TryResult]:
    """A player's results as they count on one server, in order of date."""
    in_time = {each.day: each for each in scores if listing.zones.counts(each.day, each.began_at)}
    taken = {day: each for day, each in in_time.items() if listing.is_in_use(each.began_at)}
    by_day = {**taken, **late}
    return [result for day in sorted(by_day) if (result := by_day[day])]


def _totals_in(
    server: int, windows: set[ScoringWindow], scores: Sequence[TryResult]
) -> dict[TotalKey, Total]:
    windows = {*windows, ScoringWindow.around(0, Unit.ALL_TIME)}
    return {each.table(server): total for each in windows if (total := Total.of(scores, each))}


def _among_everyone(scores: Sequence[TryResult]) -> dict[TotalKey, Total]:
    windows = {
        ScoringWindow.around(each.day, unit)
        for unit, back in _SHOWN_FOR.items()
        for each in scores
        if each.day >= scores[-1].day - back
    }
    return _totals_in(EVERYONE, windows, scores)


def _on_server(
    server: int, scores: Sequence[TryResult], listing: Listing, settled: days.Day
) -> dict[TotalKey, Total]:
    """The totals of periods that end after `settled`, and had not ended when the player came."""
    first = max(settled + 1, days.last_closed(from_seconds(listing.listed_at or 0)))
    windows = set()
    for unit in (Unit.DAY, Unit.WEEK, Unit.MONTH):
        begins = ScoringWindow.around(first, unit).first
        windows |= {ScoringWindow.around(each.day, unit) for each in scores if each.day >= begins}
    running = {each for each in windows if listing.zones.counts(each.last, listing.listed_at)}
    return _totals_in(server, running, scores)


async def _ratings(tx: Sql, player: int, listings: Mapping[int, Listing]) -> dict[TotalKey, Total]:
    """The player's rows in the tables of puzzle ratings. They have none until theirs settles."""
    rating = await puzzle_store.rating(tx, player)
    if not rating.settled:
        return {}
    total = Total(score=rating.points, perfect=0, finished=0)
    return {TotalKey.of_ratings(server): total for server in (EVERYONE, *_still_on(listings))}


def _still_on(listings: Mapping[int, Listing]) -> dict[int, Listing]:
    return {server: listing for server, listing in listings.items() if not listing.has_left}


def _hidden_on(listings: Mapping[int, Listing]) -> set[int]:
    return {server for server, listing in listings.items() if listing.hidden}


def _is_settled(latest: Mapping[int, days.Day]) -> Callable[[TotalKey], bool]:
    """A test of whether a table is settled, given each server's latest settled day."""
    return lambda key: key.server in latest and key.ends_by(latest[key.server])


async def refresh(tx: Sql, player: int) -> None:
    """Work out a player's running totals again. `tx` must hold the player's lock."""
    scores = await daily_store.results_of(tx, player)
    listings = await servers.listings(tx, player)
    late = await settled_store.late_tries(tx, player)
    settled = await settled_store.latest_days_for(tx, player)
    wanted = _among_everyone(scores) | await _ratings(tx, player, listings)
    for server, listing in _still_on(listings).items():
        here = counted(scores, listing, late.get(server, {}))
        wanted |= _on_server(server, here, listing, settled.get(server, 0))
    await store.replace_totals(
        tx, player, wanted, keep=_is_settled(settled), hidden_on=_hidden_on(listings)
    )
    if scores:
        await _settle_in_time(tx, listings, scores[-1].day)


def is_overdue(listing: Listing, day: days.Day, began_at: int | None, now: datetime) -> bool:
    """Whether a try belongs on that server, and its time to finish there is up."""
    is_listed = not listing.has_left and listing.is_in_use(began_at)
    zones = listing.zones
    return is_listed and zones.counts(day, began_at) and now >= zones.settles_at(day)


async def count_overdue_tries(tx: Sql, player: int, now: datetime) -> None:
    """Count a player's unfinished tries as they stand, wherever their time is up."""
    listings = await servers.listings(tx, player)
    added = [
        await settled_store.add_late_try(tx, server, player, stood.day, stood)
        for stood in await daily_store.unfinished_results(tx, player)
        for server, listing in listings.items()
        if is_overdue(listing, stood.day, stood.began_at, now)
    ]
    if any(added):
        await refresh(tx, player)


async def _settle_in_time(tx: Sql, listings: Mapping[int, Listing], day: days.Day) -> None:
    moments = {server: each.zones.settles_at(day) for server, each in _still_on(listings).items()}
    await timers.schedule(tx, SETTLING, moments)


async def after_beginning(tx: Sql, player: Player, day: days.Day) -> None:
    """See that a try's day gets settled. It does not count where that has happened already."""
    listings = await servers.listings(tx, player.id)
    await _settle_in_time(tx, listings, day)
    for server, latest in (await settled_store.latest_days_for(tx, player.id)).items():
        if day <= latest:
            await settled_store.add_late_try(tx, server, player.id, day, None)


async def after_rating(tx: Sql, player: int) -> None:
    listings = await servers.listings(tx, player)
    await store.replace_totals(
        tx,
        player,
        await _ratings(tx, player, listings),
        keep=lambda key: key.span != RATINGS,
        hidden_on=_hidden_on(listings),
    )


async def after_ending(tx: Sql, ending: Ending) -> None:
    await refresh(tx, ending.game.player)


async def before_erasing(clock: Clock, tx: Sql, player: int) -> None:
    """Leave the player's final places vacant, so that nobody moves up into them.

    A place is final from the moment for settling, even if settling comes late.
    """
    await count_overdue_tries(tx, player, clock())
    listings = await servers.listings(tx, player)
    settled = await settled_store.latest_days_for(tx, player)
    final = {
        server: max(settled.get(server, 0), listing.zones.last_due(clock()))
        for server, listing in listings.items()
    }
    await store.replace_totals(
        tx, player, {}, keep=_is_settled(final), hidden_on=_hidden_on(listings)
    )
    nobody = nobodys_id()
    await store.hand_over(tx, player, nobody)
    await settled_store.hand_over(tx, player, nobody)


async def agree_with_title(tx: Sql, table: TotalKey, leaders: Sequence[Contender]) -> None:
    """Put a title's leaders at the top of its table, where a restore has lost their games."""
    lowest = min((each.score for each in leaders if not each.earlier_best), default=0)
    wanted: dict[int, Contender | None] = dict.fromkeys(await store.above(tx, table, lowest))
    wanted |= {each.player: each for each in leaders}
    for player, leader in wanted.items():
        stored = await store.total_of(tx, table, player)
        perfect = stored.perfect if stored else 0
        await store.replace_totals(
            tx,
            player,
            {table: Total(score=leader.score, perfect=perfect, finished=leader.finished)}
            if leader
            else {},
            keep=lambda key: key != table,
            hidden_on=_hidden_on(await servers.listings(tx, player)),
        )
