"""Computer players. They play through the same services as anyone else."""

import random
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from bot.engine.deals import Deal
from bot.engine.hints import face_down_hint
from bot.engine.planner import Planner
from bot.engine.rules import DRAW, Mode, Move, Position
from bot.errors import Refused
from bot.features.race import store as race_store
from bot.features.race.service import RaceResults, Races
from bot.game.model import Board, Player
from bot.game.service.games import Games
from bot.game.service.play import Play
from bot.game.wiring import Services

# How many stock cards each looks ahead. None plays any card that plays.
DEPTHS = {"Casual 1": None, "Casual 2": None, "Planner 1": 1, "Planner 3": 3, "Planner 5": 5}


# These make the server large enough for divisions. They play only some days, and never race.
OCCASIONAL_DEPTHS = {f"Guest {number}": (None, 0, 1)[number % 3] for number in range(1, 31)}


@dataclass(frozen=True, kw_only=True)
class Computer:
    """A simulated player, who looks `depth` stock cards ahead."""

    player: Player
    depth: int | None

    def _choose(self, board: Board, planner: Planner, position: Position) -> Move:
        if self.depth is None:
            return random.choice([move for move in board.sight.moves if move != DRAW] or [DRAW])
        if board.sight.mode is Mode.FACE_DOWN:  # there is nothing to plan with
            return face_down_hint(board.sight).move
        return random.choice(planner.choices(position, self.depth))

    async def tap(self, services: Services, board: Board) -> Board:
        position = (await services.get(Games).load(board.game)).position()
        move = self._choose(board, _planner(position.deal), position)
        return await services.get(Play).move(self.player, board.game, board.revision, move)


@lru_cache(maxsize=4)
def _planner(deal: Deal) -> Planner:
    return Planner(deal, wrap=False)


async def race_on(services: Services, computers: list[Computer]) -> None:
    """Let each computer player, half the time, join or make one tap in every running race."""
    for race_id in await race_store.running(services.db):
        race = await services.get(RaceResults).race(race_id)
        for computer in (each for each in computers if random.random() < 0.5):
            with suppress(Refused):  # the race has just ended, or an admin has hidden them
                if not (board := await services.get(Races).join(computer.player, race)).outcome:
                    await computer.tap(services, board)
