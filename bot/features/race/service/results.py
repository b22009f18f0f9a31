"""Who stands where in a race, and recording its end.

A tap in a race writes nothing but its own game: the standings are read from the games themselves.
"""

from contextlib import suppress

from bot.features.race import store
from bot.features.race.model import EDITS, Race, RaceGone, RaceStandings
from bot.game.refusals import GameGone
from bot.game.service.games import Games
from bot.game.store import games as game_store
from bot.platform import outbox
from bot.platform.clock import Clock, unix_seconds
from bot.platform.database.sql import Database, Sql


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
        async with self._db.transaction(race_id) as tx:
            race = await store.load(tx, race_id)
            if race is None or race.ended:
                return True
            racers = await store.racers(tx, race)
            final = race.finish(racers, unix_seconds(self._clock))
            if final is None:
                return False
            await store.save_result(tx, final)
            await game_store.unseal(tx, [racer.game for racer in racers])
            await outbox.enqueue(tx, EDITS, race.id, server=race.server, channel=race.channel)
        return True

    async def end_overdue(self) -> None:
        for race_id in await store.overdue(self._db, unix_seconds(self._clock)):
            with suppress(RaceGone):
                await self.race(race_id)


async def before_erasing(tx: Sql, player: int) -> None:
    """Take the player off the posts, and see that deleting their data buys no second try."""
    for race in await store.joined_by(tx, player):
        await outbox.enqueue(tx, EDITS, race.id, server=race.server, channel=race.channel)
        if not race.ended:
            await store.SPENT.add(tx, race.id, player)
