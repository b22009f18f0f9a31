"""Who stands where in a race, and recording its end.

A tap in a race writes nothing but its own game: the standings are read from the games themselves.
"""

from contextlib import suppress
from datetime import datetime

from bot.features.race import store
from bot.features.race.model import (
    CANCELLED_TRY,
    EDITS,
    MIN_RACERS,
    RESULTS,
    Race,
    RaceGone,
    RaceStandings,
)
from bot.game.refusals import GameGone
from bot.game.service.games import Games
from bot.game.service.members import EDITED_ON_HIDING
from bot.game.store import games as game_store
from bot.platform import outbox
from bot.platform.clock import Clock, from_seconds, unix_seconds
from bot.platform.database.sql import Database, Sql


async def _enqueue_edit(tx: Sql, race: Race) -> None:
    await outbox.enqueue(tx, EDITS, race.id, server=race.server, channel=race.channel)


class RaceResults:
    """Loads races and their standings, first ending any whose time is up."""

    def __init__(self, db: Database, clock: Clock, games: Games) -> None:
        self._db = db
        self._clock = clock
        self._games = games

    async def race(self, race_id: int) -> Race:
        while race := await store.load(self._db, race_id):
            if not race.is_overdue(unix_seconds(self._clock)):
                return race
            for racer in await store.racers(self._db, race):
                if not racer.finished:
                    with suppress(GameGone):
                        await self._games.load(racer.game)  # loading an overdue game ends it
            await self.end_if_finished(race_id)
        raise RaceGone

    async def standings(self, race_id: int) -> RaceStandings:
        race = await self.race(race_id)
        return race.standings(await store.racers(self._db, race))

    async def standings_for_game(self, player: int, game: int) -> RaceStandings:
        """The standings of the race that the player's game belongs to."""
        race_id = await store.race_of(self._db, player, game)
        if race_id is None:
            raise RaceGone
        return await self.standings(race_id)

    async def end_if_finished(self, race_id: int) -> bool:
        """End the race and reveal its deal. False while anyone is still playing."""
        return await self._end(race_id, cancel=False)

    async def end_now(self, race_id: int) -> None:
        """End the race as if its time were up. Unfinished games count as they stand."""
        async with self._db.transaction(race_id) as tx:
            race = await store.load(tx, race_id)
            if race and not race.ended:
                await store.update(
                    tx, race_id, ends_at=min(race.ends_at, unix_seconds(self._clock))
                )
                await game_store.unseal(tx, [racer.game for racer in await store.racers(tx, race)])
        await self.race(race_id)

    async def cancel(self, race_id: int) -> None:
        """End the race now, with no winner. Its games then count for nothing."""
        await self._end(race_id, cancel=True)

    async def _end(self, race_id: int, *, cancel: bool) -> bool:
        async with self._db.transaction(race_id) as tx:
            race = await store.load(tx, race_id)
            if race is None or race.ended:
                return True
            racers = await store.racers(tx, race)
            now = unix_seconds(self._clock)
            final = race.cancel(now) if cancel else race.finish(racers, now)
            if final is None:
                return False
            await store.save_result(tx, final)
            games = [racer.game for racer in racers]
            await game_store.unseal(tx, games)
            if cancel:
                await game_store.change_kind(tx, games, CANCELLED_TRY)
            await _enqueue_edit(tx, race)
            if len(final.racers) >= MIN_RACERS:
                await outbox.enqueue(tx, RESULTS, race.id, server=race.server, channel=race.channel)
        return True

    async def end_overdue(self) -> datetime | None:
        """Returns when the next race ends."""
        for race_id in await store.overdue(self._db, unix_seconds(self._clock)):
            with suppress(RaceGone):
                await self.race(race_id)
        following = await store.next_end(self._db)
        return from_seconds(following) if following else None


async def before_erasing(tx: Sql, player: int) -> None:
    """Take the player off the posts, and see that deleting their data buys no second try."""
    for race in await store.joined_by(tx, player):
        await _enqueue_edit(tx, race)
        if not race.ended:
            await store.SPENT.add(tx, race.id, player)


async def after_hiding(tx: Sql, server: int, player: int) -> None:
    """Edit the posts of the player's latest races there."""
    races = [race for race in await store.joined_by(tx, player) if race.server == server]
    for race in sorted(races, key=lambda race: race.id)[-EDITED_ON_HIDING:]:
        await _enqueue_edit(tx, race)
