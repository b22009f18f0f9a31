"""Keeping a player's totals true.

Those of running periods are worked out afresh from the tries, so they cannot drift. Those of a
settled period are never worked out again.
"""

from collections.abc import Callable, Mapping, Sequence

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
from bot.features.standings.settled.model import nobodys_id
from bot.game.days import Day, ZoneHistory
from bot.game.model import Listing, Player
from bot.game.service.endings import Ending
from bot.game.store import servers
from bot.platform import timers
from bot.platform.database.sql import Sql

# How many days back a table can still be asked for, from any time zone.
_SHOWN_FOR = {Unit.DAY: 3, Unit.WEEK: 16, Unit.MONTH: 64}


def counted(
    scores: Sequence[TryResult], zones: ZoneHistory, late: Mapping[Day, TryResult | None]
) -> list[TryResult]:
    """A player's results as they count on one server, in order of date."""
    in_time = {each.day: each for each in scores if zones.counts(each.day, each.began_at)}
    by_day = {**in_time, **late}
    return [result for day in sorted(by_day) if (result := by_day[day])]


def _windows(scores: Sequence[TryResult]) -> set[ScoringWindow]:
    """The periods that hold any of these results and that a leaderboard can still show."""
    if not scores:
        return set()
    latest = scores[-1].day
    windows = {ScoringWindow.around(latest, Unit.ALL_TIME)}
    for unit, back in _SHOWN_FOR.items():
        windows |= {ScoringWindow.around(s.day, unit) for s in scores if s.day >= latest - back}
    return windows


def _totals_on(
    server: int, scores: Sequence[TryResult], listing: Listing | None = None
) -> dict[TotalKey, Total]:
    """A player's totals on a server, but for periods that had ended there when they came."""
    return {
        window.table(server): total
        for window in _windows(scores)
        if listing is None or listing.zones.counts(window.last, listing.listed_at)
        if (total := Total.of(scores, window))
    }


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


async def _is_settled(tx: Sql, player: int) -> Callable[[TotalKey], bool]:
    """A test of whether a table on one of the player's servers is settled."""
    latest = await settled_store.latest_days_for(tx, player)
    return lambda key: key.server in latest and key.ends_by(latest[key.server])


async def refresh(tx: Sql, player: int) -> None:
    """Work out a player's running totals again. `tx` must hold the player's lock."""
    scores = await daily_store.results_of(tx, player)
    listings = await servers.listings(tx, player)
    late = await settled_store.late_tries(tx, player)
    wanted = _totals_on(EVERYONE, scores) | await _ratings(tx, player, listings)
    for server, listing in _still_on(listings).items():
        wanted |= _totals_on(server, counted(scores, listing.zones, late.get(server, {})), listing)
    await store.replace_totals(
        tx, player, wanted, keep=await _is_settled(tx, player), hidden_on=_hidden_on(listings)
    )
    if scores:
        await _settle_in_time(tx, listings, scores[-1].day)


async def _settle_in_time(tx: Sql, listings: Mapping[int, Listing], day: Day) -> None:
    moments = {server: each.zones.settles_at(day) for server, each in _still_on(listings).items()}
    await timers.schedule(tx, SETTLING, moments)


async def after_beginning(tx: Sql, player: Player, day: Day) -> None:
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


async def before_erasing(tx: Sql, player: int) -> None:
    """Leave the player's settled places vacant, so that nobody moves up into them."""
    hidden_on = _hidden_on(await servers.listings(tx, player))
    is_settled = await _is_settled(tx, player)
    await store.replace_totals(tx, player, {}, keep=is_settled, hidden_on=hidden_on)
    nobody = nobodys_id()
    await store.hand_over(tx, player, nobody)
    await settled_store.hand_over(tx, player, nobody)
