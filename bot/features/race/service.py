"""Starting and joining a race, who stands where, its post's updates, and its end.

A tap in a race writes nothing but its own game: the standings are read from the games themselves.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from bot.features.race import model, store
from bot.game.deal_pool import DealPool
from bot.game.ids import IdGenerator
from bot.game.model import Board, DealKind, Player
from bot.game.post_limit import PostLimit
from bot.game.refusals import GameGone
from bot.game.service.dealer import Dealer
from bot.game.service.games import Games
from bot.game.service.members import EDITED_ON_HIDING, Members
from bot.game.service.play import Play
from bot.game.store import games as game_store
from bot.platform import outbox
from bot.platform.admission import Busy
from bot.platform.clock import Clock, from_seconds, unix_seconds
from bot.platform.database.sql import Database, Sql


async def _enqueue_edit(tx: Sql, race: model.Race) -> None:
    await outbox.enqueue(tx, model.EDITS, race.id, server=race.server, channel=race.channel)


@dataclass
class RaceResults:
    """Loads races and their standings, first ending any whose time is up."""

    _db: Database
    _clock: Clock
    _games: Games

    async def race(self, race_id: int) -> model.Race:
        while race := await store.load(self._db, race_id):
            if not race.is_overdue(unix_seconds(self._clock)):
                return race
            for racer in await store.racers(self._db, race):
                if not racer.finished:
                    with suppress(GameGone):
                        await self._games.load(racer.game)  # loading an overdue game ends it
            await self.end_if_finished(race_id)
        raise model.RaceGone

    async def standings(self, race_id: int) -> model.RaceStandings:
        race = await self.race(race_id)
        return race.standings(await store.racers(self._db, race))

    async def standings_for_game(self, player: int, game: int) -> model.RaceStandings:
        """The standings of the race that the player's game belongs to."""
        race_id = await store.race_of(self._db, player, game)
        if race_id is None:
            raise model.RaceGone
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
                await game_store.change_kind(tx, games, model.CANCELLED_TRY)
            await _enqueue_edit(tx, race)
            if len(final.racers) >= model.MIN_RACERS:
                await outbox.enqueue(
                    tx, model.RESULTS, race.id, server=race.server, channel=race.channel
                )
        return True

    async def end_overdue(self) -> datetime | None:
        """Returns when the next race ends."""
        for race_id in await store.overdue(self._db, unix_seconds(self._clock)):
            with suppress(model.RaceGone):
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
    for race in races[-EDITED_ON_HIDING:]:
        await _enqueue_edit(tx, race)


@dataclass
class RacePosts:
    """A post is edited with the bot's own token or, for a while, with an interaction's."""

    _db: Database
    _clock: Clock
    _last_seen: set[model.RaceActivity] = field(default_factory=set)

    def after_tap(self) -> None:
        self._db.wake(model.FOLLOWING, self._clock() + model.FOLLOWED_AFTER)

    async def enqueue_changed(self) -> None:
        """Queue an edit for each race in which someone has joined or moved since the last call."""
        latest = await store.activity(self._db)
        changed = [
            outbox.NewItem(subject=activity.race, server=activity.server, channel=activity.channel)
            for activity in latest - self._last_seen
        ]
        if changed:
            async with self._db.transaction() as tx:
                await outbox.enqueue_each(tx, model.EDITS, changed)
        self._last_seen = latest

    def usable_token(self, race: model.Race) -> str | None:
        return race.usable_token(unix_seconds(self._clock))

    def can_edit(self, race: model.Race) -> bool:
        return race.can_edit_post(unix_seconds(self._clock))

    async def note_post(
        self, race: int, message: int | None, token: str, *, follow_up: bool
    ) -> None:
        """Record a post's id, and a fresh token that can edit it."""
        until = unix_seconds(self._clock) + model.TOKEN_SECONDS
        await store.update(
            self._db, race, message=message, token=token, token_until=until, follow_up=follow_up
        )

    async def on_failure(self, item: outbox.OutboxItem, failure: outbox.DeliveryFailure) -> None:
        if failure.is_lasting:
            await store.update(self._db, item.subject, editable=False, token=None)


@dataclass
class Races:
    """What a player can do in a race."""

    _db: Database
    _clock: Clock
    _ids: IdGenerator
    _results: RaceResults
    _pool: DealPool
    _dealer: Dealer
    _play: Play
    _members: Members
    _limit: PostLimit

    async def start(
        self,
        player: Player,
        location: model.RaceLocation,
        rules: DealKind,
        minutes: int,
        follows: int | None = None,
    ) -> model.Race:
        """Store a new race, once a deal is ready. Remove it again if its post fails."""
        model.Race.check_minutes(minutes)
        await self._members.check_not_hidden(player)
        while True:
            async with self._db.transaction(player.id) as tx:
                if follows:
                    await tx.lock(follows)
                    if rematch := await store.rematch_of(tx, follows):
                        raise model.RematchIsOn(rematch)
                if deal := await self._pool.take(tx, rules):
                    await self._limit.spend(tx, player.id, location.channel)
                    race = model.Race.begin(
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

    async def rematch(
        self, player: Player, location: model.RaceLocation, race_id: int
    ) -> model.Race:
        """Start a race like a finished one. If it has had rematches, this follows the last."""
        race = await self._results.race(race_id)
        race.check_ended()
        while following := await store.rematch_of(self._db, race.id):
            race = await self._results.race(following)
            if not race.ended:
                raise model.RematchIsOn(race.id)
        return await self.start(player, location, race.rules, race.minutes, follows=race.id)

    async def _enter(self, player: Player, race: model.Race) -> Board | None:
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

    async def join(self, player: Player, race: model.Race) -> Board:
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
