"""Beginning a lost game's second chance, and recording its count."""

from dataclasses import replace

from bot.features.coach.model import SECOND_CHANCE, ClearedLoss, NoSecondChance
from bot.game.model import Board, Game, Player
from bot.game.progress import losing_move_number
from bot.game.service.boards import Boards
from bot.game.service.dealer import Dealer
from bot.game.service.endings import Ending
from bot.game.service.games import Games
from bot.game.service.play import Play
from bot.game.store import games as game_store
from bot.game.store import losing_lines
from bot.platform.database.sql import Database, Sql


async def record_cleared(tx: Sql, ending: Ending) -> None:
    await game_store.record_cleared(tx, ending.game)


class SecondChances:
    """A second chance is a game of its own, so the lost game and all that it counted for stay."""

    def __init__(
        self,
        *,
        db: Database,
        games: Games,
        dealer: Dealer,
        play: Play,
        boards: Boards,
    ) -> None:
        self._db = db
        self._games = games
        self._dealer = dealer
        self._play = play
        self._boards = boards

    async def take(self, player: Player, game_id: int) -> Board:
        """A lost game's one second chance: new, as it was left, or finished."""
        lost = await self._games.own(player, game_id)
        if not lost.second_chance:
            await self._begin(lost)
            lost = await self._games.load(game_id)
        if not lost.second_chance:  # an Undo came first
            raise NoSecondChance
        return await self._play.resume(player, lost.second_chance)

    async def _begin(self, lost: Game) -> None:
        if not lost.offers_second_chance:
            raise NoSecondChance
        number = losing_move_number(lost.start(), lost.moves)
        made = number - 1 if number else len(lost.moves)
        game = replace(
            lost.again(lost.player, f"second chance:{lost.id}"),
            kind=SECOND_CHANCE,
            moves=lost.moves[:made],
            crossed=lost.moves[made : made + 1],
            rescues=1,
            continues=lost.id,
        )
        state = await self._dealer.prepare(game)
        async with self._db.transaction(lost.player) as tx:
            await game_store.mark_open_games_assisted(tx, lost.player, lost.deal)
            if await game_store.add_second_chance(tx, lost, state.game) and number:
                await losing_lines.add(tx, lost, lost.moves[:number])

    async def loss_cleared_by(self, second_chance: Board) -> ClearedLoss:
        assert second_chance.continues
        lost = await self._games.load(second_chance.continues)
        return ClearedLoss(
            board=await self._boards.of(lost), is_counted=lost.public_rescues is not None
        )
