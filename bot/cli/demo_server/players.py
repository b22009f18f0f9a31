"""Computer players. They play through the same services as anyone else."""

import random
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from bot.engine.deals import Deal
from bot.engine.hints import face_down_hint
from bot.engine.planner import Planner
from bot.engine.rules import DRAW, Mode, Move, Position
from bot.errors import Refused
from bot.features.race import store as races
from bot.features.race.service.fields import Fields
from bot.features.race.service.races import Races
from bot.game.model import Board, Player
from bot.game.service.games import Games
from bot.game.service.play import Play
from bot.game.wiring import Parts

# How many stock cards each looks ahead. None plays any card that plays.
DEPTHS = {"Casual 1": None, "Casual 2": None, "Planner 1": 1, "Planner 3": 3, "Planner 5": 5}


class Computer(NamedTuple):
    player: Player
    depth: int | None

    def _choose(self, board: Board, planner: Planner, position: Position) -> Move:
        if self.depth is None:
            return random.choice([move for move in board.sight.moves if move != DRAW] or [DRAW])
        if board.sight.mode is Mode.FACE_DOWN:  # there is nothing to plan with
            return face_down_hint(board.sight).move
        return random.choice(planner.choices(position, self.depth))

    async def tap(self, parts: Parts, board: Board) -> Board:
        position = (await parts[Games].load(board.game)).position()
        move = self._choose(board, _planner(position.deal), position)
        return await parts[Play].move(self.player, board.game, board.revision, move)


@lru_cache(maxsize=4)
def _planner(deal: Deal) -> Planner:
    return Planner(deal, False)


async def race_on(parts: Parts, computers: list[Computer]) -> None:
    """In every running race, each may join or make one tap."""
    for race_id in await races.running(parts.db):
        race = await parts[Fields].race(race_id)
        for computer in (each for each in computers if random.random() < 0.5):
            with suppress(Refused):  # the race has just ended, or an admin has hidden them
                if not (board := await parts[Races].join(computer.player, race)).outcome:
                    await computer.tap(parts, board)
