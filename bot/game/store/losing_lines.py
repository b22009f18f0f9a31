"""The moves that a player has been shown to lose, which no face-down hint may advise again."""

from bot.engine.rules import Line
from bot.game.model import Game
from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable

LOSING_LINES = StoredTable(
    name="losing_lines",
    key=("player", "game", "line"),
    player_columns=("player",),
    exported_as_text=("game",),
)


async def add(db: Sql, game: Game, line: Line) -> None:
    """Record a line of this game whose last move loses."""
    await LOSING_LINES.insert_if_new(db, player=game.player, game=game.id, line=line)


async def on_deal_of(db: Sql, game: Game) -> list[Line]:
    sql = """SELECT line FROM losing_lines JOIN games ON games.id = game
        WHERE losing_lines.player = $1 AND deal = $2 AND wrap = $3"""
    return [line for (line,) in await db.read(sql, game.player, game.deal, game.wrap)]
