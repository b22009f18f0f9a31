"""Who stands where, and the end of a race.

A tap in a race costs no more than any other: the field is read from the games themselves, and a
chore looks for those that have moved.
"""

from contextlib import suppress

from bot.features.race import store
from bot.features.race.model import EDITS, Field, Race, RaceGone, Racer
from bot.game.model import Outcome, digest
from bot.game.progress import tally
from bot.game.refusals import GameGone
from bot.game.service.games import Games
from bot.game.service.serials import milliseconds_of
from bot.platform import outbox
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Sql


def _merit(racer: Racer) -> tuple[int, int]:
    return -racer.score, racer.milliseconds


async def racers_of(db: Sql, race: Race, hidden_too: bool = False) -> list[Racer]:
    racers = []
    for player, name, game, line, outcome, last, place, won, hidden in await store.entries(
        db, race
    ):
        stopped = outcome and outcome != Outcome.CLOSED
        took = (milliseconds_of(last) if stopped else 1000 * race.ends_at) - milliseconds_of(game)
        if hidden_too or not hidden:
            entry = (player, name, game, *tally(line), bool(outcome), max(took, 0))
            racers.append(Racer(*entry, place, bool(won)))
    return sorted(racers, key=lambda racer: (_merit(racer), racer.game))


def _places(racers: list[Racer]) -> list[tuple[int, int, bool]]:
    firsts = {_merit(racer): place for place, racer in reversed(list(enumerate(racers, 1)))}
    return [
        (racer.player, place := firsts[_merit(racer)], place == 1 < len(racers) and racer.score > 0)
        for racer in racers
    ]


class Fields:
    def __init__(self, db: Database, clock: Clock, finder: Games) -> None:
        self._db, self._clock, self._games = db, clock, finder
        self._followed: dict[int, tuple[int | None, int]] = {}

    def now(self) -> int:
        return int(self._clock().timestamp())

    async def race(self, race_id: int) -> Race:
        """First ends one whose time is up."""
        while race := await store.load(self._db, race_id):
            if race.ended or race.ends_at > self.now():
                return race
            for racer in await racers_of(self._db, race, hidden_too=True):
                if not racer.finished:
                    with suppress(GameGone):
                        await self._games.load(racer.game)  # which records it as it stands
            await self.end_if_finished(race_id)
        raise RaceGone

    async def of(self, race_id: int) -> Field:
        race = await self.race(race_id)
        racers = await racers_of(self._db, race)
        return Field(race, [racer for racer in racers if racer.place or not race.ended])

    async def around(self, player: int, game: int) -> Field:
        return await self.of(await store.race_of(self._db, player, game))

    async def end_if_finished(self, race_id: int) -> bool:
        """False while anyone is still playing."""
        async with self._db.transaction(race_id) as tx:
            if (race := await store.load(tx, race_id)) and not race.ended:
                race = race._replace(ends_at=min(race.ends_at, self.now()))
                racers = await racers_of(tx, race)
                if not all(racer.finished for racer in racers):
                    return False
                await store.end(tx, race, _places(racers))
                await outbox.owe(tx, EDITS, race.id, server=race.server)
        return True

    async def end_overdue(self) -> None:
        for race_id in await store.overdue(self._db, self.now()):
            with suppress(RaceGone):
                await self.race(race_id)

    async def follow(self) -> None:
        latest = await store.activity(self._db)
        moved = {race: now[0] for race, now in latest.items() if self._followed.get(race) != now}
        if moved:
            async with self._db.transaction() as tx:
                await outbox.owe_each(tx, EDITS, moved)
        self._followed = latest

    async def before_erasing(self, tx: Sql, player: int) -> None:
        """They leave the posts, and deleting their data buys no second try."""
        for race, server, ended in await store.joined_by(tx, player):
            await outbox.owe(tx, EDITS, race, server=server)
            if not ended:
                await tx.write(store.SPENT.insert, race, digest(player, race))
