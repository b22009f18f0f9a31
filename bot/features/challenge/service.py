"""Issuing challenges, accepting them, and recording their scores."""

from dataclasses import dataclass

from bot.features.challenge import model, store
from bot.features.challenge.model import CHALLENGE_TRY, Challenge, Scoreboard
from bot.game.model import Board, Game, Player
from bot.game.refusals import Sealed
from bot.game.service.dealer import Dealer
from bot.game.service.endings import Ending
from bot.game.service.games import Games
from bot.game.service.members import EDITED_ON_HIDING, Members
from bot.game.service.post_limit import PostLimit
from bot.game.store import games as game_store
from bot.platform import outbox
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Sql
from bot.platform.outbox import DeliveryFailure, OutboxItem

LISTED = 15


async def _enqueue_edit(tx: Sql, challenge_id: int) -> None:
    challenge = await store.load(tx, challenge_id)
    channel = challenge.channel if challenge else None
    await outbox.enqueue(tx, model.EDITS, challenge_id, channel=channel)


async def after_hiding(tx: Sql, server: int, player: int) -> None:
    for challenge_id in await store.latest_scored_on(tx, server, player, EDITED_ON_HIDING):
        await _enqueue_edit(tx, challenge_id)


@dataclass
class Challenges:
    """Everything that a player can do with a challenge."""

    _db: Database
    _clock: Clock
    _games: Games
    _dealer: Dealer
    _limit: PostLimit
    _members: Members

    async def candidate(self, player: Player, game_id: int, revision: int) -> Game:
        """The game, if it could be made a challenge."""
        game = await self._games.finished(player, game_id, revision)
        if game.sealed_until(self._clock()):
            raise Sealed
        if not game.kind.can_challenge:
            raise model.CannotChallenge
        await self.check_not_issued(game.id)
        await self._members.check_not_hidden(player)
        return game

    async def check_not_issued(self, game_id: int) -> None:
        if await store.load(self._db, game_id):
            raise model.AlreadyIssued

    async def issue(
        self,
        player: Player,
        game_id: int,
        revision: int,
        *,
        channel: int = 0,
        language: str | None = None,
    ) -> Scoreboard:
        """Make a game a challenge, which can be done once. Call `withdraw` if the post fails."""
        game = await self.candidate(player, game_id, revision)
        challenge = Challenge(
            id=game.id,
            deal=game.deal,
            mode=game.mode,
            wrap=game.wrap,
            best=game.best or 0,
            language=language,
            posted_on=player.server,
        )
        async with self._db.transaction(player.id) as tx:
            if not await store.add(tx, challenge):
                raise model.AlreadyIssued
            await self._limit.spend(tx, player.id, channel)
            await store.add_score(tx, game.id, game, player.name)
        return await self.scoreboard(game.id)

    async def withdraw(self, challenge_id: int) -> None:
        async with self._db.transaction() as tx:
            await store.remove(tx, challenge_id)

    async def note_post(self, challenge_id: int, channel: int | None, message: int | None) -> None:
        """Record where the post is, unless that is known.

        `channel` is None if it cannot be edited.
        """
        if (await self._load(challenge_id)).message is None:
            await store.set_post(self._db, challenge_id, channel, message)

    async def accept(self, player: Player, challenge_id: int) -> Board:
        """Start, resume or show the player's one try."""
        challenge = await self._load(challenge_id)
        if await game_store.player_of(self._db, challenge_id) == player.id:
            raise model.OwnChallenge
        await self._members.check_not_hidden(player)
        if challenge.posted_on is None and player.server:  # version 2.0 did not store it
            await store.set_server(self._db, challenge_id, player.server)
        if await store.SPENT.contains(self._db, challenge_id, player.id):
            raise model.ChallengeUsed
        game = Game(
            player=player.id,
            kind=CHALLENGE_TRY,
            deal=challenge.deal,
            mode=challenge.mode,
            wrap=challenge.wrap,
            best=challenge.best,
            challenge=challenge_id,
            origin=f"challenge:{challenge_id}",
        )
        return await self._dealer.start(player, game)

    async def record_score(self, tx: Sql, ending: Ending) -> None:
        game = ending.game
        assert game.challenge is not None
        await store.add_score(tx, game.challenge, game, ending.name)
        await _enqueue_edit(tx, game.challenge)

    async def before_erasing(self, tx: Sql, player: int) -> None:
        """Take the player off the posts, and see that deleting their data buys no second try."""
        scored_in = await store.scored_in(tx, player)
        for challenge_id in sorted(scored_in):
            await _enqueue_edit(tx, challenge_id)
        for challenge_id in scored_in | await game_store.challenges_tried(tx, player):
            await store.SPENT.add(tx, challenge_id, player)

    async def on_failure(self, item: OutboxItem, failure: DeliveryFailure) -> None:
        """Stop editing a post that the bot cannot edit. Its Refresh button still works."""
        challenge = await store.load(self._db, item.subject)
        if challenge and failure.is_lasting:
            await store.set_post(self._db, challenge.id, None, challenge.message)

    async def scoreboard(self, challenge_id: int) -> Scoreboard:
        challenge = await self._load(challenge_id)
        return await store.scoreboard(self._db, challenge, LISTED)

    async def _load(self, challenge_id: int) -> Challenge:
        challenge = await store.load(self._db, challenge_id)
        if challenge is None:
            raise model.ChallengeGone
        return challenge
