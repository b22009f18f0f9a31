from bot.features.challenge import model, store
from bot.features.challenge.model import CHALLENGE_TRY, Challenge, Scoreboard
from bot.game.model import Board, Game, Player
from bot.game.refusals import Sealed
from bot.game.service.dealer import Dealer
from bot.game.service.endings import Ending
from bot.game.service.games import Games
from bot.game.service.post_limit import PostLimit
from bot.platform import outbox
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Sql
from bot.platform.outbox import Setback

LISTED = 15


class Challenges:
    def __init__(
        self, db: Database, clock: Clock, finder: Games, dealer: Dealer, limit: PostLimit
    ) -> None:
        self._limit = limit
        self._db, self._clock, self._games, self._dealer = db, clock, finder, dealer

    async def candidate(self, player: Player, game_id: int, revision: int) -> Game:
        """The game, if it could be made a challenge."""
        game = await self._games.finished(player, game_id, revision)
        if game.sealed_until(self._clock()):
            raise Sealed
        if not game.kind.can_challenge:
            raise model.CannotChallenge
        if await store.load(self._db, game.id):
            raise model.AlreadyIssued
        return game

    async def issue(
        self,
        player: Player,
        game_id: int,
        revision: int,
        numbered: bool = False,
        channel: int = 0,
        language: str | None = None,
    ) -> Scoreboard:
        """Claims the game's one challenge; `withdraw` it if it could not be posted."""
        game = await self.candidate(player, game_id, revision)
        challenge = Challenge(
            game.id,
            game.deal,
            game.mode,
            game.wrap,
            game.best or 0,
            numbered=numbered,
            language=language,
        )
        async with self._db.transaction(player.id) as tx:
            if not await store.add(tx, challenge):
                raise model.AlreadyIssued
            await self._limit.spend(tx, player.id, channel)
            await store.enter(tx, game.id, player.id, player.name, game.score or 0, game.assisted)
        return await self.scoreboard(game.id)

    async def withdraw(self, challenge_id: int) -> None:
        async with self._db.transaction() as tx:
            await store.remove(tx, challenge_id)

    async def posted(self, challenge_id: int, channel: int | None, message: int | None) -> None:
        await store.locate(self._db, challenge_id, channel, message)

    async def accept(
        self, player: Player, challenge_id: int, post: tuple[int | None, int | None]
    ) -> Board:
        """Starts, resumes or shows the player's one try. `post` is the channel and message."""
        _, deal, mode, wrap, best, _, message, numbered, _ = await self._load(challenge_id)
        if message is None:  # Discord's answer to the post never reached us
            await self.posted(challenge_id, *post)
        if await store.issued_by(self._db, challenge_id, player.id):
            raise model.OwnChallenge
        if await store.is_spent(self._db, challenge_id, player.id):
            raise model.ChallengeUsed
        game = Game(
            0,
            player.id,
            model.NUMBERED_TRY if numbered else CHALLENGE_TRY,
            deal,
            mode,
            wrap,
            best=best,
        )
        game = game._replace(challenge=challenge_id, origin=f"challenge:{challenge_id}")
        return await self._dealer.start(player, game)

    async def record_score(self, tx: Sql, ending: Ending) -> None:
        game = ending.game
        assert game.challenge is not None
        score = ending.position.score
        await store.enter(tx, game.challenge, game.player, ending.name, score, game.assisted)
        await outbox.owe(tx, model.EDITS, game.challenge)

    async def take_off_posts(self, tx: Sql, player: int) -> None:
        for challenge_id in await store.entered_by(tx, player):
            await outbox.owe(tx, model.EDITS, challenge_id)

    async def set_back(self, challenge_id: int, _part: int, setback: Setback) -> None:
        """Stop editing a post that is out of reach. Its Refresh button still works."""
        challenge = await store.load(self._db, challenge_id)
        if challenge and setback is not Setback.FAILING:
            await store.locate(self._db, challenge_id, None, challenge.message)

    async def scoreboard(self, challenge_id: int) -> Scoreboard:
        challenge = await self._load(challenge_id)
        return Scoreboard(challenge, *await store.leaders(self._db, challenge_id, LISTED))

    async def _load(self, challenge_id: int) -> Challenge:
        challenge = await store.load(self._db, challenge_id)
        if challenge is None:
            raise model.ChallengeGone
        return challenge
