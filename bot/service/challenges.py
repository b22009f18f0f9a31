"""A finished practice game, thrown open to the channel."""

from typing import NamedTuple

from bot.errors import Refused
from bot.service.dealer import Dealer
from bot.service.table import Table
from bot.service.values import Board, Player
from bot.store import challenges
from bot.store.challenges import Challenge, Entry
from bot.store.games import Game, Kind

LISTED = 15


class Scoreboard(NamedTuple):
    challenge: Challenge
    entries: list[Entry]
    players: int


class Challenges:
    def __init__(self, table: Table, dealer: Dealer) -> None:
        self._table, self._db, self._dealer = table, table.db, dealer

    async def issue(self, player: Player, game_id: int, revision: int) -> Scoreboard:
        """Claims the game's one challenge; `withdraw` it if it could not be posted."""
        game = await self._table.finished(player, game_id, revision)
        if game.kind is not Kind.PRACTICE or self._table.is_secret(game):
            raise Refused("Only a practice game can be a challenge, and never an open daily.")
        challenge = Challenge(game.id, game.deal, game.mode, game.wrap, game.best or 0)
        async with self._db.transaction(player.id) as tx:
            if not await challenges.add(tx, challenge):
                raise Refused("You have already made this game a challenge.")
            score = game.score or 0
            await challenges.enter(tx, game.id, player.id, player.name, score, game.assisted)
        return await self.scoreboard(game.id)

    async def withdraw(self, challenge_id: int) -> None:
        async with self._db.transaction() as tx:
            await challenges.remove(tx, challenge_id)

    async def posted(self, challenge_id: int, channel: int | None, message: int | None) -> None:
        await challenges.locate(self._db, challenge_id, channel, message)

    async def accept(
        self, player: Player, challenge_id: int, post: tuple[int | None, int | None]
    ) -> Board:
        """Starts, resumes or shows the player's one try. `post` is the channel and message."""
        _, deal, mode, wrap, best, _, message = await self._load(challenge_id)
        if message is None:  # Discord's answer to the post never reached us
            await self.posted(challenge_id, *post)
        if await challenges.issued_by(self._db, challenge_id, player.id):
            raise Refused("This is your own challenge, and your score is on it.")
        game = Game(0, player.id, Kind.CHALLENGE, deal, mode, wrap, best=best)
        game = game._replace(challenge=challenge_id, origin=f"challenge:{challenge_id}")
        return await self._dealer.start(player, game)

    async def scoreboard(self, challenge_id: int) -> Scoreboard:
        challenge = await self._load(challenge_id)
        return Scoreboard(challenge, *await challenges.leaders(self._db, challenge_id, LISTED))

    async def _load(self, challenge_id: int) -> Challenge:
        challenge = await challenges.load(self._db, challenge_id)
        if challenge is None:
            raise Refused("That challenge is gone. `/escalator` deals a game of your own.")
        return challenge
