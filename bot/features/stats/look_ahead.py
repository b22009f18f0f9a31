"""How far a player looks ahead, worked out from their games."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Self, TypeAlias

from bot.engine.deals import Deal
from bot.engine.fairness import FIELD_DEPTHS
from bot.engine.planner import Planner
from bot.engine.rules import Mode, Position
from bot.game.kinds import Kind
from bot.game.model import PlayedLine
from bot.game.service.endings import Ending
from bot.game.service.games import Games
from bot.game.store import games as game_store
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Sql
from bot.platform.database.tables import StoredTable
from bot.platform.worker import WorkerProcess
from bot.text.language import _, ngettext

FEWEST_GAMES = 30
MOST_GAMES = 100
FEWEST_MOVES = 10  # a game that was given up sooner says next to nothing

# For one game and each depth: the log of the chance that such a planner would make its choices.
Fit: TypeAlias = dict[int, float]


def likeliest_depth(fits: Sequence[Fit]) -> int:
    """The depth that makes these games' choices likeliest, and the shallowest of a tie."""
    return max(FIELD_DEPTHS, key=lambda depth: sum(fit[depth] for fit in fits))


@dataclass(frozen=True, kw_only=True)
class LookAhead:
    """How far ahead a player plans."""

    depth: int | None  # None until enough of their games have been worked through
    earlier: int | None = None  # in the older half of those games, if that half is enough

    @classmethod
    def of(cls, fits: Sequence[Fit]) -> Self:
        """`fits` is in order, the oldest game first."""
        older = fits[: len(fits) // 2]
        return cls(
            depth=likeliest_depth(fits) if len(fits) >= FEWEST_GAMES else None,
            earlier=likeliest_depth(older) if len(older) >= FEWEST_GAMES else None,
        )


# People also make moves that a planner never would, such as a draw by mistake. With a chance of 0,
# one such move would rule a depth out.
_LEAST_CHANCE = 0.01


def fit(game: PlayedLine) -> Fit:
    deal = Deal.numbered(game.deal)
    planner = Planner(deal, game.wrap)
    found = dict.fromkeys(FIELD_DEPTHS, 0.0)
    positions = Position.start(deal, game.wrap).along(game.moves)
    for position, move in zip(positions, game.moves, strict=False):
        if len(position.moves()) > 1:
            for depth in FIELD_DEPTHS:
                chance = planner.slipping_chances(position, depth).get(int(move), 0)
                found[depth] += math.log(max(chance, _LEAST_CHANCE))
    return found


_COLUMNS = {depth: f"depth_{depth}" for depth in FIELD_DEPTHS}
FITS = StoredTable(
    name="look_ahead_fits",
    key=("player", "game"),
    other_columns=tuple(_COLUMNS.values()),
    player_columns=("player",),
    exported_as_text=("game",),
)


async def latest_games(db: Sql, kinds: Sequence[Kind], player: int, most: int) -> list[int]:
    """The ids of a player's finished, unassisted, face-up games, the newest first."""
    sql = f"""SELECT id FROM games WHERE player = $1 AND outcome IS NOT NULL AND mode = $2
        AND {game_store.kind_among(kinds)} AND assisted = 0 AND LENGTH(moves) >= $3
        ORDER BY id DESC LIMIT $4"""
    return [row["id"] for row in await db.read_heavy(sql, player, Mode.FACE_UP, FEWEST_MOVES, most)]


async def stored_fits(db: Sql, player: int) -> dict[int, Fit]:
    """A player's stored fits, by game."""
    rows = await db.read(f"{FITS.select_sql} WHERE player = $1", player)
    return {row["game"]: {depth: row[name] for depth, name in _COLUMNS.items()} for row in rows}


async def add_fit(tx: Sql, player: int, game: int, fit: Fit) -> None:
    """Store a game's fit, unless its player has deleted their data meanwhile."""
    if await game_store.player_of(tx, game):
        values = {name: fit[depth] for depth, name in _COLUMNS.items()}
        await FITS.insert_if_new(tx, player=player, game=game, **values)


async def forget_before(db: Sql, player: int, game: int) -> None:
    await db.write("DELETE FROM look_ahead_fits WHERE player = $1 AND game < $2", player, game)


WORKING_OUT = "work out how far players look"  # the dispatcher's task
# A player's games are worked through once they have stopped playing, or when their stats are seen.
_QUIET = timedelta(minutes=2)


@dataclass
class LookAheads:
    """Estimates how far ahead players plan, from their unassisted face-up games."""

    _db: Database
    _worker: WorkerProcess
    _clock: Clock
    _games: Games
    # This is by player. A restart only puts the work off.
    _due_at: dict[int, datetime] = field(default_factory=dict)

    async def after_ending(self, tx: Sql, ending: Ending) -> None:
        self._due_at[ending.game.player] = due_at = self._clock() + _QUIET
        tx.wake(WORKING_OUT, due_at)

    async def _judged_games(self, player: int) -> list[int]:
        """The games to judge a player by, the oldest first. Empty if there are too few."""
        games = await latest_games(self._db, self._games.kinds_in_stats, player, MOST_GAMES)
        return games[::-1] if len(games) >= FEWEST_GAMES else []

    async def of(self, player: int) -> LookAhead | None:
        """The estimate from the games worked through so far. None if they have too few games."""
        if not (games := await self._judged_games(player)):
            return None
        fits = await stored_fits(self._db, player)
        if any(game not in fits for game in games):
            self._due_at[player] = self._clock()
            self._db.wake(WORKING_OUT)
        return LookAhead.of([fits[game] for game in games if game in fits])

    async def _work_through(self, player: int) -> None:
        if not (games := await self._judged_games(player)):
            return
        found = {}
        for game_id in set(games) - (await stored_fits(self._db, player)).keys():
            if game := await game_store.load(self._db, self._games.kinds, game_id):
                found[game_id] = await self._worker.run_when_idle(fit, game.played_line())
        async with self._db.transaction(player) as tx:
            for game_id, each in found.items():
                await add_fit(tx, player, game_id, each)
            await forget_before(tx, player, games[0])

    async def work_through_due(self) -> datetime | None:
        """Work through one player's games. They stay due until that has succeeded."""
        for player, due_at in self._due_at.items():
            if due_at <= self._clock():
                await self._work_through(player)
                if self._due_at[player] == due_at:  # else they have finished another meanwhile
                    del self._due_at[player]
                break
        return min(self._due_at.values(), default=None)


def _how_far(depth: int, *, own: bool) -> str:
    if depth == 0:
        return _("You plan **no cards** ahead") if own else _("Plans **no cards** ahead")
    if own:
        return ngettext(
            "You plan about **{count} card** ahead", "You plan about **{count} cards** ahead", depth
        )
    return ngettext(
        "Plans about **{count} card** ahead", "Plans about **{count} cards** ahead", depth
    )


def summary(found: LookAhead, *, own: bool) -> str:
    if found.depth is None:
        return _("*Working out the look-ahead. Try again in a minute.*")
    line = _how_far(found.depth, own=own)
    if found.earlier is None or found.earlier == found.depth:
        return line
    if found.earlier < found.depth:
        # Translators: the sentence is "You plan about 3 cards ahead", or one like it.
        return _("{sentence}, up from {cards}", sentence=line, cards=found.earlier)
    return _("{sentence}, down from {cards}", sentence=line, cards=found.earlier)


def caveat() -> str:
    return _("Look-ahead is an estimate, tested only on simulated players.")
