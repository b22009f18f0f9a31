"""Starting a race, joining it and ending it early."""

from bot.features.race import model, store
from bot.features.race.model import Race, RaceLocation
from bot.features.race.service.results import RaceResults
from bot.game.ids import IdGenerator
from bot.game.model import Board, DealKind, Player
from bot.game.service.deal_pool import DealPool
from bot.game.service.dealer import Dealer
from bot.game.service.members import Members
from bot.game.service.play import Play
from bot.game.service.post_limit import PostLimit
from bot.game.store import games as game_store
from bot.platform.admission import Busy
from bot.platform.clock import Clock, from_seconds, unix_seconds
from bot.platform.database.sql import Database


class Races:
    """What a player can do in a race."""

    def __init__(
        self,
        *,
        db: Database,
        clock: Clock,
        ids: IdGenerator,
        results: RaceResults,
        pool: DealPool,
        dealer: Dealer,
        play: Play,
        members: Members,
        limit: PostLimit,
    ) -> None:
        self._db = db
        self._clock = clock
        self._ids = ids
        self._results = results
        self._pool = pool
        self._dealer = dealer
        self._play = play
        self._members = members
        self._limit = limit

    async def start(
        self,
        player: Player,
        location: RaceLocation,
        rules: DealKind,
        minutes: int,
        follows: int | None = None,
    ) -> Race:
        """Store a new race, once a deal is ready. Call `withdraw` if its post fails."""
        Race.check_minutes(minutes)
        await self._members.check_not_hidden(player)
        while True:
            async with self._db.transaction(player.id) as tx:
                if follows:
                    await tx.lock(follows)
                    if rematch := await store.rematch_of(tx, follows):
                        raise model.RematchIsOn(rematch)
                if deal := await self._pool.take(tx, rules):
                    await self._limit.spend(tx, player.id, location.channel)
                    race = Race.begin(
                        race_id=self._ids.next(),
                        rules=rules,
                        deal=deal,
                        starter=player,
                        location=location,
                        minutes=minutes,
                        now=unix_seconds(self._clock),
                        follows=follows,
                    )
                    await store.add(tx, race)
                    tx.wake(model.ENDING, from_seconds(race.ends_at))
                    if rules in self._pool.sizes:
                        self._pool.sizes[rules] = model.POOL_SIZE_ONCE_USED
                    return race
            await self._pool.wait_for(rules)

    async def rematch(self, player: Player, location: RaceLocation, race_id: int) -> Race:
        """Start a race like a finished one. If it has had rematches, this follows the last."""
        race = await self._results.race(race_id)
        race.check_ended()
        while following := await store.rematch_of(self._db, race.id):
            race = await self._results.race(following)
            if not race.ended:
                raise model.RematchIsOn(race.id)
        return await self.start(player, location, race.rules, race.minutes, follows=race.id)

    async def withdraw(self, race_id: int) -> None:
        await store.remove_if_empty(self._db, race_id)

    async def _enter(self, player: Player, race: Race) -> Board | None:
        """Deal the player's try. None if another tap of theirs got there first."""
        await self._members.check_not_hidden(player)
        state = await self._dealer.prepare(race.game_for(player.id))
        async with self._db.transaction(player.id) as tx:
            await tx.lock(race.id)
            if await store.game_of(tx, race.id, player.id):
                return None
            latest = await store.load(tx, race.id)
            if latest is None:
                raise model.RaceOver
            latest.check_can_join(unix_seconds(self._clock))
            if await store.SPENT.contains(tx, race.id, player.id):
                raise model.RaceUsed
            if not await game_store.add(tx, state.game):
                raise Busy  # another process took the same id in the same instant
            await store.add_racer(tx, race.id, player, state.game.id)
            tx.wake(model.FOLLOWING, self._clock() + model.FOLLOWED_AFTER)
        return await self._play.show(player, state)

    async def join(self, player: Player, race: Race) -> Board:
        """Start, bring back or show the player's one try."""
        while (game := await store.game_of(self._db, race.id, player.id)) is None:
            if board := await self._enter(player, race):
                return board
        return await self._play.resume(player, game)

    async def end_early(self, player: Player, race_id: int, *, is_admin: bool = False) -> bool:
        """Its starter may end a race that everyone has finished. False if an admin must confirm."""
        race = await self._results.race(race_id)
        if not is_admin:
            race.check_can_end(player.id)
        if race.ended or (
            race.is_starter(player.id) and await self._results.end_if_finished(race_id)
        ):
            return True
        if not is_admin:
            raise model.StillRacing
        return False

    async def own_result(self, player: Player, race_id: int) -> Board:
        """The player's end screen in a race that is over."""
        (await self._results.race(race_id)).check_ended()
        game = await store.game_of(self._db, race_id, player.id)
        if game is None:
            raise model.DidNotRace
        return await self._play.resume(player, game)
