"""Many players at once against a real process, with a record of what each was told."""

import asyncio
from contextlib import suppress

from bot.game.store import games as game_store
from bot.platform.database.connect import open_database
from bot.platform.discord.custom_ids import parse
from tests.support.process import until
from tests.support.services import KINDS


class Crowd:
    """Each plays their daily and then practice games, always taking the first legal move."""

    def __init__(self, discord, size, shards=1):
        self.shards = shards
        self.discord, self.users = discord, range(1, size + 1)
        self.boards, self.tried_daily = {}, set()
        self.sent, self.answered = {}, {}  # by game: the line pressed, and how much was answered
        self.moves = self.unsaved = 0
        self._tasks = []

    async def _turn(self, user):
        board = self.boards.get(user)
        if board is None:
            await self.discord.set_auto_draw(user, on=False)
        if board is None or not board.live:
            name = "escalator" if user in self.tried_daily else "escalator-daily"
            answer = await self.discord.slash(user, name)
        else:
            move = board.moves[0]
            game, revision, _ = parse(board.id_of(move)).numbers
            self.sent[game] = self.sent.get(game, "")[:revision] + str(move)
            answer = await self.discord.press(user, board, move, shard=self.moves % self.shards)
            if answer.payload["edited"]:
                self.answered[game] = revision + 1
                self.moves += 1
                self.tried_daily.add(user)
        if "not saved" in answer.text or "may not have been saved" in answer.text:
            self.unsaved += 1
            await asyncio.sleep(0.1)
        else:
            self.boards[user] = answer

    def start(self):
        async def keep_playing(user):
            with suppress(ConnectionError, KeyError):  # the bot was killed under them
                for _ in range(100_000):
                    await self._turn(user)

        self._tasks = [asyncio.create_task(keep_playing(user)) for user in self.users]

    async def make(self, moves):
        goal = self.moves + moves
        await until(lambda: self.moves >= goal or any(task.done() for task in self._tasks))
        assert self.moves >= goal, [task.exception() for task in self._tasks if task.done()]

    async def stop(self):
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)

    async def check(self, location):
        """Every answered move is kept, none twice, and every finished daily has its score."""
        async with open_database(str(location), migrate=False) as db:
            for game, sent in self.sent.items():
                stored = (await game_store.load(db, KINDS, game)).moves
                assert sent.startswith(stored) and len(stored) >= self.answered.get(game, 0)
            scores = await db.read(
                """SELECT g.score, t.score, a.score FROM games g LEFT JOIN tries t ON t.game = g.id
                LEFT JOIN totals a ON a.player = g.player AND a.span = 'all' AND a.server = 0
                WHERE g.kind = 'daily'"""
            )
        assert all(game == tried == total for game, tried, total in scores)
        return sum(row[0] is not None for row in scores)
