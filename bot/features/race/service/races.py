"""Starting a race, joining it and ending it early."""

from bot.features.race import model, store
from bot.features.race.model import RACE_TRY, Field, Race, Shelf, Venue
from bot.features.race.service.fields import Fields
from bot.features.race.service.stock import Stock
from bot.game.model import Board, Game, Player, digest
from bot.game.service.dealer import Dealer
from bot.game.service.members import Members
from bot.game.service.play import Play
from bot.game.service.post_limit import PostLimit
from bot.game.service.serials import Serials
from bot.game.store import games
from bot.platform.database.sql import Database
from bot.platform.rush import Busy


class Races:
    def __init__(
        self,
        db: Database,
        serials: Serials,
        fields: Fields,
        stock: Stock,
        dealer: Dealer,
        play: Play,
        members: Members,
        limit: PostLimit,
    ) -> None:
        self._db, self._serials, self._fields, self._stock = db, serials, fields, stock
        self._dealer, self._play, self._members, self._limit = dealer, play, members, limit

    async def start(
        self, player: Player, venue: Venue, shelf: Shelf, minutes: int, follows: int | None = None
    ) -> Field:
        """`withdraw` it if it could not be posted."""
        if not 1 <= minutes <= model.MOST_MINUTES:
            raise model.BadMinutes
        await self._members.check_not_hidden(player)
        while True:
            async with self._db.transaction(player.id) as tx:
                if follows:
                    await tx.lock(follows)
                    if rematch := await store.rematch_of(tx, follows):
                        raise model.RematchIsOn(rematch)
                if deal := await store.take_deal(tx, shelf):
                    await self._limit.spend(tx, player.id, venue.channel)
                    race_id, now = self._serials.next(), self._fields.now()
                    race = Race(
                        race_id,
                        *deal,
                        minutes,
                        ends_at=now + 60 * minutes,
                        starter=digest(player.id, race_id),
                        server=player.server,
                        follows=follows,
                        token_until=now + model.TOKEN_SECONDS,
                        **venue._asdict(),
                    )
                    await tx.write(store.RACES.insert, *race)
                    self._stock.used(shelf)
                    return Field(race, [])
            await self._stock.wait_for(shelf)

    async def rematch(self, player: Player, venue: Venue, race_id: int) -> Field:
        if not (race := await self._fields.race(race_id)).ended:
            raise model.StillRacing
        shelf = Shelf(race.mode, race.difficulty)
        return await self.start(player, venue, shelf, race.minutes, follows=race_id)

    async def withdraw(self, race_id: int) -> None:
        await store.remove_if_empty(self._db, race_id)

    async def _enter(self, player: Player, race: Race) -> Board | None:
        """None if another tap of theirs got there first."""
        await self._members.check_not_hidden(player)
        rules = (race.deal, race.mode, False, race.difficulty, race.best)
        game = Game(0, player.id, RACE_TRY, *rules, closes_at=race.ends_at)
        state = await self._dealer.prepare(game)
        async with self._db.transaction(player.id) as tx:
            await tx.lock(race.id)
            if await store.game_of(tx, race.id, player.id):
                return None
            latest = await store.load(tx, race.id)
            if latest is None or latest.ended or latest.ends_at <= self._fields.now():
                raise model.RaceOver
            if await store.is_spent(tx, race.id, player.id):
                raise model.RaceUsed
            if not await games.add(tx, state.game):
                raise Busy  # another process took the same id in the same instant
            racer = (race.id, player.id, player.name, state.game.id, None, False)
            await tx.write(store.RACERS.insert, *racer)
        return await self._play.show(player, state)

    async def join(self, player: Player, race: Race) -> Board:
        """Starts, brings back or shows the player's one try."""
        while (game := await store.game_of(self._db, race.id, player.id)) is None:
            if board := await self._enter(player, race):
                return board
        return await self._play.resume(player, game)

    async def end_early(self, player: Player, race_id: int) -> Field:
        race = await self._fields.race(race_id)
        if not race.ended and race.starter != digest(player.id, race_id):
            raise model.NotTheStarter
        if not await self._fields.end_if_finished(race_id):
            raise model.StillRacing
        return await self._fields.of(race_id)

    async def own_result(self, player: Player, race_id: int) -> Board:
        if not (await self._fields.race(race_id)).ended:
            raise model.StillRacing
        if (game := await store.game_of(self._db, race_id, player.id)) is None:
            raise model.DidNotRace
        return await self._play.resume(player, game)
